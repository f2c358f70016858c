"""Results go to stdout, and all else to stderr."""

from collections.abc import Iterable

import click
import msgspec

from drskit.errors import FileError
from drskit.formats.files import writing_bytes


def result(text: str) -> None:
    try:
        click.echo(text)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise FileError(f"cannot write <stdout>: {error.strerror}") from None


def json(value: object) -> None:
    with writing_bytes("-") as file:
        file.write(msgspec.json.encode(value) + b"\n")


def remarks(lines: Iterable[object], prefix: str = "") -> None:
    if text := "".join(f"{prefix}{line}\n" for line in lines):
        click.echo(text, nl=False, err=True)


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def tallied(counts: dict[str, int]) -> str:
    return ", ".join(f"{number:,} {name}" for name, number in counts.items())
