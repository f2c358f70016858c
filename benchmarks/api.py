"""Times a use of the API: python benchmarks/api.py FUNCTION ARGUMENT...

Each function prepares its arguments and returns the call. Only that call is timed, not the start-up,
and it is made once: a second call on the same data would profit from caches.
"""

import json
import sys
from functools import partial
from pathlib import Path
from time import process_time

import drskit


def score_files(gold, system, encoding):
    return partial(drskit.score, gold, system, encoding=encoding)


def score_clausal_strings(gold, system):
    sides = [[str(document.content) for document in drskit.read(path)] for path in (gold, system)]
    return partial(drskit.score, *sides, format="clf")


def _sbn_lines(path):
    return [line.rpartition("\t")[2] for line in Path(path).read_text(encoding="utf-8").splitlines()]


def scorer_calls(gold, system):
    scorer, references, predictions = drskit.Scorer(), _sbn_lines(gold), _sbn_lines(system)
    return lambda: list(map(scorer, references, predictions))


def scorer_batch(gold, system):
    return partial(drskit.Scorer().batch, _sbn_lines(gold), _sbn_lines(system))


def scorer_rewards(gold, system):
    """Each reference against its own prediction and the seven after it."""
    scorer, references, predictions = drskit.Scorer(), _sbn_lines(gold), _sbn_lines(system)
    groups = [(reference, predictions[at : at + 8]) for at, reference in enumerate(references)]
    return lambda: [f1 for reference, group in groups for f1 in scorer.reference(reference).rewards(group)]


def scorer_pairwise(system):
    scorer, candidates = drskit.Scorer(), list(dict.fromkeys(_sbn_lines(system)))[500:628]
    return lambda: [f1 for at, row in enumerate(scorer.pairwise(candidates)) for f1 in row[: at + 1]]


def convert_file(path):
    return partial(drskit.convert, path)


def check_file(path):
    return partial(drskit.check, path)


if __name__ == "__main__":
    function, *arguments = sys.argv[1:]
    call = globals()[function](*arguments)
    start = process_time()
    result = call()
    seconds = process_time() - start
    counts = result.to_dict() if isinstance(result, drskit.Score) else {}
    if function.startswith("scorer") and not counts:
        counts = {"documents": len(result)}
    print(json.dumps({"seconds": seconds, **counts}))
