"""The facts behind the fine-grained SBN scores (Wang, Zhang and Bos, 2023; Zhang and others, 2024).

Each aspect makes facts of its own from the compact triples of Smatch, under either profile.
"""

from collections import defaultdict
from collections.abc import Collection, Hashable
from functools import lru_cache

from drskit.matching import Fact

NODE_ASPECTS = (
    *("concepts", "nouns", "verbs", "adjectives", "adverbs"),
    *("roles", "names", "members", "negation", "discourse"),
)
EDGE_ASPECTS = ("roles", "names", "operators", "members", "discourse")

_PARTS_OF_SPEECH = {"n": "nouns", "v": "verbs", "a": "adjectives", "r": "adverbs"}
_IGNORED_BY = {
    "concepts": "senses",
    "roles": "roles",
    "names": "roles",
    "operators": "operators",
    "negation": "discourse",
    "discourse": "discourse",
}


class Triples:
    """The triples of one SBN, each with its kind, such as ``concepts`` or ``members``."""

    def __init__(self, facts: list[Fact]) -> None:
        self._facts = facts
        self._instances = {fact[1]: fact for fact in facts if len(fact) == 2 and _label(fact[0]) is not None}
        self._boxes = {node for node, fact in self._instances.items() if _label(fact[0]) == "box"}
        self._kinds = [_kind(fact[0], len(fact) == 3, fact[1] in self._boxes) for fact in facts]

    def ignoring(self, parts: Collection[str]) -> list[Fact]:
        """A triple for each, in which all labels of those parts are alike."""
        ignored = {kind: part for kind, part in _IGNORED_BY.items() if part in parts}
        return [
            (_blanked(fact[0], ignored[kind]), *fact[1:]) if kind in ignored else fact
            for fact, kind in zip(self._facts, self._kinds, strict=True)
        ]

    def node_items(self) -> dict[str, list[Hashable]]:
        """For each aspect at node level, its items."""
        items: defaultdict[str, list[Hashable]] = defaultdict(list)
        for fact, kind in zip(self._facts, self._kinds, strict=True):
            key = fact[0]
            if kind == "concepts":
                items[kind].append(key)
                items[_part_of_speech(key)].append(key)
            elif kind in ("roles", "names"):
                items["roles"].append(key[0] if isinstance(key, tuple) else key)
                if kind == "names":  # The papers count the concept that bears the name.
                    items[kind].append(self._instances[fact[1]][0])
            else:
                items[kind].append(None)
        return {aspect: items[aspect] for aspect in NODE_ASPECTS}

    def edge_facts(self) -> dict[str, list[Fact]]:
        """For each aspect at edge level, its edges and attributes, and the instances of their ends."""
        facts: dict[str, dict[Fact, None]] = {aspect: {} for aspect in EDGE_ASPECTS}
        for fact, kind in zip(self._facts, self._kinds, strict=True):
            if kind not in facts or (kind == "roles" and (len(fact) == 2 or fact[2] in self._boxes)):
                continue
            of_aspect = facts[kind]
            of_aspect[fact] = None
            for node in fact[1:]:
                of_aspect[self._instances[node]] = None
        return {aspect: list(distinct) for aspect, distinct in facts.items()}


def _label(key: Hashable) -> str | None:
    """The label of an instance. The published profile has it between a mark and the node's depth."""
    if isinstance(key, tuple):
        return str(key[1]) if len(key) == 3 else None
    return str(key)


@lru_cache(maxsize=1 << 16)
def _kind(key: Hashable, is_edge: bool, is_of_box: bool) -> str:
    if key == ("top",):
        return "top"
    if not is_edge and _label(key) is not None:
        return "boxes" if is_of_box else "concepts"
    name = key[0] if isinstance(key, tuple) else str(key)
    if is_of_box:
        return {"member": "members", "negation": "negation"}.get(name, "discourse")
    # Triples are in lower case. Sub is the only role as short as an operator.
    return "names" if name == "name" else "operators" if len(name) == 3 and name != "sub" else "roles"


@lru_cache(maxsize=1 << 16)
def _part_of_speech(key: Hashable) -> str:
    return _PARTS_OF_SPEECH.get(["", *(_label(key) or "").split(".")][-2], "other")


@lru_cache(maxsize=1 << 16)
def _blanked(key: Hashable, part: str) -> Hashable:
    """The key without what is ignored. A constant and a depth stay."""
    if part == "senses":
        lemma = (_label(key) or "").rsplit(".", 2)[0]
        return "lemma", lemma, key[2] if isinstance(key, tuple) else None
    return (f"any of the {part}", key[1]) if isinstance(key, tuple) else f"any of the {part}"
