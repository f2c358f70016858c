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


def score_sbn_strings(gold, system):
    references = [line.partition("\t")[2] for line in Path(gold).read_text(encoding="utf-8").splitlines()]
    predictions = Path(system).read_text(encoding="utf-8").splitlines()
    return partial(drskit.score, references, predictions, format="sbn")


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
    print(json.dumps({"seconds": seconds, **(result.to_dict() if isinstance(result, drskit.Score) else {})}))
