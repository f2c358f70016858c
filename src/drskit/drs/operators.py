"""The operators of each PMB release, and how to tell the release from the clauses."""

from collections.abc import Iterable
from functools import cache

from msgspec import Struct

from drskit.drs.clauses import DRS, LINK, PREDICATE, PROPOSITION, REFERENT, THREE_BOX, Kind
from drskit.formats.document import OwnSignature as OwnSignature
from drskit.formats.document import Release as Release

RELEASES = ("2.1", "2.2", "3.0", "4.0")

COMPARISONS = frozenset("EQU NEQ APX LES LEQ TPR TAB TIN SZP SZN SXP SXN STI STO SY1 SY2 SXY".split())

_ROLES_2_1 = """
    Affector Agent Asset Attribute Beneficiary Cause Causer ClockTime Co-Agent Co-Patient Co-Theme Colour
    Content Context Creator DayOfMonth DayOfWeek Decade Destination Duration Equal Experiencer Extent Finish
    Frequency Goal Instrument Location MadeOf Manner Material Measure MonthOfYear Name Of Order Owner Part
    PartOf Participant Path Patient Pivot Precondition Product Quantity Recipient Result Role Source Start
    Stimulus Theme Time Title Topic Unit User Value YearOfCentury"""
_ROLES_3_0 = "AttributeOf Bearer ColourOf Consumer Degree Instance Operand Player Sub SubOf"
_RELATIONS_2_1 = """
    BACKGROUND COMMENTARY CONTINUATION CONTRAST ELABORATION EXPLANATION INSTANCE NARRATION PARALLEL
    PRECONDITION RESULT TOPIC"""
_RELATIONS_3_0 = "ALTERNATION ATTRIBUTION CONDITION CONSEQUENCE NECESSITY NEGATION POSSIBILITY PRESUPPOSITION"

RELATIONS = frozenset(f"{_RELATIONS_2_1} {_RELATIONS_3_0} SOURCE".split())
NESTED_ONLY = frozenset("DRS NOT POS NEC IMP DUP PRP".split())
_TELLING = RELATIONS | NESTED_ONLY


class Operator(Struct, frozen=True):
    """`types` has a letter per argument: b box, x referent, c constant, t referent or constant."""

    kind: Kind
    types: str
    nests: bool = False


_KINDS = {"x": REFERENT, "b": LINK, "bb": THREE_BOX, "xb": PROPOSITION}


def _declare(names: str, types: str, nests: bool = False) -> dict[str, Operator]:
    return dict.fromkeys(names.split(), Operator(_KINDS.get(types, PREDICATE), types, nests))


@cache
def operators_of(release: Release) -> dict[str, Operator]:
    """The operators of a release, by name. Concepts are told by their sense, and are not listed."""
    if isinstance(release, OwnSignature):
        own = {name: operator for row in release.declarations for name, operator in _declare(*row).items()}
        return _inverses(own) | own if "Proposition" in own else own
    operators = (
        _declare("REF", "x")
        | _declare("NOT POS NEC", "b", nests=True)
        | _declare("IMP DUP DIS", "bb", nests=True)
        | _declare("PRP", "xb", nests=True)
        | _declare(" ".join(sorted(COMPARISONS)) + _ROLES_2_1, "tt")
    )
    if release >= "2.2":
        operators |= _declare("ContentOf", "tt")
    if release < "3.0":
        return operators | _declare("DRS", "b", nests=True) | _declare(_RELATIONS_2_1, "bb")
    operators |= _declare(_ROLES_3_0, "tt") | _declare("Name", "tc")
    operators |= _declare(f"{_RELATIONS_2_1} {_RELATIONS_3_0}", "b")
    if release >= "4.0":
        operators |= (
            _inverses(operators) | _declare("SOURCE", "b") | _declare("Proposition", "xb", nests=True)
        )
    return operators


def _inverses(operators: dict[str, Operator]) -> dict[str, Operator]:
    return {
        name + "Of": Operator(PREDICATE, operator.types[::-1])
        for name, operator in operators.items()
        if operator.kind is PREDICATE and name[-1].islower()
    }


def is_nested(release: Release) -> bool:
    """Whether boxes nest by operators and segments, as in PMB 2; later releases link them by relations."""
    return "DRS" in operators_of(release)


def detect_release(sample: Iterable[DRS]) -> str | None:
    """The release whose signature most of these DRSs ask for, or None if no clause tells."""
    nested = linked = 0
    for drs in sample:
        telling = {(c[1], len(c)) for c in drs.clauses if len(c) > 2 and c[1] in _TELLING}
        nested += any(name in NESTED_ONLY or fields == 4 for name, fields in telling)
        linked += any(name in RELATIONS and fields == 3 for name, fields in telling)
    return _by_majority(nested, linked)


def detect_release_of_graphs(sample: Iterable[set[str | None]]) -> str | None:
    """The same from the edge labels of graphs. A relation of PMB 2 never comes without ``DRS``."""
    nested = linked = 0
    for labels in sample:
        nested += not labels.isdisjoint(NESTED_ONLY)
        linked += "DRS" not in labels and not labels.isdisjoint(RELATIONS)
    return _by_majority(nested, linked)


def _by_majority(nested: int, linked: int) -> str | None:
    return "2.2" if nested > linked else "4.0" if linked else None
