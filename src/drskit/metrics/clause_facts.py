# cython: language_level=3
"""The clauses that the clause metric counts, normalised as Counter does it."""

import cython

from drskit import wordnet
from drskit.drs.clauses import CONCEPT, PREDICATE, REFERENT, CheckedDRS, Kind, concept_name
from drskit.drs.operators import COMPARISONS

SYMMETRIC = frozenset({"APX", "NEQ", "EQU", "TAB"})


def clause_facts(drs: CheckedDRS, ignore: tuple[str, ...], keep_refs: bool) -> dict[tuple[object, ...], int]:
    """The distinct facts, each with the index of a clause that gives it."""
    item: cython.Py_ssize_t
    clause: tuple[str, ...]
    clauses: tuple[tuple[str, ...], ...] = drs.clauses
    kinds: tuple[Kind, ...] = drs.kinds
    facts: dict[tuple[object, ...], int] = {}
    used: set[tuple[str, str]] = set()
    for item in range(len(clauses)):
        clause, kind = clauses[item], kinds[item]
        if kind is REFERENT:
            continue
        if kind is CONCEPT:
            facts[_concept(clause, ignore)] = item
        elif kind is PREDICATE:
            facts[_predicate(clause, "roles" in ignore)] = item
        else:
            facts[clause[1], clause[0], *clause[2:]] = item
        for argument in clause[2:]:
            used.add((clause[0], argument))
    for item in range(len(clauses)):
        clause = clauses[item]
        if kinds[item] is REFERENT and (keep_refs or (clause[0], clause[2]) not in used):
            facts["REF", clause[0], clause[2]] = item
    return facts


@cython.cfunc
def _concept(clause: tuple[str, ...], ignore: tuple[str, ...]) -> tuple[object, ...]:
    term: str = clause[3]
    if "concepts" in ignore:
        name = ""
    elif "senses" in ignore:
        name = clause[1]
    else:
        name = concept_name(clause)
        name = wordnet.synset(name) or name
    if term[0] == '"':
        return ("concept", name, term), clause[0]
    return ("concept", name), clause[0], term


@cython.cfunc
def _predicate(clause: tuple[str, ...], ignore_roles: cython.bint) -> tuple[object, ...]:
    box: str = clause[0]
    name: str = clause[1]
    first: str = clause[2]
    second: str = clause[3]
    if len(name) > 2 and name.endswith("Of"):
        name, first, second = name[:-2], second, first
    elif first[0] == '"' and second[0] != '"' and name in SYMMETRIC:
        first, second = second, first
    if ignore_roles and name not in COMPARISONS:
        name = "Role"
    if first[0] == '"':
        return ((name, first, second), box) if second[0] == '"' else ((name, first, None), box, second)
    return ((name, None, second), box, first) if second[0] == '"' else (name, box, first, second)
