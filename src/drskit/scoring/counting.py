# cython: language_level=3
"""From checked documents to counts, in three steps.

`facts_of` gives a document's facts under a metric, `match_pair` matches those of two documents, and
`Tally` adds up the scores of such pairs, so that a corpus of any size is scored in the same memory.
"""

from functools import lru_cache

import cython
from msgspec import Struct, structs

from drskit.core.errors import Finding, RejectedError
from drskit.core.execution import SEARCH_WATCHER
from drskit.corpus.checking import CheckedContent, CheckedDocument
from drskit.corpus.read_back import read_back
from drskit.corpus.routes import with_raised_tenses
from drskit.drs.clauses import CheckedDRS
from drskit.formats.document import Document, locate
from drskit.graphs.graph import Graph
from drskit.matching import FactSet, Match, match
from drskit.metrics.metric import Facts, Metric
from drskit.scoring.results import Counts, DocumentScore, Score

_NO_FACTS = FactSet([])
_NO_COUNTS = Counts(0, 0, 0)

# The same few counts come up again and again, and a worker sends a shared object only once.
_shared_counts = lru_cache(maxsize=1 << 12)(Counts)


def facts_of(checked: CheckedDocument, metric: Metric, gold: Facts | None = None) -> Facts:
    """The facts of a document, or the reason why it has none.

    A system's document comes with its `gold`. A good parser often writes just what gold has, and then gets
    gold's facts. A graph with no sentence of its own is anchored in gold's.
    """
    document = checked.document
    content = checked.content or metric.salvage(document)
    if content is None:
        return Facts(document, _NO_FACTS, rejection=checked.errors[0])
    if gold is not None:
        if isinstance(content, Graph):
            document = structs.replace(document, sentence=document.sentence or gold.document.sentence)
        elif metric.needs_only_content and gold.rejection is None and _are_alike(document, gold.document):
            return structs.replace(gold, document=document, repairs=checked.repairs)
    stand_in = _is_stand_in(content)
    try:
        if isinstance(content, Graph) and metric.reads_back(content):
            checked = read_back(checked, metric.read_back, metric.release)
            content = checked.content or content
        if metric.raises_tenses and (metric.of_clauses or metric.encoding):
            content = with_raised_tenses(content)
        facts = metric.facts(document, content)
    except RejectedError as error:
        return Facts(document, _NO_FACTS, rejection=locate(error.findings[0], document), stand_in=stand_in)
    if checked.repairs or stand_in:
        return structs.replace(facts, repairs=checked.repairs, stand_in=stand_in)
    return facts


@cython.cfunc
def _are_alike(document: Document, other: Document) -> cython.bint:
    """Whether two documents have the same clauses or items, which are read by the same rules."""
    return document.content == other.content and document.release == other.release


def _is_stand_in(content: CheckedContent) -> bool:
    """Whether this is the DRS that Counter's users put in the place of output that failed."""
    if not isinstance(content, CheckedDRS) or len(content.clauses) != 2:
        return False
    return any(clause[1].startswith("alwayswrongconcept") for clause in content.clauses)


class MatchedPair(Struct, frozen=True):
    """The facts of a gold document and of its counterpart, with the best mapping between them."""

    metric: Metric
    gold: Facts

    system: Facts | None
    """None if the system has no such document."""

    match: Match | None
    """None if a document is missing or rejected, so that nothing matches."""

    def score(self, framework: str | None = None) -> DocumentScore:
        gold, system, found = self.gold, self.system, self.match
        return DocumentScore(
            gold=_size(gold, self.metric),
            system=0 if system is None else _size(system, self.metric),
            matched=0 if found is None else found.matched,
            upper_bound=0 if found is None else found.upper_bound,
            steps=0 if found is None else found.steps,
            kinds=_count_kinds(gold.sizes, () if system is None else system.sizes, found),
            document=gold.document.number,
            id=gold.document.id or gold.document.pmb_id,
            gold_rejection=gold.rejection,
            missing=system is None,
            rejection=None if system is None else system.rejection,
            repairs=() if system is None else system.repairs,
            stand_in=system is not None and system.stand_in,
            framework=framework,
            sentence=gold.document.sentence,
            too_large=found is not None and found.too_large,
        )


def match_pair(metric: Metric, gold: Facts, system: Facts | None, limit: int | None) -> MatchedPair:
    """Search for the best mapping between two documents, for at most `limit` steps."""
    if system is None or system.rejection is not None or gold.rejection is not None:
        return MatchedPair(metric, gold, system, None)
    return MatchedPair(metric, gold, system, match(gold.set, system.set, limit, SEARCH_WATCHER.get()))


def lacks_system_graph(pair: MatchedPair) -> bool:
    """Whether the system's graph is missing or has no node. mtool calls that null."""
    graph = None if pair.system is None else pair.system.document.content
    return not isinstance(graph, Graph) or not graph.nodes


@cython.cfunc
def _size(facts: Facts, metric: Metric) -> int:
    return len(facts.set) if facts.rejection is None else metric.rejected_size


@cython.cfunc
def _count_kinds(gold: tuple[int, ...], system: tuple[int, ...], found: Match | None) -> tuple[Counts, ...]:
    """The counts for each kind of fact, from the sizes of the groups. A side without facts has no groups."""
    if found is None:
        return tuple([Counts(size, 0, 0) for size in gold] or [Counts(0, size, 0) for size in system])
    kinds = []
    start = 0
    for kind in range(len(gold)):
        if gold[kind] or system[kind]:
            matched = found.count(start, start + gold[kind])
            kinds.append(_shared_counts(gold[kind], system[kind], matched))
            start += gold[kind]
        else:
            kinds.append(_NO_COUNTS)
    return tuple(kinds)


@cython.final
@cython.cclass
class _Sum:
    """A running sum of counts."""

    gold: cython.longlong
    system: cython.longlong
    matched: cython.longlong

    @cython.cfunc
    def add(self, counts: Counts) -> None:
        self.gold += counts.gold
        self.system += counts.system
        self.matched += counts.matched

    def counts(self) -> Counts:
        return Counts(self.gold, self.system, self.matched)


class Tally:
    """The running totals of one system under one metric."""

    def __init__(self, kinds: tuple[str, ...], keep_documents: bool, skips_rejected_gold: bool) -> None:
        self.documents = 0
        self.has_accepted_gold = False
        self.gold_rejections: list[Finding] = []
        self._keep_documents = keep_documents
        self._skips_rejected_gold = skips_rejected_gold
        self._kept: list[DocumentScore] = []
        self._rejections: list[Finding] = []
        self._repairs: dict[str, int] = {}
        self._kinds = kinds
        self._all = _Sum()
        self._by_kind = [_Sum() for _ in kinds]
        self._by_framework: dict[str, _Sum] = {}
        self._upper_bound = self._proven = self._too_large = self._missing = self._stand_ins = self._steps = 0
        self._f_sum = self._f_upper_sum = 0.0

    def add(self, score: DocumentScore) -> bool:
        """Add the score of one pair, unless its rejected gold is skipped. Returns whether it was added."""
        if score.gold_rejection is None:
            self.has_accepted_gold = True
        else:
            self.gold_rejections.append(score.gold_rejection)
            if self._skips_rejected_gold:
                return False
        self.documents += 1
        self._add_counts(score)
        self._upper_bound += score.upper_bound
        self._steps += score.steps
        f1 = score.f1
        self._f_sum += f1
        if score.matched == score.upper_bound:
            self._proven += 1
            self._f_upper_sum += f1
        else:
            self._f_upper_sum += score.f1_upper
            self._too_large += score.too_large
        if score.missing:
            self._missing += 1
        if score.stand_in:
            self._stand_ins += 1
        for repair in score.repairs:
            self._repairs[repair] = self._repairs.get(repair, 0) + 1
        if score.rejection is not None:
            self._rejections.append(score.rejection)
        if self._keep_documents:
            self._kept.append(score)
        return True

    def _add_counts(self, score: DocumentScore) -> None:
        running: _Sum = self._all
        running.add(score)
        for kind, counts in enumerate(score.kinds):
            running = self._by_kind[kind]
            running.add(counts)
        if score.framework is not None:
            running = self._by_framework.setdefault(score.framework, _Sum())
            running.add(score)

    def total(
        self, *, name: str, signature: str, macro_headline: bool, unpaired: int, notes: list[str]
    ) -> Score:
        """The score of the corpus. The arguments are the fields of `Score` that are not sums."""
        counts = self._all.counts()
        return Score(
            gold=counts.gold,
            system=counts.system,
            matched=counts.matched,
            upper_bound=self._upper_bound,
            signature=signature,
            name=name,
            documents=self.documents,
            proven=self._proven,
            too_large=self._too_large,
            missing=self._missing,
            unpaired=unpaired,
            stand_ins=self._stand_ins,
            steps=self._steps,
            macro_f1=self._f_sum / (self.documents or 1),
            macro_f1_upper=self._f_upper_sum / (self.documents or 1),
            macro_headline=macro_headline,
            repairs=self._repairs,
            kinds={kind: running.counts() for kind, running in zip(self._kinds, self._by_kind, strict=True)},
            frameworks={framework: running.counts() for framework, running in self._by_framework.items()},
            rejections=self._rejections,
            gold_rejections=self.gold_rejections,
            notes=notes,
            per_document=self._kept,
        )


def score_of_pairs(pairs: list[DocumentScore], like: Score) -> Score:
    """The score of these pairs, with the name and the settings of another score."""
    tally = Tally(tuple(like.kinds), keep_documents=True, skips_rejected_gold=False)
    for pair in pairs:
        tally.add(pair)
    return tally.total(
        name=like.name, signature=like.signature, macro_headline=like.macro_headline, unpaired=0, notes=[]
    )
