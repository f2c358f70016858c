"""Writes inputs made from the real data into the current folder: python benchmarks/inputs.py FUNCTION"""

import sys
from pathlib import Path

from jobs import AMS, BOXER, BYT5, GOLD, LONG_GOLD, SBN_GOLD

import drskit


def copies() -> None:
    """The main job's files, each a hundred times over."""
    for source, target in (GOLD, "gold.txt"), (BOXER, "system.txt"):
        Path(target).write_bytes((Path(source).read_bytes() + b"\n") * 100)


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
    globals()[sys.argv[1]]()
