# cython: language_level=3
"""Running totals, so that a corpus of any size is scored in the same memory."""

import cython

from drskit.errors import Finding, excerpt
from drskit.scoring.results import Counts, DocumentScore, Score


class Tally:
    def __init__(self, kinds: tuple[str, ...], keep_documents: bool) -> None:
        self.documents = 0
        self.gold_rejections: list[Finding] = []
        self._kinds = kinds
        self._keep_documents = keep_documents
        self._kept: list[DocumentScore] = []
        self._rejections: list[Finding] = []
        self._repairs: dict[str, int] = {}
        self._first_with_other_id: DocumentScore | None = None
        self._totals = [0, 0, 0]
        self._kind_totals = [[0, 0, 0] for _ in kinds]
        self._upper_bound = self._proven = self._missing = self._steps = 0
        self._f_sum = self._f_upper_sum = 0.0

    def add(self, score: DocumentScore) -> None:
        self.documents += 1
        _add(self._totals, score)
        for kind, counts in enumerate(score.kinds):
            _add(self._kind_totals[kind], counts)
        self._upper_bound += score.upper_bound
        self._proven += score.matched == score.upper_bound
        self._missing += score.missing
        self._steps += score.steps
        self._f_sum += (f1 := score.f1)
        self._f_upper_sum += f1 if score.matched == score.upper_bound else score.f1_upper
        for repair in score.repairs:
            self._repairs[repair] = self._repairs.get(repair, 0) + 1
        if score.rejection is not None:
            self._rejections.append(score.rejection)
        if score.gold_rejection is not None:
            self.gold_rejections.append(score.gold_rejection)
        if score.system_id is not None and self._first_with_other_id is None:
            self._first_with_other_id = score
        if self._keep_documents:
            self._kept.append(score)

    def total(
        self, name: str, signature: str, macro_headline: bool, notes: list[str], by_position: bool
    ) -> Score:
        gold, system, matched = self._totals
        if by_position and (odd := self._first_with_other_id) is not None:
            ours, theirs = excerpt(odd.id or str(odd.document)), excerpt(odd.system_id or "")
            clash = f"the id of document {odd.document} is {ours} in gold, but {theirs} in {name}"
            notes = [*notes, f"documents are paired by position, though {clash}"]
        return Score(
            gold,
            system,
            matched,
            signature=signature,
            name=name,
            documents=self.documents,
            upper_bound=self._upper_bound,
            proven=self._proven,
            missing=self._missing,
            steps=self._steps,
            macro_f1=self._f_sum / (self.documents or 1),
            macro_f1_upper=self._f_upper_sum / (self.documents or 1),
            macro_headline=macro_headline,
            repairs=self._repairs,
            kinds={kind: Counts(*self._kind_totals[index]) for index, kind in enumerate(self._kinds)},
            rejections=self._rejections,
            gold_rejections=self.gold_rejections,
            notes=notes,
            per_document=self._kept,
        )


@cython.cfunc
def _add(totals: list[int], counts: Counts) -> None:
    totals[0] += counts.gold
    totals[1] += counts.system
    totals[2] += counts.matched
