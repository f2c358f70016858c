"""Names whose quotes a model has left out, as in ``Name New York City``."""

from collections.abc import Iterable
from itertools import chain, pairwise

from drskit.sbn.vocabulary import (
    BOX_INDEX,
    CONCEPT,
    CONCEPT_INDEX,
    CONNECTOR,
    CONSTANT,
    LABELS,
    ROLE,
    STRING,
    shape_of,
)

NAMING_ROLES = frozenset({"Name", "Title"})


def bare_words(tokens: Iterable[str]) -> list[str]:
    """The words of the name that these tokens start with. It ends at the next concept, role or connector."""
    words: list[str] = []
    for token, following in pairwise(chain(tokens, [""])):
        shape, next_shape = shape_of(token), shape_of(following)
        if shape not in (ROLE, CONNECTOR, CONSTANT) or token == "?":
            break
        has_argument = shape is not CONSTANT and next_shape in (CONCEPT_INDEX, BOX_INDEX, STRING)
        if words and (has_argument or (token in LABELS and next_shape is not CONCEPT)):
            break
        words.append(token)
    return words
