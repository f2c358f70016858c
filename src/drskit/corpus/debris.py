# cython: language_level=3
"""Characters that would spoil a score unseen.

Debris is what a model leaves in its output and no notation has: special tokens, colour codes and
typographic characters. Accented letters belong in a document, but Unicode spells them in two ways.
"""

import re
from collections.abc import Iterator
from functools import cache
from typing import Any

import cython
from cython.cimports.cpython.unicode import PyUnicode_FindChar, PyUnicode_KIND
from msgspec import Struct, structs

from drskit.core.errors import Finding, excerpt
from drskit.formats.contract import FORMATS
from drskit.formats.document import Document, Passage
from drskit.sbn.items import SBN

_TAG = r"<(?:[/|\uff5c]?[A-Za-z_][\w|\uff5c\u2581/-]{0,40}|0x[0-9A-F]{2})>"  # </s>, <|im_end|>, <0x0A>
_BRACKETED = r"\[/?[A-Z][A-Z_]{2,20}\]"  # [PAD], [/INST]
_COLOUR_CODE = r"\x1b(?:\[[0-9;:?]*+[A-Za-z]|\(B)"  # what a terminal is sent to change its colour or font
_DASHES = r"\u2010-\u2015\u2212\ufe63\uff0d"
_WIDE_SIGNS = r"\uff0b\uff1c\uff1e"  # +, < and > as East Asian fonts have them
_QUOTES = r"\u201c-\u201f\xab\xbb\uff02"
_INVISIBLE = r"\xad\u200b\u200e\u200f\u2060\ufeff"
_WORD_START = r"\u2581"  # SentencePiece writes it for a space.
_UNQUOTED = rf'[^"{_QUOTES}\n]*+'

_DEBRIS = {
    "colour": _COLOUR_CODE,
    "token": f"{_TAG}|{_BRACKETED}",
    "year": r"\u2018[0-9X]+\u2019",  # a year in curly single quotes
    "quoted": (
        rf'[{_QUOTES}]{_UNQUOTED}["{_QUOTES}]|"{_UNQUOTED}[{_QUOTES}]'  # curly quotes at either end
        r'|(?<!\S)\u2018[^"\u2018\n]*?\u2019(?![^\s)])'  # curly single quotes around whole words
    ),
    # A dash inside a lemma or between two numbers is the writer's own.
    "dash": (
        rf"(?<!\S)[{_DASHES}](?![^\s0-9)])"  # Agent -1, :polarity -
        rf"|(?<=\bCo)[{_DASHES}]|(?<=\w)[{_DASHES}](?=of\s)"  # Co-Agent, :ARG0-of
        rf"|(?<=[a-z])[{_DASHES}](?=[0-9]{{2}}[\s)])"  # sleep-01
    ),
    "sign": rf"(?<!\S)[{_WIDE_SIGNS}](?=[0-9])",
    "space": _WORD_START,
    "invisible": f"[{_INVISIBLE}]",
}
"""The pattern of each kind of debris."""

# A model may end SBN like a sentence, which would turn the last index or `now` into another constant.
_FULL_STOP = r"(?:(?<=\s[-+<>][0-9])|(?<=\snow)|(?<=\sspeaker)|(?<=\shearer))[.,;](?=\s*(?:\Z|<\D))"

# The characters below the accents that debris can start with.
_SUSPECTS = cython.declare(str, "<[\\\x1b\xab\xad\xbb")

_MOST_FINDINGS = 20


def debris_in(text: str, format: str) -> Iterator[re.Match[str]]:
    """Each piece of debris. The name of its group says what it is."""
    scanner = _scanner(FORMATS[format].syntax.verbatim, FORMATS[format].carries is SBN)
    return (found for found in scanner.finditer(text) if found.lastgroup)


def is_plain_text(text: str) -> bool:
    """A quick test, which nearly all text passes, that it holds no debris and no loose accents."""
    character: cython.Py_UCS4
    is_latin_1 = PyUnicode_KIND(text) == 1  # Python stores such text in one byte for each character.
    if not is_latin_1:
        for character in text:
            if character >= "\u0300":
                return False
    for character in _SUSPECTS:
        at: cython.Py_ssize_t = -1
        while (at := PyUnicode_FindChar(text, character, at + 1, len(text), 1)) >= 0:  # a quicker `find`
            if _may_start_debris(text, at):
                return False
    return not text.rstrip().endswith((".", ",", ";"))


@cython.cfunc
def _may_start_debris(text: str, at: cython.Py_ssize_t) -> cython.bint:
    character: cython.Py_UCS4 = text[at]
    following: cython.Py_UCS4 = text[at + 1] if at + 1 < len(text) else " "
    is_digit: cython.bint = "0" <= following <= "9"
    if character == "<":  # SBN has <1, but <0x0A> is a byte token.
        return not is_digit or text.startswith("0x", at + 1)
    if character == "[":  # An alignment has [0...3].
        return not is_digit and (following.isupper() or following == "/")
    return character != "\\" or following == "u"  # JSON may write any character as an escape.


def find_debris(passage: Passage, format: str) -> list[Finding]:
    """A finding for each distinct piece of debris."""
    text = passage.text
    findings: dict[str, Finding] = {}
    for found in debris_in(text, format):
        if found[0] not in findings and len(findings) < _MOST_FINDINGS:
            breaks = text.count("\n", 0, found.start())
            line_start = text.rfind("\n", 0, found.start()) if breaks else -passage.column
            column = found.start() - line_start
            findings[found[0]] = Finding(*_describe(found), line=passage.line + breaks, column=column)
    return list(findings.values())


def _describe(found: re.Match[str]) -> tuple[str, str]:
    """The code and the message of the finding."""
    from unicodedata import name

    if found.lastgroup == "colour":
        return "colour-code", f"ESC{excerpt(found[0][1:])} is a terminal's colour code, and no part of a DRS"
    if found.lastgroup == "token":
        return "special-token", f"{excerpt(found[0])} is a model's special token or tag, and no part of a DRS"
    odd = found[0][-1] if found[0][0] == '"' else found[0][0]
    named = f"U+{ord(odd):04X}, {name(odd).lower()}"
    if found.lastgroup in ("invisible", "space", "stop"):
        return "stray-character", f"a stray character ({named}) stands outside quotes"
    plain = plain_form(found)[0]
    return "stray-character", f"{odd} ({named}) stands where a plain {plain} is needed"


def plain_form(found: re.Match[str]) -> str:
    """What belongs in the place of a piece of debris."""
    debris = found[0]
    match found.lastgroup:
        case "token":  # An unknown token stands for part of a word; the others part words.
            return "" if debris.lower() in ("<unk>", "[unk]") else " "
        case "quoted":
            return f'"{debris[1:-1]}"'
        case "year":
            return f"'{debris[1:-1]}'"
        case "dash":
            return "-"
        case "sign":
            return {"\uff0b": "+", "\uff1c": "<", "\uff1e": ">"}[debris]
        case "space":
            return " "
    return ""


@cache
def _scanner(verbatim: str, is_sbn: bool) -> re.Pattern[str]:
    """A pattern with a named group for each kind of debris, which skips over quotes and comments."""
    kinds = _DEBRIS | {"stop": _FULL_STOP} if is_sbn else _DEBRIS
    return re.compile("|".join([verbatim, *(f"(?P<{kind}>{pattern})" for kind, pattern in kinds.items())]))


def is_composed(document: Document) -> bool:
    """Whether each accented letter is one character (NFC), and not a letter followed by its accent."""
    origin = document.origin
    # JSON may write any character as an escape, so then the text does not show it.
    text = repr(document.content) if origin is None or "\\u" in origin.passage.text else origin.passage.text
    if text.isascii():
        return True
    from unicodedata import is_normalized

    return is_normalized("NFC", text)


def composed(value: Any) -> Any:
    """The content of a document, or any part of it, with all its strings in NFC."""
    if isinstance(value, str) and not value.isascii():
        from unicodedata import normalize

        return normalize("NFC", value)
    if isinstance(value, tuple):
        return tuple(map(composed, value))
    return type(value)(*map(composed, structs.astuple(value))) if isinstance(value, Struct) else value
