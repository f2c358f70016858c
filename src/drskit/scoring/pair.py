"""Scoring one pair of documents."""

from collections.abc import Callable
from functools import lru_cache

from msgspec import Struct

from drskit.core.errors import Finding, RejectedError
from drskit.corpus.checking import CheckedContent, CheckedDocument
from drskit.drs.clauses import CheckedDRS
from drskit.formats.document import Document, locate
from drskit.matching import Match, match
from drskit.metrics.metric import Facts, Metric
from drskit.scoring.results import Counts, DocumentScore


class Prepared(Struct, frozen=True):
    """A document with its facts under one metric, or with the reason why it has none."""

    document: Document
    meaning: CheckedContent | None
    facts: Facts | None
    rejection: Finding | None
    repairs: tuple[str, ...] = ()


Inspect = Callable[[Metric, Prepared, Prepared | None, Match | None], object]
"""Looks at a gold document, its counterpart and their match. The result is the score's `detail`."""


# The same few counts come up again and again, and a worker sends a shared object only once.
_shared_counts = lru_cache(maxsize=1 << 12)(Counts)


def prepare(checked: CheckedDocument, metric: Metric, gold_text: str | None = None) -> Prepared:
    """`gold_text` serves a system graph that has anchors but no text of its own."""
    document, meaning = checked.document, checked.content or metric.salvage(checked.document)
    if meaning is None:
        return Prepared(document, None, None, checked.errors[0])
    try:
        return Prepared(
            document, meaning, metric.facts(meaning, document.sentence or gold_text), None, checked.repairs
        )
    except RejectedError as error:
        return Prepared(document, meaning, None, locate(error.findings[0], document))


def score_pair(
    gold: Prepared,
    system: Prepared | None,
    metric: Metric,
    limit: int | None,
    inspect: Inspect | None = None,
    framework: str | None = None,
) -> DocumentScore:
    """Match two documents. One that is rejected, or missing (None), matches nothing."""
    wanted, given = gold.facts, None if system is None else system.facts
    found = None if wanted is None or given is None else match(wanted.set, given.set, limit)
    return DocumentScore(
        gold=metric.rejected_size if wanted is None else len(wanted.set),
        system=len(given.set) if given is not None else 0 if system is None else metric.rejected_size,
        matched=0 if found is None else found.matched,
        upper_bound=0 if found is None else found.upper_bound,
        steps=0 if found is None else found.steps,
        kinds=_count_kinds(wanted, given, found) if metric.kinds else (),
        document=gold.document.number,
        id=gold.document.id or gold.document.pmb_id,
        gold_rejection=gold.rejection,
        missing=system is None,
        rejection=None if system is None else system.rejection,
        repairs=() if system is None else system.repairs,
        stand_in=system is not None and _is_stand_in(system.meaning),
        framework=framework,
        detail=None if inspect is None else inspect(metric, gold, system, found),
    )


def _is_stand_in(meaning: CheckedContent | None) -> bool:
    """Whether this is the DRS that Counter's users put in the place of output that failed."""
    if not isinstance(meaning, CheckedDRS) or len(meaning.clauses) != 2:
        return False
    return any(clause[1].startswith("alwayswrongconcept") for clause in meaning.clauses)


def _count_kinds(wanted: Facts | None, given: Facts | None, found: Match | None) -> tuple[Counts, ...]:
    if wanted is None:
        return () if given is None else tuple(Counts(0, size, 0) for size in given.sizes)
    if given is None or found is None:
        return tuple(Counts(size, 0, 0) for size in wanted.sizes)
    kinds = []
    start = 0
    for size, other in zip(wanted.sizes, given.sizes, strict=True):
        kinds.append(_shared_counts(size, other, found.count(start, start + size) if size else 0))
        start += size
    return tuple(kinds)
