"""WordNet 3.0: which senses are synonyms, and which are hypernyms of which.

Sorted text files, made by ``tools/build_wordnet.py``, are searched in place, so that opening them costs
nothing: ``senses.txt`` gives the synset of each sense, ``hypernyms.txt`` the direct hypernyms of each
synset, and ``first_words.txt`` the first word of each synset that has several.
"""

import mmap
import os
from bisect import bisect_right
from functools import cache

from drskit.core.memo import memoised

_BLOCK = 4096
"""A search bisects the first lines of blocks of this many bytes, and then scans one block."""

_LINE = 128
"""Enough bytes to hold the key of any line."""


class _SortedFile:
    """A file whose lines each have a key and its values, and are sorted by their bytes."""

    def __init__(self, name: str) -> None:
        with open(os.path.join(os.path.dirname(__file__), name), "rb") as file:
            self._text = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
        self._starts = [self._text.find(b"\n", at) for at in range(0, len(self._text) - _LINE, _BLOCK)]
        self._first_lines = [self._text[start : start + _LINE] for start in self._starts]

    def values(self, key: str) -> list[str]:
        """The values of a key, or none if the file lacks it."""
        needle = f"\n{key} ".encode(errors="replace")
        block = max(bisect_right(self._first_lines, needle + b"\xff") - 1, 0)
        start = self._starts[block]
        found = self._text.find(needle, start, start + _BLOCK + 2 * _LINE)
        if found < 0:
            return []
        return self._text[found + len(needle) : self._text.find(b"\n", found + 1)].decode().split()


_open = cache(_SortedFile)


@memoised
def synset(sense: str) -> str | None:
    """An id shared by the synonyms of a sense such as ``dog.n.01``, or None if WordNet lacks it."""
    found = _open("senses.txt").values(sense)
    return found[0] if found else None


@memoised
def first_word(sense: str) -> str:
    """The lemma that heads the synset of a sense: ``car`` for ``automobile.n.01``."""
    found = _open("first_words.txt").values(synset(sense) or "?")
    return found[0] if found else sense.rsplit(".", 2)[0]


@cache
def hypernyms(synset_id: str) -> frozenset[str]:
    """The synset itself and all above it, by hypernym and instance links."""
    found = {synset_id}
    pending = [synset_id]
    while pending:
        above = set(_open("hypernyms.txt").values(pending.pop())) - found
        found |= above
        pending += above
    return frozenset(found)


def is_a(narrow: str, broad: str) -> bool:
    """Whether a concept is the same as another, a synonym of it, or a hyponym. Case is ignored."""
    below, above = synset(narrow.lower()), synset(broad.lower())
    return narrow == broad or (below is not None and above in hypernyms(below))
