"""Finding the documents that hold a few clauses, whatever their variables are called.

The pattern and each document become facts, as in the clause metric. A document holds the pattern if the
matcher can match every fact of the pattern.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import closing
from typing import TYPE_CHECKING

from msgspec import Struct, structs

from drskit.boxes.model import Part, Referent, Relation
from drskit.core.errors import FileError, Finding, RejectedError, SettingsError, excerpt, require_choice
from drskit.core.execution import Execution, Progress
from drskit.corpus.checking import CheckedContent, read_and_check
from drskit.corpus.counterparts import Identities
from drskit.corpus.inputs import DRS_FRAMEWORKS, common_encoding, open_corpus
from drskit.corpus.passages import identify
from drskit.corpus.routes import as_drs, as_sbn
from drskit.corpus.selection import unique_names
from drskit.corpus.sources import Corpus, ProgressMeter, Source, reading_cost
from drskit.drs.clauses import (
    CONCEPT,
    DRS,
    PREDICATE,
    PROPOSITION,
    REFERENT,
    SENSES,
    TWO_BOX,
    CheckedDRS,
    Clause,
    Kind,
)
from drskit.drs.operators import RELATIONS, OwnVocabulary, Release, operators_of
from drskit.drs.rules import check_drs
from drskit.encodings.choices import Encoding, find_encoding
from drskit.formats.contract import Dialect, ReadOptions
from drskit.formats.document import Passage, locate
from drskit.graphs.graph import Graph
from drskit.matching import DEFAULT_LIMIT, Fact, FactSet, match
from drskit.metrics.clause import IGNORABLE, SYMMETRIC, clause_facts
from drskit.sbn import vocabulary
from drskit.sbn.items import CheckedSBN

if TYPE_CHECKING:
    from concurrent.futures import Executor


class Hit(Struct, frozen=True):
    """A document that holds a pattern.

    Attributes:
        document: Its number in its file, from 1.
        id: Its id or else its PMB id, if it has one.
        sentence: The text that it represents, if the file gives it.
        name: What selects it, and no other document, in the `only` of `score`. This is its id or number,
            unless another document answers to that too.

    Example:
        >>> hit = find("a CONDITION b", "examples/gold.clf").hits[0]
        >>> hit.document, hit.sentence
        (4, 'If a gardener finds a snail , she removes it .')
    """

    document: int
    id: str | None
    sentence: str | None
    name: str = ""

    def __str__(self) -> str:
        return self.name


class Search(Struct, frozen=True):
    """What `find` found. Iterating gives the hits, so it can be passed as the `only` of `score`.

    Attributes:
        hits: The documents that hold the pattern, in the order of the source.
        documents: The number of documents in the source.
        rejections: The decisive finding of each document that could not be searched.
        undecided: A warning for each document in which the search reached its limit. It is no hit.

    Example:
        >>> search = find("a NEGATION b", ["NEGATION <1 cat.n.01", "cat.n.01", "cat.n"])
        >>> len(search), search.documents, search.rejections[0].document
        (1, 3, 3)
    """

    hits: list[Hit]
    documents: int
    rejections: list[Finding]
    undecided: list[Finding]

    def __iter__(self) -> Iterator[Hit]:
        return iter(self.hits)

    def __len__(self) -> int:
        return len(self.hits)


def find(
    pattern: str,
    source: Source,
    *,
    ignore: str | Iterable[str] = (),
    encoding: str | Encoding | None = None,
    limit: int | None = DEFAULT_LIMIT,
    format: str | None = None,
    release: Release | None = None,
    layout: str | None = None,
    field: str | None = None,
    jobs: int = 1,
    executor: "Executor | None" = None,
    progress: Progress | None = None,
) -> Search:
    """Find the documents that hold all clauses of a pattern, under a one-to-one renaming of its variables.

    Args:
        pattern: Clauses, parted by ``;`` or line breaks. They need not make a well-formed DRS.
        source: The documents, as for `read`: clausal form, SBN, or graphs of either.
        ignore: Any of ``senses``, ``roles`` and ``concepts``, to take all of these as equal.
        encoding: The encoding of graphs of DRSs. By default the graphs show it.
        limit: The steps after which the search of one document gives up, or None for no limit.
        format: The format of the source, as for `read`.
        release: The PMB release of the source, as for `read`.
        layout: The layout of the source, as for `read`.
        field: The column that holds the documents, as for `read`.
        jobs: The number of processes, or 0 for one per core.
        executor: A `concurrent.futures.Executor` to use in place of those processes.
        progress: Called with the number of documents done, and their likely total or None.

    Returns:
        A `Search`, with the hits and with the documents that could not be searched.

    Raises:
        FileError: The source cannot be read, or holds no DRSs.
        PairingError: The graphs are not in the `encoding`.
        SettingsError: A clause of the pattern is malformed, or an option has an unknown value.

    Example:
        >>> [hit.document for hit in find("a CONDITION b; b CONSEQUENCE c", "examples/gold.clf")]
        [4, 6]
    """
    ignored = (ignore,) if isinstance(ignore, str) else tuple(ignore)
    for what in ignored:
        require_choice("thing to ignore", what, IGNORABLE)
    if limit is not None and limit < 1:
        raise SettingsError("the limit must be a positive number of steps, or none")
    wanted = _without_mirror_images(_facts(_read_pattern(pattern), ignored))
    corpus = open_corpus(source, ReadOptions(format=format, release=release, layout=layout, field=field))
    if (framework := corpus.dialect.framework) not in (None, *DRS_FRAMEWORKS):
        raise FileError(f"{corpus.name} holds no DRSs: its graphs are in {excerpt(framework or '')}")
    searcher = _Searcher(
        pattern=FactSet(wanted, SYMMETRIC),
        labels=Counter(fact[0] for fact in wanted),
        ignore=ignored,
        dialect=corpus.dialect,
        encoding=common_encoding([corpus], find_encoding(encoding) if encoding else None),
        limit=limit,
    )
    return _search_all(corpus, searcher, Execution(jobs, executor, progress))


# The pattern

_CLAUSE = r'(?:"[^"\n]*"?|[^";\n])+'  # A semicolon between quotes is text.
_FIELD = r'(?:"[^"]*"?|[^"\s])+'

_SBN_LABELS = OwnVocabulary(
    (
        (" ".join(vocabulary.ROLES | vocabulary.COMPARISONS), "tt", False),
        (" ".join(vocabulary.CONNECTORS), "b", False),
    )
)
_FAULTS_OF_ONE_CLAUSE = "too-few-fields too-many-fields unknown-operator wrong-arity bad-quotes type-clash"


def _read_pattern(pattern: str) -> CheckedDRS:
    """The clauses of a pattern. Each must be well-formed, but together they need not be."""
    texts = re.findall(_CLAUSE, unicodedata.normalize("NFC", pattern))
    clauses = tuple(tuple(re.findall(_FIELD, text)) for text in texts if text.strip())
    if not clauses:
        raise SettingsError("the pattern is empty; give clauses, as in 'a CONDITION b; b NEGATION c'")
    kinds = tuple(map(_checked_kind, clauses))
    _require_one_type_for_each_variable(clauses, kinds)
    return CheckedDRS(clauses, kinds, tops=())


def _checked_kind(clause: Clause) -> Kind:
    """What a clause of the pattern says. Raises SettingsError if it is malformed."""
    release = _vocabulary_for(clause)
    _, findings = check_drs(DRS((clause,)), release)
    if findings and findings[0].code in _FAULTS_OF_ONE_CLAUSE.split():
        raise SettingsError(f"in the pattern, {findings[0].message}")
    return CONCEPT if len(clause) == 4 and clause[2] in SENSES else operators_of(release)[clause[1]].kind


def _vocabulary_for(clause: Clause) -> Release:
    """A pattern may use the operators of every release, and the labels that only SBN has."""
    name = clause[1] if len(clause) > 1 else ""
    relates_segments = name in RELATIONS and len(clause) == 4 and name in operators_of("2.2")
    if name == "DRS" or relates_segments:
        return "2.2"
    return _SBN_LABELS if name in vocabulary.LABELS and name not in operators_of("4.0") else "4.0"


def _require_one_type_for_each_variable(clauses: tuple[Clause, ...], kinds: tuple[Kind, ...]) -> None:
    is_box: dict[str, bool] = {}
    for clause, kind in zip(clauses, kinds, strict=True):
        types = "b" + (
            "ct" if kind is CONCEPT else operators_of(_vocabulary_for(clause))[clause[1]].arguments
        )
        for field, letter in zip((clause[0], *clause[2:]), types, strict=True):
            if is_box.setdefault(field, letter == "b") != (letter == "b"):
                raise SettingsError(
                    f"in the pattern, {excerpt(' '.join(clause))}: {excerpt(field)} is both a box and "
                    "a referent; rename one of them"
                )


def _without_mirror_images(facts: list[Fact]) -> list[Fact]:
    """``b EQU x y`` and ``b EQU y x`` ask for the same clause, so one of them is enough."""
    return list(dict.fromkeys((*f[:2], *sorted(f[2:])) if f[0] in SYMMETRIC else f for f in facts))


# Facts


def _facts(drs: CheckedDRS, ignore: tuple[str, ...]) -> list[Fact]:
    """The facts of the clause metric, but with every REF, and with one spelling for each constant."""
    clauses = [
        (clause[0], clause[1], _plain(clause[2]), _plain(clause[3]))
        if len(clause) == 4 and (clause[3][0] == '"' or (kind is PREDICATE and clause[2][0] == '"'))
        else clause
        for clause, kind in zip(drs.clauses, drs.kinds, strict=True)
    ]
    facts, _ = clause_facts(CheckedDRS(tuple(clauses), drs.kinds, drs.tops), ignore, keep_refs=True)
    return facts.facts


def _plain(term: str) -> str:
    """Clausal form has ``"new~york"`` and ``"06"`` where SBN has ``"New York"`` and ``6``."""
    if term[0] != '"':
        return term
    if len(term) == 4 and term[1] == "0" and term[2].isdigit():
        return f'"{term[2]}"'
    return term.casefold().replace("~", " ")


def _as_written(sbn: CheckedSBN) -> CheckedDRS:
    """An SBN's own boxes as clauses. Translating it would respell some labels, and move some concepts."""
    clauses, kinds = zip(*map(_as_clause, sbn.boxes().parts), strict=True)
    return CheckedDRS(clauses, kinds, tops=())


def _as_clause(part: Part) -> tuple[Clause, Kind]:
    if isinstance(part, Referent):
        return (part.box, "REF", part.name), REFERENT
    if isinstance(part, Relation):
        clause = (part.box, part.name, *part.terms, *part.targets)
        if part.referent is None:
            return clause, TWO_BOX
        return clause, PROPOSITION if part.name == "Proposition" else PREDICATE
    if part.is_concept:
        lemma, part_of_speech, digits = part.name.rsplit(".", 2)
        return (part.box, lemma, f'"{part_of_speech}.{digits.lstrip("0").zfill(2)}"', *part.terms), CONCEPT
    # In PMB 4 a Proposition leads to a concept's index, but it is no more a role than in clauses.
    return (part.box, part.name, *part.terms), PROPOSITION if part.name == "Proposition" else PREDICATE


# The search


class _Searcher(Struct, frozen=True, kw_only=True):
    """What a worker needs to search documents. `labels` counts the pattern's facts by their keys."""

    pattern: FactSet
    labels: Counter[object]
    ignore: tuple[str, ...]
    dialect: Dialect
    encoding: Encoding | None
    limit: int | None

    def search(self, passage: Passage) -> Hit | Finding | None:
        """A hit, or a finding if the document is rejected or undecided, or None if it lacks the pattern."""
        checked = read_and_check(passage, self.dialect)
        document, content = checked.document, checked.content
        if content is None:
            return checked.errors[0]
        if isinstance(content, Graph) and content.framework not in DRS_FRAMEWORKS:
            return None
        try:
            holds = self._holds(_facts(self._clauses(content), self.ignore))
        except RejectedError as error:
            return locate(error.findings[0], document)
        if holds is None:
            message = "the search reached its limit, so the document may or may not hold the pattern"
            return locate(Finding("undecided", message, severity="warning"), document)
        return Hit(document.number, document.id or document.pmb_id, document.sentence) if holds else None

    def _clauses(self, content: CheckedContent) -> CheckedDRS:
        if isinstance(content, CheckedSBN) or (isinstance(content, Graph) and content.framework == "sbn"):
            return _as_written(as_sbn(content, None))
        return as_drs(content, self.encoding, self.dialect.release)

    def _holds(self, facts: list[Fact]) -> bool | None:
        """Whether the facts hold the pattern, or None if the limit leaves that open."""
        labels, size = self.labels, len(self.pattern)
        candidates = [fact for fact in facts if fact[0] in labels]
        if len(candidates) < size or not labels <= Counter([fact[0] for fact in candidates]):
            return False
        found = match(self.pattern, FactSet(candidates, SYMMETRIC), self.limit)
        if found.upper_bound < size:
            return False
        return True if found.matched == size else None


def _search_all(corpus: Corpus, searcher: _Searcher, execution: Execution) -> Search:
    meter = ProgressMeter(corpus, execution.progress)
    identities = Identities(corpus.name)
    hits: dict[int, Hit] = {}  # by position
    findings: list[Finding] = []
    with closing(execution.map(searcher.search, _recording(corpus, identities), reading_cost)) as outcomes:
        for position, outcome in enumerate(outcomes):
            meter.advance()
            if isinstance(outcome, Hit):
                hits[position] = outcome
            elif outcome is not None:
                findings.append(outcome)
    if not identities:
        raise FileError(f"{corpus.name} holds no documents")
    names = unique_names(identities, {position: hit.id for position, hit in hits.items()})
    return Search(
        hits=[structs.replace(hit, name=names[position]) for position, hit in hits.items()],
        documents=len(identities),
        rejections=[finding for finding in findings if finding.severity == "error"],
        undecided=[finding for finding in findings if finding.severity == "warning"],
    )


def _recording(corpus: Corpus, identities: Identities) -> Iterator[Passage]:
    """The passages. The ids of all are kept, since a hit may share its id with any other document."""
    for passage in corpus.passages:
        identities.add(passage, identify(passage, corpus.dialect.format))
        yield passage
