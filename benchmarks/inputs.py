"""Writes inputs from the real data into the working folder: python benchmarks/inputs.py FUNCTION [ARGS]"""

import sys
from itertools import pairwise
from pathlib import Path

from jobs import AMS, BOXER, BYT5, GOLD, LONG_GOLD, SBN_GOLD

import drskit


def copies() -> None:
    """The main job's files, each a hundred times over."""
    for source, target in (GOLD, "gold.txt"), (BOXER, "system.txt"):
        Path(target).write_bytes((Path(source).read_bytes() + b"\n") * 100)


def joined(parser: str, length: str) -> None:
    """One text of the first sentences, as gold and a parser have it. Those with no graph are left out."""
    sources = GOLD, str(Path(GOLD).with_stem(parser))
    rejected = {finding.document for source in sources for finding in drskit.convert(source).rejections}
    for source, target in zip(sources, ("gold.txt", "system.txt"), strict=True):
        documents = [document for document in drskit.read(source) if document.number not in rejected]
        clauses, tops = [], []
        for document in documents[: int(length)]:
            suffix = f"s{document.number}"
            for box, name, *terms in document.content.clauses:
                renamed = [term if term.startswith('"') else term + suffix for term in terms]
                clauses.append((box + suffix, name, *renamed))
            tops.append(drskit.boxes_of(document).tops[0] + suffix)
        clauses += [(top, "CONTINUATION", following) for top, following in pairwise(tops)]
        Path(target).write_text(str(drskit.DRS(tuple(clauses))), encoding="utf-8")


def sentences() -> None:
    write_penman(SBN_GOLD, BYT5)


def long_texts() -> None:
    write_penman(LONG_GOLD, AMS)


def write_penman(*paths: str) -> None:
    """Writes gold and system in Penman, without the ill-formed pairs, on which smatch would stop."""
    gold, system = (drskit.convert(path, to="penman").text.strip().split("\n\n") for path in paths)
    pairs = [
        pair
        for pair in zip(gold, system, strict=True)
        if not any(graph.startswith("# rejected:") for graph in pair)
    ]
    Path("gold.penman").write_text("\n\n".join(gold for gold, _ in pairs) + "\n", encoding="utf-8")
    Path("system.penman").write_text("\n\n".join(system for _, system in pairs) + "\n", encoding="utf-8")


if __name__ == "__main__":
    globals()[sys.argv[1]](*sys.argv[2:])
