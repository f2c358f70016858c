"""Whether a hypothesis follows from a premise: for one pair of documents, or for two corpora."""

from contextlib import closing
from typing import Unpack

from msgspec import Struct, structs

from drskit.core.errors import FileError, Finding, PairingError, RejectedError, SettingsError, excerpt
from drskit.core.execution import Execution, ExecutionOptions
from drskit.corpus.checking import read_and_check
from drskit.corpus.documents import to_formula
from drskit.corpus.inputs import DRS_FRAMEWORKS, common_encoding, open_together
from drskit.corpus.pairing import PairedPassages, Pairing
from drskit.corpus.passages import DocumentLike
from drskit.corpus.routes import as_formula
from drskit.corpus.selection import Selection
from drskit.corpus.sources import ProgressMeter, Source, require_one_stdin
from drskit.drs.operators import Release
from drskit.encodings.choices import Encoding
from drskit.formats.contract import Dialect, ReadOptions
from drskit.formats.document import Passage, locate
from drskit.logic.formulas import Formula
from drskit.logic.prover import DEFAULT_LIMIT, Verdict, decide, import_z3, require_provable_size

_MICROSECONDS_FOR_A_PAIR = 10_000


class Inference(Struct, frozen=True):
    """The verdict on one premise and its hypothesis.

    Attributes:
        document: The number of the premise, from 1.
        verdict: One of those that `verdict` gives, or ``rejected``.
        rejections: Why the premise or the hypothesis has no formula, if the verdict is ``rejected``.

    Example:
        >>> entails(["cat.n.01"], ["cat.n.01 Agent +1"])[0].rejections[0].code
        'dangling-index'
    """

    document: int
    verdict: Verdict
    rejections: tuple[Finding, ...] = ()


def verdict(premise: DocumentLike, hypothesis: DocumentLike, *, limit: int | None = DEFAULT_LIMIT) -> Verdict:
    """Decide whether one document follows from another. This needs z3, the ``prover`` extra.

    Args:
        premise: A DRS in any notation, as text or as an object.
        hypothesis: Another.
        limit: The work that the prover may spend on each of its questions, or None for no limit.

    Returns:
        ``entailment``, ``contradiction``, ``neutral``, ``inconsistent`` if the premise cannot be true,
        or ``unknown`` if the prover reached the limit.

    Raises:
        RejectedError: A document is ill-formed, or has no formula.

    Example:
        >>> verdict("poodle.n.01 bark.v.04 Agent -1", "dog.n.01 bark.v.04 Agent -1")
        'entailment'
    """
    _require_limit(limit)
    return decide(
        require_provable_size(to_formula(premise)), require_provable_size(to_formula(hypothesis)), limit
    )


def entails(
    premises: Source,
    hypotheses: Source,
    *,
    limit: int | None = DEFAULT_LIMIT,
    format: str | None = None,
    release: Release | None = None,
    layout: str | None = None,
    field: str | None = None,
    premise_field: str | None = None,
    **execution: Unpack[ExecutionOptions],
) -> list[Inference]:
    """Decide for each premise whether its hypothesis follows. This needs z3, the ``prover`` extra.

    Args:
        premises: A corpus of DRSs in any format, as for `read`.
        hypotheses: Another. Documents pair by position, or by their ids if those are no PMB ids.
        limit: The work that the prover may spend on each of its questions, or None for no limit.
        format: The format of both inputs, if their content is not to tell it.
        release: The PMB release of clauses, likewise.
        layout: The layout of the files, likewise.
        field: The column of a table that holds the hypotheses.
        premise_field: The column that holds the premises.
        **execution: `jobs`, `executor` and `progress`, as for `score`.

    Returns:
        An `Inference` for each premise, in order.

    Raises:
        FileError: An input cannot be read, or holds no DRSs.
        PairingError: The inputs have different numbers of documents, or a hypothesis has no premise.

    Example:
        >>> premises = ["NEGATION <1 dog.n.01", "dog.n.01"]
        >>> [one.verdict for one in entails(premises, ["poodle.n.01", "poodle.n.01"])]
        ['contradiction', 'neutral']
    """
    _require_limit(limit)
    require_one_stdin(premises, hypotheses)
    import_z3()
    running = Execution.from_keywords(execution)
    asked = ReadOptions(format=format, release=release, layout=layout, field=field)
    corpora = open_together(premises, [hypotheses], structs.replace(asked, field=premise_field), asked)
    for corpus in corpora:
        if (framework := corpus.dialect.framework) not in (None, *DRS_FRAMEWORKS):
            raise FileError(f"{corpus.name} holds no DRSs: its graphs are in {excerpt(framework or '')}")
    readers = [_Reader(corpus.dialect, common_encoding([corpus], None)) for corpus in corpora]
    judge = _Judge(readers[0], readers[1], limit)
    meter = ProgressMeter(corpora[0], running.progress)
    inferences = []
    with (
        closing(Pairing(corpora[0], corpora[1:], Selection(), same_texts=False)) as pairs,
        closing(running.map(judge.infer, pairs, lambda pair: _MICROSECONDS_FOR_A_PAIR)) as results,
    ):
        for inference in results:
            inferences.append(inference)
            meter.advance()
    if any(pairs.unpaired):
        raise PairingError(
            f"{pairs.unpaired[0]:,} hypotheses of {corpora[1].name} have an id that no premise has"
        )
    if not inferences:
        raise FileError(f"{corpora[0].name} holds no documents")
    return inferences


def _require_limit(limit: int | None) -> None:
    if limit is not None and limit < 1:
        raise SettingsError("the limit must be a positive number of steps, or none")


class _Reader(Struct, frozen=True):
    """Reads the formulas of one input."""

    dialect: Dialect
    encoding: Encoding | None

    def formula(self, passage: Passage) -> Formula | Finding:
        """The formula of a document, or why it has none."""
        checked = read_and_check(passage, self.dialect)
        if checked.content is None:
            return checked.errors[0]
        try:
            return require_provable_size(as_formula(checked.content, self.encoding, self.dialect.release))
        except RejectedError as error:
            return locate(error.findings[0], checked.document)


class _Judge(Struct, frozen=True):
    """What a worker needs to decide a pair."""

    premises: _Reader
    hypotheses: _Reader
    limit: int | None

    def infer(self, pair: PairedPassages) -> Inference:
        number, [counterpart] = pair.gold.number, pair.systems
        premise = self.premises.formula(pair.gold)
        hypothesis: Formula | Finding
        if counterpart is None:
            hypothesis = Finding("missing", "no hypothesis has the id of this premise", document=number)
        else:
            hypothesis = self.hypotheses.formula(counterpart)
        if isinstance(premise, Formula) and isinstance(hypothesis, Formula):
            return Inference(number, decide(premise, hypothesis, self.limit))
        return Inference(
            number, "rejected", tuple(one for one in (premise, hypothesis) if isinstance(one, Finding))
        )
