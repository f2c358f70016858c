"""Scores for groups of documents: by the tags of a file, or by the number of boxes in gold."""

import os
from collections import defaultdict
from typing import Any, Unpack

from msgspec import Struct

from drskit.core.errors import PairingError, RejectedError, SettingsError, excerpt, option
from drskit.core.tables import Table, Tabular
from drskit.corpus.counterparts import is_number, without_leading_zeros
from drskit.corpus.documents import boxes_of
from drskit.corpus.selection import name_on_line
from drskit.corpus.sources import Source, lines_of, require_one_stdin
from drskit.scoring.counting import MatchedPair, score_of_pairs
from drskit.scoring.evaluation import Inspection, OpenInputs, evaluate, open_inputs
from drskit.scoring.results import DocumentScore, Score, table_of_scores
from drskit.scoring.settings import ScoringOptions, split_options


class Groups(Struct, Tabular, frozen=True):
    """What `score_by` finds.

    Attributes:
        score: The score of all documents.
        groups: The score of each group. A document with several tags is in several.

    Example:
        >>> list(score_by(["cat.n.01", "NEGATION <1 rain.v.01"], ["cat.n.01", ""], "boxes").groups)
        ['1', '2']
    """

    score: Score
    groups: dict[str, Score]

    @property
    def signature(self) -> str:
        """That of the score."""
        return self.score.signature

    def to_dict(self) -> dict[str, Any]:
        """Return the score's JSON object, with that of each group under the key ``groups``."""
        return self.score.to_dict() | {"groups": {tag: one.to_dict() for tag, one in self.groups.items()}}

    def tables(self) -> list[Table]:
        """Return one table, with a row for each group."""
        return [table_of_scores("group", self.groups, "Groups")]


def score_by(gold: Source, system: Source, by: Source, **options: Unpack[ScoringOptions]) -> Groups:
    """Score a system on each group of documents.

    Args:
        gold: The correct documents, as for `score`.
        system: The parser's output.
        by: ``"boxes"``, for the number of boxes in gold. Or a file or a list with a line for each document:
            an id, a tab and tags parted by spaces, or the tags alone.
        **options: Those of `score`.

    Returns:
        The `Groups`, with the score of the whole.

    Raises:
        DrskitError: As for `score`. Also, the lines of `by` do not fit the gold documents.

    Example:
        >>> result = score_by(["cat.n.01", "dog.n.01"], ["cat.n.01", "cat.n"], ["easy pet", "pet"])
        >>> result.groups["easy"].macro_f1, result.groups["pet"].macro_f1
        (1.0, 0.5)
    """
    settings, execution = split_options(options)
    inputs = open_inputs(gold, [system], settings)
    grouping = Grouping(by, inputs)
    [[score]] = evaluate(inputs, execution, inspection=grouping.inspection())
    return grouping.result(score)


class Grouping:
    """Learns the tags of each document while it is scored, and then splits any score of those documents."""

    def __init__(self, by: Source, inputs: OpenInputs) -> None:
        self._lines = None
        if isinstance(by, str) and by == "boxes":
            if inputs.gold.dialect.framework not in (None, "drg", "sbn"):
                raise SettingsError(f"the graphs of {inputs.gold.name} have no boxes to group them by")
        else:
            require_one_stdin(*inputs.sources, by)
            inputs.sources.append(by)
            self._lines = list(lines_of(by))
        self._name = os.fspath(by) if isinstance(by, str | os.PathLike) else option("by")
        settings = inputs.settings
        self._scores_all_gold = not (settings.only or settings.framework or settings.skip_rejected_gold)
        self._found: list[list[str]] = []  # for each document, its names, or else its number of boxes
        self._numbers: list[int] = []

    def inspection(self) -> Inspection[list[str]]:
        return Inspection(examine=_count_boxes if self._lines is None else _names, collect=self._add)

    def _add(self, metric: int, system: int, pair: DocumentScore, found: list[str]) -> None:
        if not system:
            self._found.append(found)
            self._numbers.append(pair.document)

    def result(self, score: Score) -> Groups:
        """The groups of a score that kept its documents, in the order of their tags."""
        pairs = defaultdict(list)
        for pair, tags in zip(score.per_document, self._tags(score), strict=True):
            for tag in dict.fromkeys(tags):
                pairs[tag].append(pair)
        order = sorted(pairs, key=lambda tag: (not is_number(tag), len(tag) * is_number(tag), tag))
        return Groups(score, {tag: score_of_pairs(pairs[tag], like=score) for tag in order})

    def _tags(self, score: Score) -> list[list[str]]:
        if self._lines is None:
            return self._found
        if any("\t" in line.rstrip() for line in self._lines):
            return self._tags_by_id(self._lines, score)
        lines, last = self._lines, max(self._numbers)
        filled = max((number for number, line in enumerate(lines, 1) if line.strip()), default=0)
        if len(lines) < last or (self._scores_all_gold and filled > last):
            raise PairingError(f"{self._name} has {filled:,} lines of tags, but gold has {last:,} documents")
        return [lines[number - 1].split() for number in self._numbers]

    def _tags_by_id(self, lines: list[str], score: Score) -> list[list[str]]:
        tags: defaultdict[str, list[str]] = defaultdict(list)
        for line in filter(str.strip, lines):
            name, _, rest = line.partition("\t")
            tags[without_leading_zeros(name_on_line(name))] += rest.split()
        known = [next((name for name in names if name in tags), None) for names in self._found]
        unknown = [names[0] for names, name in zip(self._found, known, strict=True) if name is None]
        if len(unknown) == len(known):
            raise PairingError(f"{self._name} has none of the ids of gold, such as {excerpt(unknown[0])}")
        if unknown:
            note = f"{self._name} has no line for {len(unknown):,} documents: {excerpt(', '.join(unknown))}"
            score.notes.append(note)
        return [[] if name is None else tags[name] for name in known]


def _names(pair: MatchedPair) -> list[str]:
    """What a line may call the gold document. A number stands for an id, where ids are numbers."""
    document = pair.gold.document
    number = None if document.id and is_number(document.id) else str(document.number)
    return [without_leading_zeros(name) for name in (document.pmb_id, document.id, number) if name]


def _count_boxes(pair: MatchedPair) -> list[str]:
    try:
        return [str(len(boxes_of(pair.gold.document).boxes))]
    except RejectedError:
        return ["ill-formed"]
