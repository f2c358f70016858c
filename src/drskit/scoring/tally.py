# cython: language_level=3
"""Running totals, so that a corpus of any size is scored in the same memory."""

import cython

from drskit.core.errors import Finding
from drskit.scoring.results import Counts, DocumentScore, Score


class Tally:
    def __init__(self, kinds: tuple[str, ...], keep_documents: bool, skips_rejected_gold: bool) -> None:
        self.documents = 0
        self.has_sound_gold = False
        self.gold_rejections: list[Finding] = []
        self._kinds = kinds
        self._keep_documents = keep_documents
        self._kept: list[DocumentScore] = []
        self._rejections: list[Finding] = []
        self._repairs: dict[str, int] = {}
        self._skips_rejected_gold = skips_rejected_gold
        self._frameworks: dict[str, list[int]] = {}
        self._totals = [0, 0, 0]
        self._kind_totals = [[0, 0, 0] for _ in kinds]
        self._upper_bound = self._proven = self._missing = self._stand_ins = self._steps = 0
        self._f_sum = self._f_upper_sum = 0.0

    def add(self, score: DocumentScore) -> bool:
        """Returns whether the document counts."""
        if score.gold_rejection is None:
            self.has_sound_gold = True
        else:
            self.gold_rejections.append(score.gold_rejection)
            if self._skips_rejected_gold:
                return False
        self.documents += 1
        _add(self._totals, score)
        for kind, counts in enumerate(score.kinds):
            _add(self._kind_totals[kind], counts)
        self._upper_bound += score.upper_bound
        self._proven += score.matched == score.upper_bound
        self._missing += score.missing
        self._stand_ins += score.stand_in
        self._steps += score.steps
        self._f_sum += (f1 := score.f1)
        self._f_upper_sum += f1 if score.matched == score.upper_bound else score.f1_upper
        for repair in score.repairs:
            self._repairs[repair] = self._repairs.get(repair, 0) + 1
        if score.rejection is not None:
            self._rejections.append(score.rejection)
        if score.framework is not None:
            _add(self._frameworks.setdefault(score.framework, [0, 0, 0]), score)
        if self._keep_documents:
            self._kept.append(score)
        return True

    def total(
        self, name: str, signature: str, macro_headline: bool, unpaired: int, notes: list[str]
    ) -> Score:
        gold, system, matched = self._totals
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
            unpaired=unpaired,
            stand_ins=self._stand_ins,
            steps=self._steps,
            macro_f1=self._f_sum / (self.documents or 1),
            macro_f1_upper=self._f_upper_sum / (self.documents or 1),
            macro_headline=macro_headline,
            repairs=self._repairs,
            kinds={kind: Counts(*self._kind_totals[index]) for index, kind in enumerate(self._kinds)},
            frameworks={name: Counts(*totals) for name, totals in self._frameworks.items()},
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
