"""The breakdowns of several systems, side by side."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Mapping
from itertools import combinations, count, islice
from typing import TypeVar

from drskit.analysis.aspects import Aspects
from drskit.analysis.breakdown import Breakdown
from drskit.analysis.comparison import Comparison, short_names
from drskit.metrics.glosses import in_usual_order
from drskit.scoring.results import Counts, Score

Key = TypeVar("Key", bound=Hashable)
Value = TypeVar("Value")

_NONE = Counts(0, 0, 0)


class Figures:
    """The tables of a report. Each maps the subject of a row to a list with a value for each *output*.

    A system has one output, or one for each of its training runs.
    """

    def __init__(self, comparison: Comparison, breakdowns: list[Breakdown], aspects: list[Aspects]) -> None:
        self.systems = short_names([system.score.name for system in comparison.systems])
        self.pairs = list(combinations(range(len(self.systems)), 2))
        self.outputs = short_names([one.score.name for one in breakdowns])
        numbers = count()
        self.outputs_of = [list(islice(numbers, len(system.runs) or 1)) for system in comparison.systems]
        self.scores = [one.score for one in breakdowns]
        self.repaired = [sum(bool(pair.repairs) for pair in score.per_document) for score in self.scores]
        self.notes = list(dict.fromkeys(note for score in self.scores for note in score.notes))
        self.aspects = {
            level: _side_by_side([one.levels[level] for one in aspects], None)
            for level in (aspects[0].levels if aspects else ())
        }
        self.proven = all(one.score.proven == one.score.documents for one in breakdowns)
        self.length_unit = breakdowns[0].length_unit
        categories = _side_by_side([one.categories for one in breakdowns], _NONE)
        self.categories = {name: categories[name] for name in in_usual_order(categories)}
        self.conditional = _side_by_side([one.conditional for one in breakdowns], _NONE)
        self.lengths = list(zip(*(one.lengths for one in breakdowns), strict=True))
        labels = _side_by_side(map(_labels, breakdowns), _NONE)
        self.labels = _commonest_first(labels, lambda counts: counts[0].gold)
        confusions = [{c.mistake: (c.count, len(c.documents)) for c in one.confusions} for one in breakdowns]
        self.confusions = _commonest_first(_side_by_side(confusions, (0, 0)), _total_times)
        self.confusion_kinds = sorted({mistake.kind for mistake in self.confusions})
        reasons = [{r.code: len(r.documents) for r in one.rejections} for one in breakdowns]
        self.reasons = _commonest_first(_side_by_side(reasons, 0), sum)
        self.repairs = _commonest_first(_side_by_side(map(_repairs, self.scores), (0, 0)), _total_times)
        # For each reason, the example of the first system that has one.
        self.examples = {r.code: r.example for one in breakdowns[::-1] for r in one.rejections}


def _repairs(score: Score) -> dict[str, tuple[int, int]]:
    """How many times each repair was made, and in how many documents."""
    documents = Counter(repair for pair in score.per_document for repair in set(pair.repairs))
    return {repair: (times, documents[repair]) for repair, times in score.repairs.items()}


def _total_times(counts: list[tuple[int, int]]) -> int:
    return sum(times for times, _ in counts)


def _labels(breakdown: Breakdown) -> dict[tuple[str, str], Counts]:
    """The counts of each label, by its category and its name."""
    categories = breakdown.categories.items()
    return {(name, label): part for name, category in categories for label, part in category.labels.items()}


def _side_by_side(columns: Iterable[Mapping[Key, Value]], absent: Value) -> dict[Key, list[Value]]:
    """Join the columns of several systems in one table, with `absent` where a system lacks a row."""
    columns = list(columns)
    return {key: [column.get(key, absent) for column in columns] for column in columns for key in column}


def _commonest_first(rows: dict[Key, Value], size: Callable[[Value], int]) -> dict[Key, Value]:
    return dict(sorted(rows.items(), key=lambda row: -size(row[1])))
