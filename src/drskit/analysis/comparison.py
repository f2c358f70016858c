"""The result of comparing systems, with its JSON and its tables."""

import os
from collections import Counter
from itertools import combinations, islice
from statistics import fmean, stdev
from typing import Any

from msgspec import Struct, structs

from drskit.analysis.aspects import Aspects
from drskit.analysis.breakdown import Breakdown
from drskit.core.tables import Table, Tabular, percent
from drskit.scoring.results import Score


class SystemEstimate(Struct, frozen=True):
    """A score, with the 95% interval of its headline F.

    If the system was given as training `runs`, the score adds them up, and the interval is of their `mean`.
    """

    score: Score
    interval: tuple[float, float]
    runs: list[Score] = []

    @property
    def mean(self) -> float:
        return fmean(run.headline for run in self.runs or [self.score])

    @property
    def mean_upper(self) -> float:
        return fmean(run.headline_upper for run in self.runs or [self.score])

    @property
    def standard_deviation(self) -> float | None:
        """That of the sample of runs, if there are several."""
        return stdev(run.headline for run in self.runs) if len(self.runs) > 1 else None

    def to_dict(self) -> dict[str, Any]:
        fields = {"name": self.score.name, **self.score.to_dict(), "interval": self.interval}
        if self.runs:
            fields |= {
                "runs": len(self.runs),
                "mean": self.mean,
                "standard_deviation": self.standard_deviation,
            }
        return fields


class PairedTest(Struct, frozen=True):
    """The headline F of system `a` less that of `b`, with its 95% bootstrap interval.

    `p_value` is two-sided, and corrected for the number of pairs. Where some documents are
    unproven, the true difference lies within `bounds`, and the rest is of the best mappings found.
    """

    a: str
    b: str
    difference: float
    bounds: tuple[float, float]
    interval: tuple[float, float]
    p_value: float
    p_uncorrected: float

    @property
    def significant(self) -> bool:
        """Whether the difference is significant at the 5% level."""
        return self.p_value < 0.05

    @property
    def shown_p(self) -> str:
        """The p-value as tables show it."""
        return "< 0.0001" if self.p_value < 0.0001 else f"{self.p_value:.4f}"


class Comparison(Struct, Tabular, frozen=True):
    """What `compare` finds. Printing it gives the tables of ``drskit compare``.

    Attributes:
        systems: For each system, in the order given, its `score` and the 95% `interval` of its F.
        pairs: For each pair of systems `a` and `b`, the `difference` of their F, its `interval`,
            its `p_value`, and whether it is `significant`.
        resamples: How many times the documents were resampled.
        seed: The seed of that resampling.
        groups: With `by`, the comparison on each group of documents.
        analyses: For each system, or each of its runs, the `Breakdown` and the `Aspects` that were asked for.

    Example:
        >>> import drskit
        >>> result = drskit.compare("examples/gold.clf", "examples/system.clf", "examples/gold.clf")
        >>> [round(system.score.f1, 2) for system in result.systems]
        [0.82, 1.0]
    """

    systems: list[SystemEstimate]
    pairs: list[PairedTest]
    resamples: int
    seed: int
    groups: "dict[str, Comparison]" = {}
    analyses: list[list[Breakdown | Aspects]] = []

    @property
    def signature(self) -> str:
        """The signature of the scores, with the settings of the resampling added."""
        start, _, version = self.systems[0].score.signature.rpartition("|")
        return f"{start}|resamples:{self.resamples}|seed:{self.seed}|correction:holm|{version}"

    def to_dict(self) -> dict[str, Any]:
        """Return the object that ``drskit compare --json`` prints."""
        systems = [system.to_dict() for system in self.systems]
        pairs = [structs.asdict(pair) for pair in self.pairs]
        fields = {"signature": self.signature, "systems": systems, "pairs": pairs}
        analyses = iter(self.analyses)
        for system, estimate in zip(systems, self.systems, strict=True):
            outputs = [_to_dict(parts) for parts in islice(analyses, len(estimate.runs) or 1)]
            if outputs:
                system |= {"per_run": outputs} if estimate.runs else outputs[0]
        if not self.groups:
            return fields
        for index, system in enumerate(systems):
            system["groups"] = {tag: group.systems[index].to_dict() for tag, group in self.groups.items()}
        return fields | {"groups": {tag: group.to_dict() for tag, group in self.groups.items()}}

    def tables(self) -> list[Table]:
        """Return the tables of the systems and the pairs, and then those of each group and analysis."""
        names = short_names([system.score.name for system in self.systems])
        tables = [_table_of_systems(self.systems, names)]
        if self.pairs:
            tables.append(_table_of_pairs(self.pairs, names))
        for tag, group in self.groups.items():
            tables += [structs.replace(table, title=f"Group {tag}") for table in group.tables()]
        outputs = short_names([parts[0].score.name for parts in self.analyses]) if self.analyses else []
        for name, parts in zip(outputs, self.analyses, strict=True):
            for part in parts:
                tables += [structs.replace(table, title=f"{name}: {table.title}") for table in part.tables()]
        return tables


def _to_dict(parts: list[Breakdown | Aspects]) -> dict[str, Any]:
    """The JSON object of one output's score, with its analyses."""
    return {"name": parts[0].score.name} | {
        key: value for part in parts for key, value in part.to_dict().items()
    }


# Tables


def _table_of_systems(systems: list[SystemEstimate], names: list[str]) -> Table:
    average = "macro" if systems[0].score.macro_headline else "micro"
    lost = "rejected or missing" if any(system.score.missing for system in systems) else "rejected"
    rows = []
    for name, system in zip(names, systems, strict=True):
        score = system.score
        f = percent(system.mean, system.mean_upper)
        proven = f"{score.proven}/{score.documents}"
        rows.append([name, f, _range(system.interval), str(score.rejected + score.missing), proven])
    header = ["system", f"{average} F", "95% interval", lost, "proven"]
    if any(system.runs for system in systems):
        header += ["runs", "deviation"]
        for row, system in zip(rows, systems, strict=True):
            deviation = system.standard_deviation
            row += [str(len(system.runs) or 1), "-" if deviation is None else percent(deviation)]
    return Table(header, rows)


def _table_of_pairs(pairs: list[PairedTest], names: list[str]) -> Table:
    rows = []
    for (a, b), pair in zip(combinations(names, 2), pairs, strict=True):
        verdict = "yes" if pair.significant else "no"
        rows.append([a, b, percent(*pair.bounds), _range(pair.interval), pair.shown_p, verdict])
    return Table(["a", "b", "a - b", "95% interval", "p", "p < 0.05"], rows, labels=2)


def _range(interval: tuple[float, float]) -> str:
    low, high = interval
    return f"{percent(low)} to {percent(high)}"


def short_names(names: list[str]) -> list[str]:
    """The systems' names without the folder that they share, and numbered where they are equal."""
    folders = [names[0][: end + 1] for end, character in enumerate(names[0]) if character == os.sep]
    shared = [folder for folder in folders if all(name.startswith(folder) for name in names)]
    longest = max(shared, key=len, default="")
    short = [name.removeprefix(longest) or name for name in names]
    times = Counter(short)
    return [name if times[name] == 1 else f"{name} ({number})" for number, name in enumerate(short, 1)]
