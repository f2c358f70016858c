"""Refusing a gold corpus that was probably misread: its score would be plausible, and wrong."""

from drskit.core.errors import FileError, Finding
from drskit.corpus.registry import FORMATS
from drskit.corpus.sources import Corpus
from drskit.drs.clauses import DRS


class GoldCheck:
    """Counts the gold documents that are ill-formed, and those that belong to another PMB release."""

    def __init__(self, gold: Corpus) -> None:
        self._gold = gold
        self._documents = self._ill_formed = self._foreign = 0
        self._first_fault: Finding | None = None
        self._first_foreign: tuple[int, str] | None = None

    def add(self, number: int, fault: Finding | None, other_release: str | None) -> None:
        self._documents += 1
        if fault is not None and fault.code != "placeholder":
            self._ill_formed += 1
            self._first_fault = self._first_fault or fault
        if other_release is not None:
            self._foreign += 1
            self._first_foreign = self._first_foreign or (number, other_release)

    def require_one_release(self) -> None:
        if self._first_foreign and (self._foreign > 2 or 10 * self._foreign > self._documents):
            number, release = self._first_foreign
            raise FileError(
                f"{self._gold.name} mixes PMB releases: it was read as {self._gold.dialect.release}, but "
                f"{self._foreign:,} of its documents, from document {number} on, are of {release}; "
                "score each release apart, or name one with --release"
            )

    def require_mostly_sound(self) -> None:
        if self._ill_formed > 2 and 10 * self._ill_formed > self._documents:
            raise FileError(
                f"{self._ill_formed:,} of the {self._documents:,} gold documents are ill-formed when "
                f"{self._gold.name} is read as {self._reading()}; the first is {self._first_fault}. "
                "Gold comes first, and the system second; --from, --layout and --release say how to read "
                "a file, and --skip-rejected-gold scores the rest"
            )

    def _reading(self) -> str:
        dialect = self._gold.dialect
        parts = [dialect.format]
        if dialect.layout:
            parts.append(f"layout {dialect.layout}")
        if FORMATS[dialect.format].carries is DRS:
            parts.append(f"release {dialect.release}")
        return ", ".join(parts)
