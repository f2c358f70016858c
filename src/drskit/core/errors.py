"""What can go wrong: with a whole job (exceptions) and with one document (findings)."""

from contextvars import ContextVar
from typing import Literal

from msgspec import Struct

from drskit.core.markup import printable

ON_COMMAND_LINE = ContextVar("on_command_line", default=False)
"""True while the ``drskit`` command runs, in its workers too. Only `option` asks."""


class Finding(Struct, frozen=True):
    """One thing that is wrong with a document.

    Attributes:
        code: A short name for the kind of fault, such as ``unbound-referent``.
        message: What is wrong, as a sentence.
        item: The index of the clause or SBN item at fault, from 0.
        severity: An ``error`` makes the document ill-formed, and a ``warning`` does not.
        path: The file that the document is in.
        document: The number of the document, from 1.
        line: The line in that file, from 1.
        column: The place in that line, from 1.

    Example:
        >>> import drskit
        >>> [finding] = drskit.check("examples/system.clf")
        >>> finding.document, finding.code
        (8, 'unbound-referent')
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
    """The base of every error that drskit raises.

    Example:
        >>> import drskit
        >>> try:
        ...     drskit.check("absent.txt")
        ... except drskit.DrskitError as error:
        ...     print(type(error).__name__)
        FileError
    """


class FileError(DrskitError):
    """A file cannot be read or written, or does not hold what it should.

    Example:
        >>> import drskit
        >>> drskit.check("absent.txt")  # doctest: +ELLIPSIS
        Traceback (most recent call last):
        drskit.core.errors.FileError: ...absent.txt...
    """


class PairingError(DrskitError):
    """The documents of two inputs do not belong together.

    Example:
        >>> import drskit
        >>> drskit.score(["cat.n.01", "dog.n.01"], ["cat.n.01"])  # doctest: +ELLIPSIS
        Traceback (most recent call last):
        drskit.core.errors.PairingError: ...
    """


class SettingsError(DrskitError, ValueError):
    """An option or its value is unknown, or does not fit the input.

    Example:
        >>> import drskit
        >>> drskit.Scorer(profile="fast")
        Traceback (most recent call last):
        drskit.core.errors.SettingsError: unknown profile 'fast'; choose from default, published
    """


class RejectedError(DrskitError):
    """One document is ill-formed, or cannot be expressed in the form that was asked for.

    Attributes:
        findings: What is wrong with it.

    Example:
        >>> import drskit
        >>> try:
        ...     drskit.encode('b1 cat "n.01" x1\\n', "bb")
        ... except drskit.RejectedError as error:
        ...     print(error.findings[0].code)
        unbound-referent
    """

    def __init__(self, *findings: Finding) -> None:
        super().__init__(*findings)
        self.findings = findings

    def __str__(self) -> str:
        return "\n".join(map(str, self.findings))


def rejection(code: str, message: str, item: int | None = None) -> RejectedError:
    """The error that rejects a document for one reason."""
    return RejectedError(Finding(code, message, item))


def first_error(findings: list[Finding]) -> Finding:
    """The first finding that is an error. There must be one."""
    return next(finding for finding in findings if finding.severity == "error")


def excerpt(text: str, length: int = 60) -> str:
    """Users' text as a message quotes it: short, on one line, without control characters."""
    ellipsis = "..." if len(text) > length else ""
    return printable(text[:length]) + ellipsis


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


def require_choice(name: str, value: object, choices: tuple[str, ...]) -> None:
    """Raise SettingsError if the value of the option `name` is none of the choices."""
    if value not in choices:
        raise SettingsError(f"unknown {name} {value!r}; choose from {', '.join(choices)}")
