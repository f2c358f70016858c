"""The vocabulary of each PMB release, and how to tell the release from the clauses.

Here an *operator* is the second field of any clause but a concept: REF, a role, a comparison, or one of
the operators of `boxes.scope`, which join boxes.
"""

from collections.abc import Iterable
from functools import cache

from msgspec import Struct

from drskit.boxes.scope import CLAUSAL, NESTING, OPERATORS
from drskit.drs.clauses import DRS, PREDICATE, PROPOSITION, REFERENT, THREE_BOX, TWO_BOX, Kind
from drskit.formats.document import OwnVocabulary as OwnVocabulary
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

RELATIONS = CLAUSAL - NESTING

PMB2_OPERATORS = frozenset(name for name in NESTING if OPERATORS[name].successor) | {"DRS"}
"""The operators that later releases no longer use, so a DRS that has one is of PMB 2."""

_SHOW_THE_RELEASE = RELATIONS | PMB2_OPERATORS


class ClauseType(Struct, frozen=True):
    """The kind and the arguments of the clauses that have some operator.

    `arguments` has a letter for each: b box, x referent, c constant, t term (a referent or a constant).
    `nests` tells whether the boxes among them stand inside the box of the clause.
    """

    kind: Kind
    arguments: str
    nests: bool = False


_KINDS = {"x": REFERENT, "b": TWO_BOX, "bb": THREE_BOX, "xb": PROPOSITION}


@cache
def operators_of(release: Release) -> dict[str, ClauseType]:
    """The operators of a release, by name. Concepts are told by their sense, and are not listed."""
    if isinstance(release, OwnVocabulary):
        own: dict[str, ClauseType] = {}
        for declaration in release.declarations:
            own |= _declare(*declaration)
        # Only PMB 4's signature file has Proposition, and that release allows the inverse of every role.
        return _inverses(own) | own if "Proposition" in own else own
    return _declare("REF", "x") | _roles_and_comparisons(release) | _box_operators(release)


def _declare(names: str, arguments: str, nests: bool = False) -> dict[str, ClauseType]:
    return dict.fromkeys(names.split(), ClauseType(_KINDS.get(arguments, PREDICATE), arguments, nests))


def _roles_and_comparisons(release: str) -> dict[str, ClauseType]:
    operators = _declare(" ".join(sorted(COMPARISONS)), "tt") | _declare(_ROLES_2_1, "tt")
    if release >= "2.2":
        operators |= _declare("ContentOf", "tt")
    if release >= "3.0":
        operators |= _declare(_ROLES_3_0, "tt") | _declare("Name", "tc")
    if release >= "4.0":
        operators |= _inverses(operators)
    return operators


def _box_operators(release: str) -> dict[str, ClauseType]:
    """In PMB 2 a relation joins two segments of a box. Later releases have no segments."""
    has_segments = release < "3.0"
    operators: dict[str, ClauseType] = {}
    for name, operator in OPERATORS.items():
        if operator.since is not None and operator.since <= release:
            arguments = "bb" if has_segments and not operator.nests else operator.arguments
            operators |= _declare(name, arguments, operator.nests)
    if not has_segments:
        del operators["DRS"]
    return operators


def _inverses(operators: dict[str, ClauseType]) -> dict[str, ClauseType]:
    """``AgentOf`` for ``Agent``, and so for each role."""
    return {
        name + "Of": ClauseType(PREDICATE, role.arguments[::-1])
        for name, role in operators.items()
        if role.kind is PREDICATE and name[-1].islower()
    }


@cache
def is_pmb2(release: Release) -> bool:
    """Whether boxes nest by operators and segments, as in PMB 2. Later releases join them by relations."""
    return "DRS" in operators_of(release)


def detect_release(sample: Iterable[DRS]) -> str | None:
    """The release that most of these DRSs are written in, or None if no clause tells."""
    older = newer = 0
    for drs in sample:
        telling = [clause for clause in drs.clauses if len(clause) > 2 and clause[1] in _SHOW_THE_RELEASE]
        if not telling:
            continue
        if any(clause[1] in PMB2_OPERATORS or len(clause) == 4 for clause in telling):
            older += 1
        if any(clause[1] in RELATIONS and len(clause) == 3 for clause in telling):
            newer += 1
    return _by_majority(older, newer)


def detect_release_of_graphs(sample: Iterable[set[str | None]]) -> str | None:
    """As `detect_release`, from edge labels. A relation of PMB 2 never comes without ``DRS``."""
    older = newer = 0
    for labels in sample:
        if not labels.isdisjoint(PMB2_OPERATORS):
            older += 1
        if "DRS" not in labels and not labels.isdisjoint(RELATIONS):
            newer += 1
    return _by_majority(older, newer)


def _by_majority(older: int, newer: int) -> str | None:
    if older > newer:
        return "2.2"
    return "4.0" if newer else None
