"""What a model leaves in its output and no notation has: special tokens and typographic characters."""

import re
from collections.abc import Iterator
from functools import cache

from drskit.core.errors import Finding, excerpt
from drskit.formats.contract import FORMATS
from drskit.formats.document import Passage
from drskit.sbn.items import SBN

_TAG = r"<(?:[/|\uff5c]?[A-Za-z_][\w|\uff5c\u2581/-]{0,40}|0x[0-9A-F]{2})>"
_BRACKETED = r"\[/?[A-Z][A-Z_]{2,20}\]"
_DASHES = r"\u2010-\u2015\u2212\ufe63\uff0d"
_WIDE_SIGNS = r"\uff0b\uff1c\uff1e"
_QUOTES = r"\u201c-\u201f\xab\xbb\uff02"
_INVISIBLE = r"\xad\u200b\u200e\u200f\u2060\ufeff"
_WORD_START = r"\u2581"  # SentencePiece writes it for a space.
_ODD = rf"[{_DASHES}{_WIDE_SIGNS}{_QUOTES}{_INVISIBLE}{_WORD_START}\u2018]"
# A model may end SBN like a sentence, which would turn the last index or `now` into another constant.
_FULL_STOP = r"(?:(?<=\s[-+<>][0-9])|(?<=\snow)|(?<=\sspeaker)|(?<=\shearer))[.,;](?=\s*(?:\Z|<\D))"

_MOST_FINDINGS = 20


def verbatim(format: str) -> str:
    """The pattern of a format's quoted strings and comments, in which anything may stand."""
    return FORMATS[format].syntax.verbatim


def debris_in(text: str, format: str) -> Iterator[re.Match[str]]:
    """Each piece of debris. The name of its group says what it is."""
    return (found for found in _scanner(format).finditer(text) if found.lastgroup)


def find_debris(passage: Passage, format: str) -> list[Finding]:
    """A finding for each distinct piece of debris."""
    text = passage.text
    # Nearly all text is clean, and these searches show that far sooner than the scanner.
    if not (
        ("<" in text and re.search(_TAG, text))
        or ("[" in text and re.search(_BRACKETED, text))
        or (not text.isascii() and re.search(_ODD, text))
        or (FORMATS[format].carries is SBN and text.rstrip().endswith((".", ",", ";")))
    ):
        return []
    findings: dict[str, Finding] = {}
    for found in debris_in(text, format):
        if found[0] not in findings and len(findings) < _MOST_FINDINGS:
            breaks = text.count("\n", 0, found.start())
            line_start = text.rfind("\n", 0, found.start()) if breaks else -passage.column
            column = found.start() - line_start
            findings[found[0]] = Finding(*_describe(found), line=passage.line + breaks, column=column)
    return list(findings.values())


def _describe(found: re.Match[str]) -> tuple[str, str]:
    from unicodedata import name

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
def _scanner(format: str) -> re.Pattern[str]:
    inside = rf'[^"{_QUOTES}\n]*+'
    kinds = {
        "token": f"{_TAG}|{_BRACKETED}",
        "year": r"\u2018[0-9X]+\u2019",
        "quoted": rf'[{_QUOTES}]{inside}["{_QUOTES}]|"{inside}[{_QUOTES}]'
        r'|(?<!\S)\u2018[^"\u2018\n]*?\u2019(?![^\s)])',
        # A dash inside a lemma or between two numbers is the writer's own.
        "dash": rf"(?<!\S)[{_DASHES}](?![^\s0-9)])|(?<=\bCo)[{_DASHES}]"
        rf"|(?<=\w)[{_DASHES}](?=of\s)|(?<=[a-z])[{_DASHES}](?=[0-9]{{2}}[\s)])",
        "sign": rf"(?<!\S)[{_WIDE_SIGNS}](?=[0-9])",
        "space": _WORD_START,
        "invisible": f"[{_INVISIBLE}]",
    }
    if FORMATS[format].carries is SBN:
        kinds["stop"] = _FULL_STOP
    return re.compile("|".join([verbatim(format), *(f"(?P<{kind}>{form})" for kind, form in kinds.items())]))
