"""Proves translations equivalent to a direct reading: python tests/prove_all.py FILE...

It prints the counts for each file of SBN or clauses, and on stderr each document that differs.
"""

import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor

from direct_reading import compare, now_is_a_time

import drskit


def outcome(document):
    """Whether a document, SBN or clauses, means the same as its translation."""
    try:
        formula = drskit.to_formula(document)
    except drskit.RejectedError:
        return "rejected"
    if isinstance(document.content, drskit.SBN):
        return compare(document.content, formula)
    written = drskit.convert(document, to="sbn")
    if written.rejections:
        return "rejected"
    return compare(drskit.parse(written.text, "sbn").content, formula, now_is_a_time())


def main():
    with ProcessPoolExecutor() as pool:
        for path in sys.argv[1:]:
            documents = list(drskit.read(path))
            outcomes = list(pool.map(outcome, documents, chunksize=20))
            print(path, dict(Counter(outcomes)), flush=True)
            for document, found in zip(documents, outcomes, strict=True):
                if found == "different":
                    print(f"{path}: document {document.number}: {document.sentence}", file=sys.stderr)


if __name__ == "__main__":
    main()
