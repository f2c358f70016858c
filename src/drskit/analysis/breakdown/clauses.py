"""Glosses for the facts of the clause metric."""

from typing import Any

from drskit.analysis.breakdown.glosses import (
    Gloss,
    Glossary,
    Term,
    gloss_link,
    is_constant,
    predicate_category,
    split_concept,
)
from drskit.drs.clauses import CONCEPT, PREDICATE, REFERENT, CheckedDRS, concept_name
from drskit.metrics.clause import ClauseMetric
from drskit.metrics.clause_facts import clause_facts

_IN_A_BOX = "{name}({arguments}) in {box}"


def gloss_clauses(drs: CheckedDRS, metric: ClauseMetric) -> Glossary:
    facts = clause_facts(drs, metric.ignore, metric.keep_refs)
    terms = (term for clause in drs.clauses for term in (clause[0], *clause[2:]))
    variables: dict[Term, str] = {term: term for term in terms if not is_constant(term)}
    return Glossary([_gloss(drs, fact, item) for fact, item in facts.items()], variables, {}, drs)


def _gloss(drs: CheckedDRS, fact: tuple[Any, ...], item: int) -> Gloss:
    box, name, *terms = drs.clauses[item]
    kind, key, items = drs.kinds[item], fact[0], (item,)
    if kind is REFERENT:
        return Gloss("scope", "REF", key, "REF", tuple(terms), _IN_A_BOX, box, items=items)
    if kind is CONCEPT:
        concept = concept_name(drs.clauses[item])
        lemma, part = split_concept(concept)
        return Gloss("concepts", part, key, concept, (terms[1],), _IN_A_BOX, box, "concept", lemma, items)
    if kind is not PREDICATE:
        return gloss_link(name, key, (box, *terms), items)
    if name.endswith("Of") and name not in ("Of", "MadeOf"):  # "Made" would be no name to show.
        name, terms = name[:-2], terms[::-1]
    return Gloss(predicate_category(name), name, key, name, tuple(terms), _IN_A_BOX, box, "role", None, items)
