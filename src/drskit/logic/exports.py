"""The formats of formulas. drskit writes them, a line for each document, and never reads them."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from msgspec import Struct

if TYPE_CHECKING:
    from drskit.logic.formulas import Formula


class Export(Struct, frozen=True):
    """The endings of a format's files, what starts a comment, and the line for a formula and its number."""

    suffixes: tuple[str, ...]
    comment_mark: str
    line: "Callable[[Formula, int], str]"

    def placeholder(self, reason: str) -> str:
        """A comment that keeps the line of a rejected document."""
        return f"{self.comment_mark} rejected: {reason.encode('unicode_escape').decode()}\n"


EXPORTS = {
    "fol": Export((".fol",), "#", lambda formula, number: f"{formula}\n"),
    "tptp": Export(
        (".tptp", ".p", ".ax"), "%", lambda formula, number: f"fof(d{number}, axiom, {formula.tptp()}).\n"
    ),
}
