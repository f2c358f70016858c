"""The clause metric with two habits of Counter itself, for its stand-in."""

from typing import ClassVar

from msgspec import structs

from drskit import wordnet
from drskit.corpus.checking import CheckedContent
from drskit.drs.clauses import (
    CONCEPT,
    DRS,
    PREDICATE,
    REFERENT,
    SENSES,
    TWO_BOX,
    CheckedDRS,
    Clause,
    Kind,
    concept_name,
)
from drskit.formats.document import Document
from drskit.metrics.clause import ClauseMetric
from drskit.metrics.metric import Facts


class CounterMetric(ClauseMetric, frozen=True, kw_only=True):
    needs_only_content: ClassVar[bool] = True

    scores_ill_formed: bool = False
    """Whether the clauses of an ill-formed DRS are scored as they are."""

    def facts(self, document: Document, content: CheckedContent) -> Facts:
        """Counter names a concept by its synset before it drops the sense, so synonyms still match."""
        if "senses" in self.ignore and isinstance(content, CheckedDRS):
            clauses = map(_with_first_word, content.clauses, content.kinds)
            content = structs.replace(content, clauses=tuple(clauses))
        return super().facts(document, content)

    def salvage(self, document: Document) -> CheckedDRS | None:
        if not self.scores_ill_formed or not isinstance(document.content, DRS):
            return None
        clauses = [_with_legal_length(clause) for clause in document.content.clauses]
        return CheckedDRS(tuple(clauses), tuple(map(_kind_by_shape, clauses)), ())


def _with_first_word(clause: Clause, kind: Kind) -> Clause:
    return (clause[0], wordnet.first_word(concept_name(clause)), *clause[2:]) if kind is CONCEPT else clause


def _with_legal_length(clause: Clause) -> Clause:
    """A clause that is too short or too long becomes one that matches only its own copy."""
    box, *rest = clause
    return clause if len(clause) in (3, 4) else (box, " ".join(rest), box)


def _kind_by_shape(clause: Clause) -> Kind:
    if len(clause) == 3:
        return REFERENT if clause[1] == "REF" else TWO_BOX
    return CONCEPT if clause[2] in SENSES else PREDICATE
