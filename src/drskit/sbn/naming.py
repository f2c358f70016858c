"""Names for the referents of an SBN, which has no variables of its own."""

from collections import Counter

from drskit.sbn.items import CheckedSBN

_LETTERS = {"v": "e", "a": "s", "r": "s"}


def referent_names(sbn: CheckedSBN) -> list[str]:
    """A name for each concept, as the PMB gives them in clauses: e for events, s for states, t for times."""
    used: Counter[str] = Counter()
    names = []
    for concept in sbn.concepts:
        letter = "t" if concept.name == "time.n.08" else _LETTERS.get(concept.name.rsplit(".", 2)[1], "x")
        used[letter] += 1
        names.append(f"{letter}{used[letter]}")
    return names
