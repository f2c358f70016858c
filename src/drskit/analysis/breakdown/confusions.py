"""Pairs of a missing and an extra fact that nearly match."""

from collections import defaultdict, deque
from collections.abc import Callable, Hashable

from msgspec import Struct

from drskit.analysis.breakdown.glosses import Gloss, Term, is_constant

_Likeness = tuple[Hashable, tuple[Term, ...]] | None
"""What two facts must share to be a pair: a value, and terms that the mapping joins. None for no pair."""


class _Rule(Struct, frozen=True):
    """Unless the rule is `strong`, the shared terms must hold one that is mapped already, or a constant."""

    kind: str
    likeness: Callable[[Gloss], _Likeness]
    strong: bool = False
    reverses: bool = False


def _same_family(family: str) -> _Rule:
    return _Rule(family, lambda g: (family, g.arguments) if g.family == family else None)


def _variables(gloss: Gloss) -> tuple[Term, ...]:
    return tuple(term for term in gloss.arguments if not is_constant(term))


def _joins_two(gloss: Gloss) -> bool:
    return len(gloss.arguments) == 2 and gloss.family in ("role", "link")


# The nearest misses come first, since each fact is paired once.
_RULES = (
    _Rule("same", lambda g: (g.key, g.arguments if g.box is None else (*g.arguments, g.box)), strong=True),
    _Rule("box", lambda g: None if g.box is None or g.lemma is None else (g.key, g.arguments), strong=True),
    _Rule("sense", lambda g: None if g.lemma is None else (g.lemma.lower(), g.arguments), strong=True),
    _Rule("box", lambda g: None if g.box is None else (g.key, g.arguments)),
    _Rule("direction", lambda g: (g.key, g.arguments) if _joins_two(g) else None, reverses=True),
    _same_family("role"),
    _same_family("link"),
    _same_family("concept"),
    _same_family("constant"),
    _Rule(
        "constant", lambda g: (g.name, _variables(g)) if 0 < len(_variables(g)) < len(g.arguments) else None
    ),
    _Rule(
        "argument",
        lambda g: (g.name, g.arguments[:1]) if _joins_two(g) or g.category == "arguments" else None,
    ),
    _Rule("argument", lambda g: (g.name, g.arguments[1:]) if _joins_two(g) else None),
)

_FREE = object()


class NearMisses:
    """Pairs the facts that the mapping left over, and extends it to the variables that they join.

    `pairs` has the kind of each confusion, its gold fact and its system fact.
    """

    def __init__(self, missing: list[Gloss], extra: list[Gloss], mapping: dict[Term, Term]) -> None:
        self.mapping = dict(mapping)
        self.pairs: list[tuple[str, Gloss, Gloss]] = []
        self._taken = set(mapping.values())
        self._missing, self._extra = dict(enumerate(missing)), dict(enumerate(extra))
        for rule in _RULES:
            if self._missing and self._extra:
                self._apply(rule)

    def _apply(self, rule: _Rule) -> None:
        waiting: defaultdict[Hashable, deque[tuple[int, tuple[Term, ...]]]] = defaultdict(deque)
        for index, gloss in self._extra.items():
            if (likeness := rule.likeness(gloss)) is not None:
                terms = likeness[1][::-1] if rule.reverses else likeness[1]
                pattern = tuple(term if term in self._taken or is_constant(term) else _FREE for term in terms)
                if rule.strong or any(term is not _FREE for term in pattern):
                    waiting[likeness[0], pattern].append((index, terms))
        wanted = [
            (index, likeness[1], (likeness[0], tuple(map(self._image, likeness[1]))))
            for index, gloss in self._missing.items()
            if (likeness := rule.likeness(gloss)) is not None
        ]
        for index, terms, sought in wanted:
            if (candidates := waiting.get(sought)) and self._join(terms, candidates[0][1]):
                self._record(rule.kind, self._missing.pop(index), self._extra.pop(candidates.popleft()[0]))

    def _image(self, term: Term) -> Term:
        return term if is_constant(term) else self.mapping.get(term, _FREE)

    def _join(self, ours: tuple[Term, ...], theirs: tuple[Term, ...]) -> bool:
        """Map the terms to each other, if the mapping stays one to one."""
        new = [(a, b) for a, b in dict.fromkeys(zip(ours, theirs, strict=True)) if self._image(a) != b]
        if len({a for a, _ in new}) < len(new) or len({b for _, b in new}) < len(new):
            return False
        if any(a in self.mapping or b in self._taken for a, b in new):
            return False
        self.mapping.update(new)
        self._taken.update(b for _, b in new)
        return True

    def _record(self, kind: str, gold: Gloss, system: Gloss) -> None:
        if kind != "same":
            self.pairs.append((kind, gold, system))
        elif gold.wording != system.wording:  # Only the PMB 5 scorer tells such facts apart.
            self.pairs.append(("depth", gold, system))
