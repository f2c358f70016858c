"""The breakdowns of several systems, side by side."""

from collections.abc import Callable, Hashable, Iterable, Mapping
from itertools import combinations
from typing import TypeVar

from drskit.analysis.breakdown import Breakdown
from drskit.analysis.compare import short_names
from drskit.metrics.glosses import in_usual_order
from drskit.scoring.results import Counts

Key = TypeVar("Key", bound=Hashable)
Value = TypeVar("Value")

_NONE = Counts(0, 0, 0)


class Figures:
    """The tables of a report. Each maps the subject of a row to a list with a value for each system."""

    def __init__(self, breakdowns: list[Breakdown]) -> None:
        self.names = short_names([one.score.name for one in breakdowns])
        self.pairs = list(combinations(range(len(breakdowns)), 2))
        self.proven = all(one.score.proven == one.score.documents for one in breakdowns)
        self.length_unit = breakdowns[0].length_unit
        categories = _side_by_side([one.categories for one in breakdowns], _NONE)
        self.categories = {name: categories[name] for name in in_usual_order(categories)}
        self.conditional = _side_by_side([one.conditional for one in breakdowns], _NONE)
        self.lengths = list(zip(*(one.lengths for one in breakdowns), strict=True))
        labels = _side_by_side(map(_labels, breakdowns), _NONE)
        self.labels = _commonest_first(labels, lambda counts: counts[0].gold)
        confusions = [{c.mistake: c.count for c in one.confusions} for one in breakdowns]
        self.confusions = _commonest_first(_side_by_side(confusions, 0), sum)
        self.confusion_kinds = sorted({mistake.kind for mistake in self.confusions})
        reasons = [{r.code: len(r.documents) for r in one.rejections} for one in breakdowns]
        self.reasons = _commonest_first(_side_by_side(reasons, 0), sum)
        # For each reason, the example of the first system that has one.
        self.examples = {r.code: r.example for one in breakdowns[::-1] for r in one.rejections}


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
