"""What a metric provides: its options, and the facts of a document."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, ClassVar, Generic, TypeVar, cast

from msgspec import Struct

from drskit.core.errors import Finding, SettingsError, excerpt, option, require_choice
from drskit.corpus.checking import CheckedContent
from drskit.corpus.routes import as_graph, as_sbn
from drskit.drs.clauses import CheckedDRS
from drskit.drs.operators import Release
from drskit.encodings.choices import MRP2020, Encoding
from drskit.formats.document import Document
from drskit.graphs.graph import Graph
from drskit.matching import FactSet

if TYPE_CHECKING:
    from drskit.metrics.glosses import Glossary
    from drskit.metrics.graph_glosses import GraphGlosser

T = TypeVar("T")


class Option(Generic[T]):
    """An option that only some metrics have. Declare it in the body of the metric's class.

    It then is a keyword of the scoring functions, a flag of the commands, and a field of the signature.
    On a metric, the attribute is the option's value.

    Args:
        kind: ``bool``, ``int``, ``float``, ``str``, or ``tuple`` for any number of strings.
        default: The value if the user gives none.
        help: A sentence for ``--help``.
        choices: The strings that are allowed, if not all are.
        signed_as: The name of its field in the signature, if that is not the option's own.
    """

    def __init__(
        self, kind: type, *, default: T, help: str, choices: tuple[str, ...] = (), signed_as: str = ""
    ) -> None:
        self.kind = kind
        self.default = default
        self.help = help
        self.choices = choices
        self.signed_as = signed_as

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name
        self.signed_as = self.signed_as or name.replace("_", "-")

    def __get__(self, metric: "Metric", owner: type) -> T:
        return cast(T, self if metric is None else metric.options.get(self.name, self.default))

    def checked(self, value: Any) -> Any:
        """A user's value, in the option's own type. Raises SettingsError if it is not allowed."""
        if value is None:
            return self.default
        if self.kind is tuple and isinstance(value, Iterable):
            value = (value,) if isinstance(value, str) else tuple(value)
        elif self.kind is float and type(value) is int:
            value = float(value)
        elif self.kind is bool and value in (0, 1):
            value = bool(value)
        if not isinstance(value, self.kind):
            wanted = "list" if self.kind is tuple else self.kind.__name__
            raise SettingsError(f"{option(self.name)} must be of type {wanted}, not {excerpt(repr(value))}")
        if self.choices:
            for one in value if isinstance(value, tuple) else [value]:
                require_choice(f"value of {option(self.name)}", str(one), self.choices)
        return value

    def spelled(self, value: object) -> str:
        """A value as the signature shows it. The order of several strings makes no difference."""
        if isinstance(value, bool):
            return "on" if value else "off"
        if isinstance(value, tuple):
            return "+".join(one for one in self.choices or sorted(set(value)) if one in value) or "none"
        return "none" if value is None else str(value)


class Facts(Struct, frozen=True):
    """What a metric counts in one document, or why it can count nothing there."""

    document: Document

    set: FactSet
    """The facts, each a tuple of a key and at most three variables. Empty if the document is rejected."""

    sizes: tuple[int, ...] = ()
    """If the metric has `kinds`, the facts are grouped by kind, and this is the size of each group."""

    graph: Graph | None = None
    """The graph that the facts are of, if there is one."""

    glossary: "Glossary | None" = None
    """What each fact says and where it comes from. A metric may give this when it `explains`."""

    # Scoring fills in the rest.
    rejection: Finding | None = None
    repairs: tuple[str, ...] = ()
    stand_in: bool = False


class Metric(Struct, frozen=True, kw_only=True):
    """The base of the metrics. A subclass needs a `name` and a `facts` method; all else is optional."""

    name: ClassVar[str]

    of_clauses: ClassVar[bool] = False
    """Whether it counts the clauses of a DRS, and not the parts of a graph."""

    kinds: ClassVar[tuple[str, ...]] = ()
    """The kinds of fact that are also counted apart."""

    rejected_size: ClassVar[int] = 0
    """How many facts a rejected document is taken to have. None of them matches."""

    needs_only_content: ClassVar[bool] = False
    """Whether equal clauses or SBN have equal facts, whatever their comments, ids and sentences.

    A subclass may read more, so it does not inherit this.
    """

    options: Mapping[str, object] = {}
    """The values that were given for the metric's own options."""

    explains: bool = False
    """Whether a breakdown has asked for a glossary with the facts."""

    encoding: Encoding | None = None
    """The encoding that the score is in, if any."""

    read_back: Encoding = MRP2020
    """The encoding of those graphs among the inputs that must be turned into DRSs again."""

    of_sbn: bool = False
    """Whether gold is SBN, or the graph of an SBN."""

    raises_tenses: bool = False
    """Whether an SBN that becomes clauses gets its tenses where the PMB has them."""

    release: Release | None = None
    """The PMB release by which clauses are read."""

    profile: str = "default"
    """``published`` if the defects of earlier tools are to be repeated."""

    formats: tuple[str, ...] = ("clf",)
    """The formats of the inputs, the gold one first."""

    def __init_subclass__(cls) -> None:
        cls.needs_only_content = vars(cls).get("needs_only_content", False)

    @classmethod
    def declared_options(cls) -> dict[str, Option[Any]]:
        """The metric's own options, inherited ones too, by name."""
        members = (member for base in reversed(cls.__mro__) for member in vars(base).values())
        return {member.name: member for member in members if isinstance(member, Option)}

    @classmethod
    def checked_options(cls, given: Mapping[str, object]) -> dict[str, object]:
        """Raises SettingsError for an option that this metric lacks, or a value that it does not allow."""
        declared = cls.declared_options()
        for name in given:
            if name not in declared:
                raise SettingsError(f"{option(name)} is no option of the {cls.name} metric")
        return {name: declared[name].checked(value) for name, value in given.items()}

    @property
    def macro_headline(self) -> bool:
        """Whether papers report the mean of the documents' F, and not the micro average."""
        return False

    def reads_back(self, graph: Graph) -> bool:
        """Whether this graph is turned into a DRS before it is scored."""
        return graph.framework == "drg" and (self.of_clauses or (self.of_sbn and self.encoding is None))

    def facts(self, document: Document, content: CheckedContent) -> Facts:
        """The facts of a well-formed document. Raises RejectedError if the metric cannot score it."""
        raise NotImplementedError

    def salvage(self, document: Document) -> CheckedContent | None:
        """What to score in the place of an ill-formed document, if anything."""
        return None

    def conventions(self) -> dict[str, str]:
        """The fields that the metric adds to a score's signature. An override adds to these."""
        options = self.declared_options()
        return {one.signed_as: one.spelled(getattr(self, name)) for name, one in options.items()}

    def graph_of(self, content: CheckedContent) -> "tuple[Graph, GraphGlosser | None]":
        """The graph to score and, if the metric `explains`, a glosser to put its parts in words."""
        # Where SBN is scored as it is, a DRS must become SBN too.
        if self.encoding is None and isinstance(content, CheckedDRS):
            content = as_sbn(content, None)
        if not self.explains:
            return as_graph(content, self.encoding), None
        from drskit.metrics.graph_glosses import GraphGlosser

        glosser = GraphGlosser(content, self.encoding)
        return glosser.graph, glosser
