"""Names for the referents of an SBN, which has no variables of its own."""

from collections import Counter

from drskit.sbn.items import CheckedSBN

_LETTERS = {"v": "e", "a": "s", "r": "s"}


def referent_letter(concept: str) -> str:
    """As in the PMB's clauses: e for an event, s for a state, t for a time, and else x."""
    return "t" if concept == "time.n.08" else _LETTERS.get(concept.rsplit(".", 2)[1], "x")


def referent_names(sbn: CheckedSBN) -> list[str]:
    used: Counter[str] = Counter()
    names = []
    for concept in sbn.concepts:
        used[letter := referent_letter(concept.name)] += 1
        names.append(f"{letter}{used[letter]}")
    return names
