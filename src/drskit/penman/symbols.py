"""How any label is spelled in Penman, and the symbols reserved for what Penman cannot say."""

import re
from functools import lru_cache

NO_LABEL = "_"
"""The concept of an unlabelled node, and the role of an unlabelled edge."""

LINK = "_link"
"""The role that ties a detached part to the root."""

TOP = "_top"
"""The attribute that makes a node a top (``+``), or says that the root is none (``-``)."""

# What Penman would read as syntax, a % that would read as an escape, and the start of a reserved symbol.
_UNSAFE = r'[\s"()/:~#`]|%(?=[0-9A-F]{2})|^_(?=(?:link|top)?$)'
_ESCAPED = "(?:%[0-9A-F]{2})+"
_ESCAPES = {"n": "\n", "r": "\r", "t": "\t"}
_QUOTING = str.maketrans({"\\": "\\\\", '"': '\\"'} | {char: "\\" + name for name, char in _ESCAPES.items()})


@lru_cache(maxsize=1 << 14)
def as_symbol(label: str) -> str:
    """A label with percent-escapes for what a bare symbol cannot hold. Roles cannot be quoted."""
    return re.sub(_UNSAFE, lambda found: "".join(f"%{byte:02X}" for byte in found[0].encode()), label)


def from_symbol(symbol: str) -> str:
    return re.sub(
        _ESCAPED, lambda found: bytes.fromhex(found[0].replace("%", "")).decode(errors="replace"), symbol
    )


def as_string(text: str) -> str:
    return f'"{text.translate(_QUOTING)}"'


def from_string(string: str) -> str:
    return re.sub(r"\\(.)", lambda found: _ESCAPES.get(found[1], found[1]), string[1:-1])
