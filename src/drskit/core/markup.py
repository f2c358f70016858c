"""Users' text, made safe for the markup that drskit writes."""

import re
from unicodedata import category, east_asian_width

_JOINERS = "\u200c\u200d"  # Part of the spelling in Persian and in Indian scripts.

_LATEX = str.maketrans(
    {character: f"\\{character}" for character in "&%$#_{}"}
    | {
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        '"': r"\textquotedbl{}",
        "`": r"\textasciigrave{}",
        "'": r"\textquotesingle{}",
        "[": "{[}",
        "]": "{]}",
    }
)
_HTML = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "'": "&#39;"})


def printable(text: str) -> str:
    """The text with its control characters spelled out, so that none can act on a terminal or a page."""
    if text.isprintable():
        return text
    return "".join(
        c if c.isprintable() or c in _JOINERS or category(c) == "Zs" else ascii(c)[1:-1] for c in text
    )


def cells(text: str) -> int:
    """The columns that text fills in a fixed-width font: two for a Chinese character, none for an accent."""
    if text.isascii():
        return len(text)
    visible = [c for c in text if category(c) not in ("Mn", "Me", "Cf")]
    return sum(2 if east_asian_width(c) in ("W", "F") else 1 for c in visible)


def latex(text: str) -> str:
    """The text escaped for LaTeX with T1 or Unicode fonts."""
    return re.sub("-(?=-)", "-{}", printable(text).translate(_LATEX))


def markdown(text: str) -> str:
    """The text escaped for Markdown."""
    return re.sub(r"([\\`*_<>|\[\]&~$])", r"\\\1", printable(text))


def html(text: str) -> str:
    """The text escaped for HTML and SVG."""
    return printable(text).translate(_HTML)
