# cython: language_level=3
"""The clause metric of Counter (van Noord et al., 2018).

Each clause is a fact. Its key holds the clause's name and constants, and its boxes and referents follow:
``b1 Name x1 "tom"`` is ``(("Name", None, '"tom"'), "b1", "x1")``.
"""

from typing import TYPE_CHECKING, ClassVar

import cython
from cython.cimports.drskit.matching.facts import FactTable

from drskit.corpus.checking import CheckedContent
from drskit.corpus.routes import as_drs
from drskit.drs.clauses import CONCEPT, PREDICATE, REFERENT, CheckedDRS, Kind, concept_name
from drskit.formats.document import Document
from drskit.matching import FactSet
from drskit.metrics.metric import Facts, Metric, Option
from drskit.wordnet import synset

if TYPE_CHECKING:
    from drskit.metrics.glosses import Glossary

IGNORABLE = ("senses", "roles", "concepts")

SYMMETRIC = frozenset({"APX", "NEQ", "EQU", "TAB"})


class ClauseMetric(Metric, frozen=True, kw_only=True):
    name: ClassVar[str] = "clause"
    needs_only_content: ClassVar[bool] = True
    of_clauses: ClassVar[bool] = True
    rejected_size: ClassVar[int] = 1  # Counter puts one dummy clause in its place.

    ignore = Option[tuple[str, ...]](
        tuple,
        default=(),
        choices=IGNORABLE,
        help="Clause metric: take all senses, roles or concepts as equal.",
    )
    keep_refs = Option(bool, default=False, signed_as="refs", help="Clause metric: count every REF clause.")

    def facts(self, document: Document, content: CheckedContent) -> Facts:
        drs = as_drs(content, self.encoding, self.release)
        ignore = self.ignore
        facts, items = clause_facts(drs, ignore, self.keep_refs)
        return Facts(
            document, facts, glossary=_glossary(drs, facts, items, ignore) if self.explains else None
        )

    def conventions(self) -> dict[str, str]:
        return super().conventions() | {"refs": "all" if self.keep_refs else "needed", "rejected": "dummy"}


def clause_facts(drs: CheckedDRS, ignore: tuple[str, ...], keep_refs: bool) -> tuple[FactSet, list[int]]:
    """The distinct facts, and for each the index of the last clause that gives it."""
    item: cython.Py_ssize_t
    clause: tuple[str, ...]
    clauses: tuple[tuple[str, ...], ...] = drs.clauses
    kinds: tuple[Kind, ...] = drs.kinds
    table = FactTable()
    items: dict[int, int] = {}  # by the index of the fact
    for item in range(len(clauses)):
        clause, kind = clauses[item], kinds[item]
        if kind is CONCEPT:
            items[_add_concept(table, clause, ignore)] = item
        elif kind is PREDICATE:
            items[_add_predicate(table, clause, "roles" in ignore)] = item
        elif kind is not REFERENT:
            items[table.add(clause[1], clause[0], clause[2], clause[3] if len(clause) == 4 else None)] = item
    # A REF clause says nothing new if a condition in the same box has its referent.
    used = {} if keep_refs else _terms_by_box(clauses, kinds)
    for item in range(len(clauses)):
        clause = clauses[item]
        if kinds[item] is REFERENT and clause[2] not in used.get(clause[0], ()):
            items[table.add("REF", clause[0], clause[2])] = item
    return table.finish(SYMMETRIC), list(items.values())


@cython.cfunc
def _terms_by_box(clauses: tuple[tuple[str, ...], ...], kinds: tuple[Kind, ...]) -> dict[str, set[str]]:
    """The arguments of the conditions in each box."""
    item: cython.Py_ssize_t
    clause: tuple[str, ...]
    terms: dict[str, set[str]] = {}
    for item in range(len(clauses)):
        if kinds[item] is not REFERENT:
            clause = clauses[item]
            in_box: set[str] | None = terms.get(clause[0])
            if in_box is None:
                in_box = terms[clause[0]] = set()
            in_box.add(clause[2])
            in_box.add(clause[-1])
    return terms


@cython.cfunc
def _add_concept(table: FactTable, clause: tuple[str, ...], ignore: tuple[str, ...]) -> cython.int:
    """Synonyms give the same fact, since a concept is named by its WordNet synset."""
    term: str = clause[3]
    if "concepts" in ignore:
        name = ""
    elif "senses" in ignore:
        name = clause[1]
    else:
        name = concept_name(clause)
        name = synset(name) or name
    if term[0] == '"':
        return table.add(("concept", name, term), clause[0])
    return table.add(("concept", name), clause[0], term)


@cython.cfunc
def _add_predicate(table: FactTable, clause: tuple[str, ...], ignore_roles: cython.bint) -> cython.int:
    """An inverse role is turned round, and a symmetric comparison has its constant last."""
    box: str = clause[0]
    name: str = clause[1]
    first: str = clause[2]
    second: str = clause[3]
    if len(name) > 2 and name.endswith("Of"):
        name, first, second = name[:-2], second, first
    elif first[0] == '"' and second[0] != '"' and name in SYMMETRIC:
        first, second = second, first
    if ignore_roles and not name.isupper():  # A comparison is no role.
        name = "Role"
    if first[0] == '"' and second[0] == '"':
        return table.add((name, first, second), box)
    if first[0] == '"':
        return table.add((name, first, None), box, second)
    if second[0] == '"':
        return table.add((name, None, second), box, first)
    return table.add(name, box, first, second)


def _glossary(drs: CheckedDRS, facts: FactSet, items: list[int], ignore: tuple[str, ...]) -> "Glossary":
    """Each fact is worded as its clause is written, as in ``Agent(e1, x1) in b1``."""
    from drskit.metrics import glosses

    worded = []
    for fact, item in zip(facts.facts, items, strict=True):
        clause, kind, key = drs.clauses[item], drs.kinds[item], fact[0]
        box, name, terms = clause[0], clause[1], clause[2:]
        if kind is REFERENT:
            gloss = glosses.Gloss("scope", "REF", key, "REF", terms).in_box(box)
        elif kind is CONCEPT:
            gloss = glosses.concept(concept_name(clause), key, terms[1]).in_box(box)
        elif kind is PREDICATE:
            if name.endswith("Of") and name not in ("Of", "MadeOf"):  # "Made" would be no name to show.
                name, terms = name[:-2], terms[::-1]
            gloss = glosses.predicate(name, key, terms).in_box(box)
        else:
            gloss = glosses.connector(name, key, (box, *terms))
        worded.append(gloss.coming_from((item,)))
    every_term = [term for clause in drs.clauses for term in (clause[0], *clause[2:])]
    return glosses.Glossary(
        worded,
        variables={term: term for term in every_term if not glosses.is_constant(term)},
        source=drs,
        has_senses="senses" not in ignore and "concepts" not in ignore,
    )
