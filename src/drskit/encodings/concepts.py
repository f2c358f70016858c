"""Which of a referent's concepts say nothing that another does not."""

from functools import lru_cache

from drskit import wordnet

_KINDS_OF_TIME = frozenset({"morning.n.01", "day.n.03", "year.n.01", "century.n.01"})


def _implies(specific: str, general: str) -> bool:
    by_rule = general == "entity.n.01" or (general == "time.n.08" and specific in _KINDS_OF_TIME)
    return by_rule or wordnet.is_a(specific, general)


@lru_cache(maxsize=1 << 12)
def survivors(concepts: tuple[str, ...]) -> dict[str, str]:
    """For each concept of one referent in one box, the concept that stands for it.

    That is a hyponym, the synonym that sorts last, or else the concept itself.
    """
    ranked = sorted(concepts, key=lambda name: (name[:-5], name[-4:]), reverse=True)
    displaced_by = {
        concept: other
        for rank, concept in enumerate(ranked)
        for other in reversed(ranked)
        if _implies(other, concept) and (other in ranked[:rank] or not _implies(concept, other))
    }
    standing = {}
    for concept in concepts:
        standing[concept] = concept
        while standing[concept] in displaced_by:
            standing[concept] = displaced_by[standing[concept]]
    return standing
