"""Scoring one system."""

from contextlib import ExitStack
from typing import TYPE_CHECKING, Any

import msgspec

from drskit.formats.corpus import Source
from drskit.formats.files import Output, writing
from drskit.formats.workload import Progress
from drskit.scoring.evaluation import evaluate
from drskit.scoring.results import DocumentScore, Score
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
    chosen = Settings(**settings)
    with ExitStack() as stack:
        write = None if per_document is None else stack.enter_context(writing(per_document, [gold, system]))

        def write_line(metric: int, system: int, document: DocumentScore) -> None:
            if write is not None:
                write(msgspec.json.encode(document.to_dict()).decode() + "\n")

        [[result]] = evaluate(
            gold,
            [system],
            chosen,
            on_document=None if write is None else write_line,
            keep_documents=keep_documents,
            jobs=jobs,
            executor=executor,
            progress=progress,
        )
    return result
