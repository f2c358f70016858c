"""Scoring one system."""

from typing import TYPE_CHECKING, Any

from drskit.corpus.output import Output
from drskit.corpus.sources import Progress, Source
from drskit.scoring.evaluation import evaluate
from drskit.scoring.results import Score
from drskit.scoring.settings import Settings

if TYPE_CHECKING:
    from concurrent.futures import Executor


def score(
    gold: Source,
    system: Source,
    *,
    per_document: Output | None = None,
    keep_documents: bool = True,
    jobs: int = 1,
    executor: "Executor | None" = None,
    progress: Progress | None = None,
    **settings: Any,
) -> Score:
    """Score a system's documents against the gold ones. Both are sources, as for `read`.

    `settings` are the fields of `Settings`, such as `metric`, `encoding` and `profile`.
    `per_document` is a file to get a JSON line for each document. Without `keep_documents` the
    result's `per_document` list stays empty, and memory flat. `jobs` is a number of processes
    (0 for one per core), and `executor` any `concurrent.futures.Executor` to use in their place.
    """
    [[result]] = evaluate(
        gold,
        [system],
        Settings.from_keywords(settings),
        per_document=per_document,
        keep_documents=keep_documents,
        jobs=jobs,
        executor=executor,
        progress=progress,
    )
    return result
