"""Prints an input made from the data: python benchmarks/inputs.py FUNCTION ARGUMENT..."""

import sys
from collections.abc import Iterator
from itertools import islice, pairwise
from pathlib import Path

import drskit
from drskit.corpus.checking import check_document

SIDES = ("gold", "system")


def concatenated(*paths: str) -> Iterator[str]:
    return (Path(path).read_text(encoding="utf-8") for path in paths)


def first(path: str, count: str) -> Iterator[str]:
    return (str(document.content) for document in islice(drskit.read(path), int(count)))


def joined(gold: str, system: str, side: str, sentences: str, count: str, start: str) -> Iterator[str]:
    """One side of `count` pairs of long documents, from the pairs that can be joined, going round them."""
    pairs = zip(drskit.read(gold), drskit.read(system), strict=True)
    usable = [
        check_document(pair[SIDES.index(side)]).require() for pair in pairs if all(map(_can_be_joined, pair))
    ]
    size = int(sentences)
    for offset in range(int(start), int(start) + int(count) * size, size):
        yield str(_join([usable[number % len(usable)] for number in range(offset, offset + size)]))


def _can_be_joined(document: drskit.Document) -> bool:
    try:
        return len(drskit.encode(document).tops) == 1
    except drskit.RejectedError:
        return False


def _join(sentences: list) -> drskit.DRS:
    """Variables are renamed apart, and each top box is tied to the next."""
    clauses, tops = [], []
    for number, sentence in enumerate(sentences, 1):
        tops.append(f"{sentence.tops[0]}s{number}")
        for box, operator, *terms in sentence.clauses:
            renamed = (term if term.startswith('"') else f"{term}s{number}" for term in terms)
            clauses.append((f"{box}s{number}", operator, *renamed))
    return drskit.DRS((*clauses, *((top, "CONTINUATION", following) for top, following in pairwise(tops))))


def penman(gold: str, system: str, side: str) -> Iterator[str]:
    """One side in Penman, without the pairs that have a placeholder: other tools would lose their place."""
    sides = [drskit.convert(path, to="penman").text.strip().split("\n\n") for path in (gold, system)]
    for pair in zip(*sides, strict=True):
        if not any(block.startswith("# rejected:") for block in pair):
            yield pair[SIDES.index(side)] + "\n"


if __name__ == "__main__":
    function, *arguments = sys.argv[1:]
    for text in globals()[function](*arguments):
        sys.stdout.buffer.write(text.encode() + b"\n")
