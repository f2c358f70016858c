"""Which columns of a table hold the documents, their ids and their sentences."""

import re
from collections.abc import Callable

from msgspec import Struct

from drskit.core.errors import FileError
from drskit.corpus.registry import format_of_text
from drskit.formats.document import PMB_ID

_DOCUMENT_NAME = re.compile(
    r"(?:.* )?(?:sbn|drs|drg|clf|clause|amr|penman|mrp|graph|parse|pred|prediction|predicted"
    r"|output|completion|response|generation|generated text|hyp|hypothesis)s?"
)
_OTHER_NAME = re.compile(r"gold|reference|target|label|answer|system|model|index|prompt|score")
_ID_NAME = re.compile(
    r"(?:(?:pmb|doc|document|sent|sentence|example|sample|item) ?)?ids?|uid|key|doc|document"
)
_SENTENCE_NAME = re.compile(
    r"(?:(?:raw|input|source) )?(?:text|sentence|sent|snt|utterance|input|source|src|raw)s?"
)
_INDEX_NAME = re.compile(r"|index|unnamed: \d+|level 0")
_AMID_DEBRIS = re.compile(r"\bb\d+ REF \w|\(\w+ / \S")
_NUMBER = re.compile(r"[-+]?[\d.,]+(?:e-?\d+)?|true|false", re.IGNORECASE)


class Columns(Struct, frozen=True):
    """Places in a row, from 0. `has_keys` says that every real row has an id, an index or a sentence."""

    document: int
    id: int | None
    sentence: int | None
    has_keys: bool


def holds_document(cell: str) -> bool:
    return bool(format_of_text(cell) or _AMID_DEBRIS.search(cell))


def names_documents(name: str) -> bool:
    return len(name.split()) <= 2 and bool(_DOCUMENT_NAME.fullmatch(_plain(name)))


def is_usual_name(name: str) -> bool:
    kinds = (_OTHER_NAME, _ID_NAME, _SENTENCE_NAME)
    return names_documents(name) or any(kind.fullmatch(_plain(name)) for kind in kinds)


def choose_columns(header: list[str], rows: list[list[str]], field: str | None, path: str) -> Columns:
    """Judge by the names and the first rows, which are as wide as the header. A name may be empty."""
    cells = [[row[at].strip() for row in rows if row[at].strip()] for at in range(len(header))]
    names = [_plain(name) for name in header]
    # A column of predictions counts even if all failed, or the gold beside it would be taken for it.
    candidates = [
        at
        for at, column in enumerate(cells)
        if 10 * sum(map(holds_document, column)) > len(column)
        or (names_documents(header[at]) and not _mostly(_NUMBER.fullmatch, column))
    ]
    document = _document_column(header, candidates, field, path)
    others = [at for at, column in enumerate(cells) if column and at != document and at not in candidates]
    is_named = any(map(is_usual_name, header))
    has_index = any(header) and 0 in others and bool(_INDEX_NAME.fullmatch(names[0]))
    if has_index and _mostly(_NUMBER.fullmatch, cells[0]):
        others.remove(0)
    ids = [at for at in others if _mostly(_is_pmb_id, cells[at])]
    ids += [at for at in others if _ID_NAME.fullmatch(names[at])]
    if 0 in others and (has_index or not is_named) and _are_ids(cells[0], others[:2] == [0, 1]):
        ids.append(0)
    sentences = [
        at
        for at in others
        if at not in ids
        and not _mostly(_NUMBER.fullmatch, cells[at])
        and (not is_named or _SENTENCE_NAME.fullmatch(names[at]))
    ]
    has_keys = bool(ids or has_index or (sentences and any(header)))
    return Columns(document, next(iter(ids), None), next(iter(sentences), None), has_keys)


def _document_column(header: list[str], candidates: list[int], field: str | None, path: str) -> int:
    def listed(places: list[int] | range) -> str:
        return ", ".join(repr(header[at]) if header[at] else str(at + 1) for at in places)

    everything = range(len(header))
    if field is None:
        if len(candidates) == 1 or len(header) == 1:
            return next(iter(candidates), 0)
        found = "several columns hold documents" if candidates else "no column holds documents"
        choices = listed(candidates or everything)
        raise FileError(f"{path}: {found}; name one with --field (for gold, --gold-field): {choices}")
    if header.count(field) > 1:
        raise FileError(f"{path}: several columns are called {field!r}; give the number of one")
    if field in header:
        return header.index(field)
    if field.isdecimal() and int(field) - 1 in everything:
        return int(field) - 1
    raise FileError(f"{path} has no column {field!r}; it has {listed(everything)}")


def _are_ids(cells: list[str], precede_text: bool) -> bool:
    """Whether a first column without a name holds ids, as in ``id,SBN`` and ``id⇥text⇥SBN``."""
    are_words = _mostly(lambda cell: " " not in cell and cell[-1] not in ".!?。", cells)
    return are_words and (precede_text or _mostly(re.compile(r"\d").search, cells))


def _is_pmb_id(cell: str) -> bool:
    return " " not in cell and PMB_ID.search(cell) is not None


def _mostly(test: Callable[[str], object], cells: list[str]) -> bool:
    return 2 * sum(bool(test(cell)) for cell in cells) > len(cells)


def _plain(name: str) -> str:
    return " ".join(re.split(r"[\s_-]+", name.lower())).strip()
