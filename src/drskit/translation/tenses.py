"""The tenses of a DRS. Clausal form introduces one far out; SBN writes it in each box that uses it."""

from collections.abc import Iterable

from msgspec import Struct

from drskit.drs.clauses import CONCEPT, PREDICATE, REFERENT, CheckedDRS, concept_name
from drskit.translation.drs_boxes import terms
from drskit.translation.spelling import TIME


class Tense(Struct, frozen=True):
    """A time that is related to "now". All but boxes are given as the numbers of clauses.

    `items` speak of this time alone, and include its `concept` and its `relation` to "now".
    `seats` are the boxes that use it, in the order of writing, each with its first use.
    """

    items: list[int]
    concept: int
    relation: int
    seats: list[tuple[int, int]]


def find_tenses(drs: CheckedDRS, hosts: list[int], outline: Iterable[int]) -> list[Tense]:
    """`hosts` has the SBN box of each clause, and `outline` those boxes in the order of writing."""
    ranks = {box: rank for rank, box in enumerate(outline)}
    introductions: dict[str, list[int]] = {}
    uses: dict[str, list[int]] = {}
    for item, (clause, kind) in enumerate(zip(drs.clauses, drs.kinds, strict=True)):
        if kind is REFERENT:
            introductions.setdefault(clause[2], []).append(item)
        for term in terms(clause, kind):
            uses.setdefault(term, []).append(item)
    tenses = []
    for referent, items in introductions.items():
        home = drs.clauses[items[0]][0]
        if any(drs.clauses[item][0] != home for item in items):
            continue
        concept = relation = None
        seats: dict[int, int] = {}
        for item in uses.get(referent, ()):
            clause, kind = drs.clauses[item], drs.kinds[item]
            if clause[0] == home and kind is CONCEPT and concept_name(clause) == TIME:
                concept = item
            elif clause[0] == home and kind is PREDICATE and '"' in (clause[2][0], clause[3][0]):
                relation = item if '"now"' in clause else relation
            else:
                seats.setdefault(hosts[item], item)
                continue
            items.append(item)
        if concept is not None and relation is not None and seats:
            tenses.append(Tense(items, concept, relation, sorted(seats.items(), key=lambda s: ranks[s[0]])))
    return tenses
