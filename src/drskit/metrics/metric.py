"""What a metric provides."""

from typing import ClassVar

from msgspec import Struct

from drskit.corpus.checking import CheckedContent
from drskit.corpus.routes import as_sbn
from drskit.drs.clauses import CheckedDRS
from drskit.drs.operators import Release
from drskit.encodings.choices import MRP2020, Encoding
from drskit.formats.document import Document
from drskit.graphs.graph import Graph
from drskit.matching import FactSet


class Facts(Struct, frozen=True):
    """The facts of a document, and the graph that they are of, if any.

    They come grouped by kind, and `sizes` has the size of each group. `source` is the document in the
    notation that gave the facts, or that their graph was made from.
    """

    set: FactSet
    source: CheckedContent
    sizes: tuple[int, ...] = ()
    graph: Graph | None = None


class Metric(Struct, frozen=True, kw_only=True):
    """The base of the metrics. The fields of a subclass are its options."""

    name: ClassVar[str]

    kinds: ClassVar[tuple[str, ...]] = ()
    """The kinds of fact that are also counted apart."""

    rejected_size: ClassVar[int] = 0
    """The number of facts that a rejected document counts for."""

    encoding: Encoding | None = None
    """The encoding that the score is in, if any."""

    read_back: Encoding = MRP2020
    """The encoding of those graphs among the inputs that must be turned into DRSs again."""

    of_sbn: bool = False
    """Whether gold is SBN, or the graph of an SBN."""

    release: Release | None = None
    profile: str = "default"
    formats: tuple[str, ...] = ("clf",)
    """Those of the inputs, the gold one first."""

    @property
    def macro_headline(self) -> bool:
        """Whether papers report the mean of the documents' F, and not the micro average."""
        return False

    def facts(self, meaning: CheckedContent, text: str | None) -> Facts:
        """Raises RejectedError for a document that the metric cannot score."""
        raise NotImplementedError

    def like_gold(self, meaning: CheckedContent) -> CheckedContent:
        """Beside SBN that is scored as it is, a DRS or its graph becomes SBN too."""
        if self.encoding is not None:
            return meaning
        is_encoded = self.of_sbn and isinstance(meaning, Graph) and meaning.framework == "drg"
        return as_sbn(meaning, self.read_back) if is_encoded or isinstance(meaning, CheckedDRS) else meaning

    def salvage(self, document: Document) -> CheckedContent | None:
        """What to score in the place of an ill-formed document, if anything."""
        return None

    def conventions(self) -> dict[str, str]:
        """What a score's signature must say for it to be repeatable."""
        raise NotImplementedError
