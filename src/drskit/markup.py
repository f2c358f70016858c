"""Users' text, made safe for the markup that drskit writes."""

import re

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
    return text if text.isprintable() else "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


def latex(text: str) -> str:
    """For LaTeX with T1 or Unicode fonts."""
    return re.sub("-(?=-)", "-{}", printable(text).translate(_LATEX))


def markdown(text: str) -> str:
    return re.sub(r"([\\`*_<>|\[\]&~$])", r"\\\1", printable(text))


def html(text: str) -> str:
    """For HTML and SVG."""
    return printable(text).translate(_HTML)
