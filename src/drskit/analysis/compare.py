"""Whether one system really beats another: bootstrap intervals and paired permutation tests.

Both resample the counts of the documents, so nothing is matched again. The modules that need NumPy are
imported late: it is slow to load, and starts threads, which must not happen before workers are forked.
"""

import glob
import os
from collections.abc import Sequence
from itertools import combinations, islice
from typing import Any, Unpack

from msgspec import Struct, structs

from drskit.analysis.aspects import AspectTotals
from drskit.analysis.breakdown import Totals
from drskit.analysis.comparison import Comparison, PairedTest, SystemEstimate
from drskit.analysis.groups import Grouping
from drskit.core.errors import FileError, PairingError, SettingsError
from drskit.corpus.output import Output
from drskit.corpus.sources import Source, is_path
from drskit.scoring.counting import score_of_pairs
from drskit.scoring.evaluation import Inspection, all_of, evaluate, one_for_each_system, open_inputs
from drskit.scoring.results import Score
from drskit.scoring.settings import ScoringOptions, split_options

MAX_RESAMPLES = 10_000_000


def compare(
    gold: Source,
    *systems: Source,
    by: Source | None = None,
    breakdown: bool = False,
    aspects: bool = False,
    resamples: int = 10_000,
    seed: int = 0,
    per_document: Output | None = None,
    **options: Unpack[ScoringOptions],
) -> Comparison:
    """Score systems against the same gold documents, and test each pair of them.

    Args:
        gold: The correct documents, as for `score`.
        *systems: The output of each system. A path with a ``*`` stands for the files of its training runs.
        by: Also compare the systems on each group of documents, as for `score_by`.
        breakdown: Also give the `Breakdown` of each output.
        aspects: Also give the `Aspects` of each output.
        resamples: How many times to resample the documents, for the intervals and for the tests.
        seed: The same seed gives the same figures.
        per_document: A file that gets a JSON line for each document of each system.
        **options: The fields of `Settings`, and `jobs`, `executor` and `progress`, as for `score`.

    Returns:
        The score of each system with its interval, and a test for each pair.

    Raises:
        DrskitError: As `score` does.

    Example:
        >>> import drskit
        >>> result = drskit.compare("examples/gold.clf", "examples/system.clf", "examples/gold.clf")
        >>> round(result.pairs[0].difference, 2), result.pairs[0].significant
        (-0.18, True)
    """
    require_resampling(systems, resamples, seed)
    settings, execution = split_options(options)
    entrants = Entrants(systems)
    inputs = open_inputs(gold, entrants.sources, settings)
    grouping = None if by is None else Grouping(by, inputs)
    kinds: list[list[Totals] | list[AspectTotals]] = []
    if breakdown:
        kinds.append([Totals(keep_documents=False) for _ in inputs.systems])
    if aspects:
        kinds.append([AspectTotals(inputs) for _ in inputs.systems])
    inspections: list[Inspection[Any]] = [grouping.inspection()] if grouping else []
    for kind in kinds:
        of_systems: list[Inspection[Any]] = [totals.inspection() for totals in kind]
        inspections.append(one_for_each_system(of_systems))
    [scores] = evaluate(inputs, execution, inspection=all_of(inspections), per_document=per_document)
    analyses = [[kind[index].result(score) for kind in kinds] for index, score in enumerate(scores) if kinds]
    return structs.replace(entrants.compare(scores, grouping, resamples, seed), analyses=analyses)


class Entrants:
    """The systems of a comparison. Its `sources` are all that must be scored: one for each run."""

    def __init__(self, systems: Sequence[Source]) -> None:
        self._systems = [(system, _files_of_runs(system)) for system in systems]
        self.sources: list[Source] = []
        for system, runs in self._systems:
            self.sources += runs if runs else [system]

    def compare(
        self, scores: list[Score], grouping: Grouping | None, resamples: int, seed: int
    ) -> Comparison:
        """Compare the systems by the scores of the `sources`, as a whole and on each group."""

        def compared(scores: list[Score]) -> Comparison:
            rest = iter(scores)
            systems = [
                _of_runs(list(islice(rest, len(runs))), str(system)) if runs else _System(next(rest))
                for system, runs in self._systems
            ]
            return _compare(systems, resamples, seed)

        groups = [grouping.result(score).groups for score in scores] if grouping else [{}]
        by_tag = {tag: compared([of_score[tag] for of_score in groups]) for tag in groups[0]}
        return structs.replace(compared(scores), groups=by_tag)


def _files_of_runs(system: Source) -> list[str]:
    """The files that a path with a * stands for. There are none for any other source."""
    if not is_path(system) or "*" not in str(system) or os.path.exists(system):  # noqa: PTH110
        return []
    # Only * is special, since the names of runs often hold brackets.
    pattern = "*".join(map(glob.escape, str(system).split("*")))
    files = sorted(glob.glob(pattern))  # noqa: PTH207 - Path.glob takes no absolute pattern
    if not files:
        raise FileError(f"no file matches {system}")
    return files


def compare_scores(
    scores: Sequence[Score | Sequence[Score]], resamples: int = 10_000, seed: int = 0
) -> Comparison:
    """Compare scores that are already computed, without matching anything again.

    Args:
        scores: Results of `score` on the same gold documents and with the same settings. A list of
            them stands for the training runs of one system.
        resamples: How many times to resample the documents, for the intervals and for the tests.
        seed: The same seed gives the same figures.

    Returns:
        The same as `compare`.

    Raises:
        SettingsError: The scores have different signatures, or did not keep their documents.
        PairingError: The scores are of different gold documents.

    Example:
        >>> import drskit
        >>> score = drskit.score("examples/gold.clf", "examples/system.clf")
        >>> drskit.compare_scores([score, score]).pairs[0].p_value
        1.0
    """
    require_resampling(scores, resamples, seed)
    if not all(scores):
        raise SettingsError("a system needs at least one run")
    systems = [_System(one) if isinstance(one, Score) else _of_runs(list(one), one[0].name) for one in scores]
    return _compare(systems, resamples, seed)


class _System(Struct, frozen=True):
    score: Score
    runs: list[Score] = []


def _of_runs(runs: list[Score], name: str) -> _System:
    total = score_of_pairs([pair for run in runs for pair in run.per_document], like=runs[0])
    return _System(structs.replace(total, name=name, unpaired=sum(run.unpaired for run in runs)), runs)


def _compare(systems: list[_System], resamples: int, seed: int) -> Comparison:
    """Single outputs are resampled by document. Where there are several runs, those vary too."""
    from drskit.analysis import resampling
    from drskit.analysis.runs import contributions, errors_of_mean

    runs = [system.runs or [system.score] for system in systems]
    _require_comparable([run for some in runs for run in some])
    terms = [[resampling.terms_of_f(run) for run in some] for some in runs]
    samples = resampling.bootstrap([some[0] for some in terms], resamples, seed)
    estimates = []
    for system, some, sample in zip(systems, terms, samples, strict=True):
        if len(some) > 1:
            table = contributions(some)
            sample = (table.mean() + errors_of_mean(table, None, resamples, seed)).clip(0, 1)
        estimates.append(SystemEstimate(system.score, resampling.central_interval(sample), system.runs))

    tests = []
    for a, b in combinations(range(len(systems)), 2):
        first, second = estimates[a], estimates[b]
        difference = first.mean - second.mean
        if len(terms[a]) == len(terms[b]) == 1:
            interval = resampling.central_interval(samples[a] - samples[b])
            p_value = resampling.permutation_test(terms[a][0], terms[b][0], resamples, seed)
        else:
            errors = errors_of_mean(contributions(terms[a]), contributions(terms[b]), resamples, seed)
            interval = resampling.central_interval(difference + errors)
            p_value = (int((abs(errors) >= abs(difference) - resampling.ROUNDING).sum()) + 1) / (
                resamples + 1
            )
        bounds = first.mean - second.mean_upper, first.mean_upper - second.mean
        tests.append(
            PairedTest(first.score.name, second.score.name, difference, bounds, interval, p_value, p_value)
        )
    corrected = resampling.holm([test.p_uncorrected for test in tests])
    tests = [structs.replace(test, p_value=p_value) for test, p_value in zip(tests, corrected, strict=True)]
    return Comparison(estimates, tests, resamples, seed)


def require_resampling(systems: Sequence[object], resamples: int, seed: int) -> None:
    """Raise SettingsError if there is nothing to compare, or the resampling cannot be done."""
    if not systems or not 1 <= resamples <= MAX_RESAMPLES or seed < 0:
        raise SettingsError(
            f"a comparison needs systems, 1 to {MAX_RESAMPLES:,} resamples, and a seed from 0"
        )


def _require_comparable(scores: Sequence[Score]) -> None:
    first = scores[0]
    for score in scores:
        if len(score.per_document) != score.documents:
            raise SettingsError("a comparison needs scores that kept their documents")
        if score.signature != first.signature:
            raise SettingsError(
                f"the scores have different settings: {first.signature} and {score.signature}"
            )
        if _gold_sizes(score) != _gold_sizes(first):
            raise PairingError(f"{score.name} and {first.name} are not scored on the same gold documents")


def _gold_sizes(score: Score) -> list[tuple[int, int]]:
    return [(pair.document, pair.gold) for pair in score.per_document]
