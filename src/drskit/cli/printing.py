"""Results go to stdout, and all else to stderr."""

import sys
from collections.abc import Iterable

import msgspec

from drskit.corpus.output import writing_bytes


def result(text: str) -> None:
    print(text, flush=True)


def json(value: object) -> None:
    with writing_bytes("-") as file:
        file.write(msgspec.json.encode(value) + b"\n")


def remarks(lines: Iterable[object], prefix: str = "") -> None:
    if text := "".join(f"{prefix}{line}\n" for line in lines):
        sys.stderr.write(text)


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def tallied(counts: dict[str, int]) -> str:
    return ", ".join(f"{number:,} {name}" for name, number in counts.items())
