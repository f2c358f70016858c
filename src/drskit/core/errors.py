"""What can go wrong: with a whole job (exceptions) and with one document (findings)."""

from contextvars import ContextVar
from typing import Literal

from msgspec import Struct

from drskit.core.markup import printable

ON_COMMAND_LINE = ContextVar("on_command_line", default=False)
"""True while the ``drskit`` command runs, in its workers too. Only `option` asks."""


class Finding(Struct, frozen=True):
    """One thing that is wrong with a document.

    A check knows only `item`, the index of the clause or SBN item at fault. The document turns
    that into `path`, `document` and `line`.
    """

    code: str
    message: str
    item: int | None = None
    severity: Literal["error", "warning"] = "error"
    path: str | None = None
    document: int | None = None
    line: int | None = None
    column: int | None = None

    def __str__(self) -> str:
        place = ":".join(str(part) for part in (self.path, self.line, self.column) if part)
        document = f"document {self.document}" if self.document else ""
        parts = (place, document, self.severity, f"{self.message} [{self.code}]")
        return ": ".join(part for part in parts if part)


class DrskitError(Exception):
    """The base of every error that drskit raises."""


class FileError(DrskitError):
    """A file cannot be read or written."""


class PairingError(DrskitError):
    """The documents of two inputs do not belong together."""


class SettingsError(DrskitError, ValueError):
    """An option has a value that is unknown, or that does not fit the input."""


class RejectedError(DrskitError):
    """One document is ill-formed, or cannot be expressed in the form that was asked for."""

    def __init__(self, *findings: Finding) -> None:
        super().__init__(*findings)
        self.findings = findings

    def __str__(self) -> str:
        return "\n".join(map(str, self.findings))


def rejection(code: str, message: str, item: int | None = None) -> RejectedError:
    return RejectedError(Finding(code, message, item))


def first_error(findings: list[Finding]) -> Finding:
    """The decisive finding of a check that failed."""
    return next(finding for finding in findings if finding.severity == "error")


def excerpt(text: str, length: int = 60) -> str:
    """Users' text as a message quotes it: short, on one line, without control characters."""
    return printable(text[:length]) + "..." * (len(text) > length)


def option(keyword: str, value: object = None) -> str:
    """Name an option in a message: as a keyword in Python, and as a flag on the command line.

    Call it when the message is made, not when a module is imported.

    Example:
        >>> print(option("skip_rejected_gold"), option("encoding", "bb"))
        `skip_rejected_gold` encoding='bb'

        On the command line these read ``--skip-rejected-gold`` and ``--encoding bb``.
    """
    if not ON_COMMAND_LINE.get():
        return f"`{keyword}`" if value is None else f"{keyword}={value!r}"
    flag = "--from" if keyword == "format" else "--" + keyword.replace("_", "-")
    return flag if value is None else f"{flag} {value}"


def require_choice(name: str, value: object, choices: "tuple[str, ...]") -> None:
    if value not in choices:
        raise SettingsError(f"unknown {name} {value!r}; choose from {', '.join(choices)}")
