"""What a token of SBN is, as its spelling shows."""

import re
from enum import Enum
from functools import lru_cache


class Shape(Enum):
    """A token has the first shape whose pattern it fits. ROLE includes operators."""

    CONCEPT = r"""(?:[^\W_]|['.])[^\s"`]*\.[nvarx]\.[0-9]+"""
    CONNECTOR = r"[A-Z]{4,}"
    ROLE = r"[A-Z][a-z][\w-]*|[A-Z][A-Z0-9]{2}"
    CONCEPT_INDEX = r"[+-][0-9]+"
    BOX_INDEX = r"[<>][0-9]+"
    STRING = r'"[^"]*"'
    GARBLED_INDEX = r'(?:[<>][0-9]|[+-][0-9]+[^0-9.,:/\s"`])[^\s"`]*'
    CONSTANT = r'[^\s"`]+'
    MALFORMED = r".*"


# Plain names, because looking a member up on its enum is slow in a hot loop.
CONCEPT, CONNECTOR, ROLE, CONCEPT_INDEX, BOX_INDEX, STRING, GARBLED_INDEX, CONSTANT, MALFORMED = Shape

_SHAPES = re.compile("|".join(f"(?P<{shape.name}>{shape.value})" for shape in Shape), re.DOTALL)


@lru_cache(maxsize=1 << 15)
def shape_of(token: str) -> Shape:
    found = _SHAPES.fullmatch(token)
    return Shape[found.lastgroup] if found and found.lastgroup else MALFORMED
