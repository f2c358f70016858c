"""The breakdown of a corpus, and its tables."""

from typing import Any

from msgspec import Struct, structs

from drskit.analysis.breakdown.differences import Differences, Mistake
from drskit.core.tables import Table, percent, render_all
from drskit.scoring.results import Counts, Score, f_score

_CONFUSIONS_SHOWN = 20
_DOCUMENTS_SHOWN = 5


class Category(Counts, frozen=True):
    """The facts of one category, and those of each label in it, the commonest first."""

    labels: dict[str, Counts]

    def to_dict(self) -> dict[str, Any]:
        return super().to_dict() | {"labels": {name: part.to_dict() for name, part in self.labels.items()}}


class Confusion(Struct, frozen=True):
    """How often a mistake is made, and the numbers of the documents that have it."""

    mistake: Mistake
    count: int
    documents: list[int]

    def to_dict(self) -> dict[str, Any]:
        return structs.asdict(self.mistake) | {"count": self.count, "documents": self.documents}


class LengthBand(Counts, frozen=True):
    """The documents whose length is from `shortest` to `longest`."""

    upper_bound: int
    documents: int
    shortest: int
    longest: int

    @property
    def f1_upper(self) -> float:
        return f_score(self.upper_bound, self.gold, self.system)

    @property
    def name(self) -> str:
        return f"{self.shortest}-{self.longest}"

    def to_dict(self) -> dict[str, Any]:
        return structs.asdict(self) | super().to_dict() | {"f1_upper": self.f1_upper}


class Reason(Struct, frozen=True):
    """The documents that are rejected with one code, and the message of the first."""

    code: str
    example: str
    documents: list[int]


class Breakdown(Struct, frozen=True):
    """A score, and where its facts are won and lost.

    The `categories` add up to the score's counts, and so do the `lengths`, whose `length_unit` is words or
    gold facts. `senses` and `boxes` are as in `Differences`. `confusions` come commonest first.
    """

    score: Score
    categories: dict[str, Category]
    senses: Counts
    boxes: Counts
    confusions: list[Confusion]
    length_unit: str
    lengths: list[LengthBand]
    rejections: list[Reason]

    @property
    def documents(self) -> dict[int, Differences]:
        """The facts of each document, by its number."""
        return {pair.document: pair.detail for pair in self.score.per_document}

    @property
    def conditional(self) -> dict[str, Counts]:
        """`senses` and `boxes`, by what they measure."""
        return {"sense, given the right lemma": self.senses, "box, given the right condition": self.boxes}

    def to_dict(self) -> dict[str, Any]:
        """The object of ``score --breakdown --json``."""
        parts = {
            "categories": {name: category.to_dict() for name, category in self.categories.items()},
            "senses": self.senses.to_dict(),
            "boxes": self.boxes.to_dict(),
            "confusions": [confusion.to_dict() for confusion in self.confusions],
            "length_unit": self.length_unit,
            "lengths": [band.to_dict() for band in self.lengths],
            "rejections": [structs.asdict(reason) for reason in self.rejections],
        }
        return self.score.to_dict() | {"breakdown": parts}

    def tables(self) -> list[Table]:
        """Those that have rows."""
        tables = self._facts(), self._conditional(), self._confusions(), self._lengths(), self._rejections()
        return [table for table in tables if table.rows]

    def table(self, style: str = "text") -> str:
        """All tables, as ``text``, ``markdown``, ``latex`` or ``html``."""
        return render_all(self.tables(), style, self.score.signature)

    def __str__(self) -> str:
        return self.table()

    def _repr_html_(self) -> str:
        return self.table("html")

    def __repr__(self) -> str:
        return f"<Breakdown of {self.score!r}>"

    def _title(self, title: str) -> str:
        return title if self.score.proven == self.score.documents else f"{title} (in the best mappings found)"

    def _facts(self) -> Table:
        rows = []
        for name, category in self.categories.items():
            labels = category.labels
            rows.append([name, "all" if len(labels) > 1 else next(iter(labels)), *_figures(category)])
            rows += [["", label, *_figures(part)] for label, part in labels.items() if len(labels) > 1]
        rows.append(["total", "", *_figures(self.score, self.score.upper_bound)])
        header = ["category", "label", "gold", "system", "matched", "P", "R", "F"]
        return Table(header, rows, labels=2, title=self._title("Facts"))

    def _conditional(self) -> Table:
        rows = [
            [name, f"{counts.gold:,}", f"{counts.matched:,}", percent(counts.f1)]
            for name, counts in self.conditional.items()
            if counts.gold
        ]
        return Table(["choice", "cases", "right", "P = R = F"], rows, title=self._title("Senses and scope"))

    def _confusions(self) -> Table:
        rows = [
            [str(confusion.mistake), _numbers(confusion.documents), f"{confusion.count:,}"]
            for confusion in self.confusions[:_CONFUSIONS_SHOWN]
        ]
        return Table(["confusion", "documents", "times"], rows, 2, self._title("Commonest confusions"))

    def _lengths(self) -> Table:
        rows = [
            [band.name, f"{band.documents:,}", *_figures(band, band.upper_bound)] for band in self.lengths
        ]
        header = [self.length_unit, "documents", "gold", "system", "matched", "P", "R", "micro F"]
        return Table(header, rows, title="Length")

    def _rejections(self) -> Table:
        rows = [[r.code, _numbers(r.documents), f"{len(r.documents):,}"] for r in self.rejections]
        return Table(["reason", "documents", "times"], rows, labels=2, title="Rejections")


def _figures(counts: Counts, upper_bound: int | None = None) -> list[str]:
    best = Counts(counts.gold, counts.system, upper_bound or counts.matched)
    return [
        f"{counts.gold:,}",
        f"{counts.system:,}",
        f"{counts.matched:,}" + (f" to {best.matched:,}" if best.matched > counts.matched else ""),
        *(percent(getattr(counts, name), getattr(best, name)) for name in ("precision", "recall", "f1")),
    ]


def _numbers(documents: list[int]) -> str:
    return " ".join(map(str, documents[:_DOCUMENTS_SHOWN])) + " ..." * (len(documents) > _DOCUMENTS_SHOWN)
