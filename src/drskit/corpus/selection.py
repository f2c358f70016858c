"""Narrowing a gold corpus to some frameworks, or to the documents that a list or another corpus names."""

import os
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from typing import cast

import msgspec

from drskit.core.errors import FileError, SettingsError, excerpt, option
from drskit.corpus.counterparts import Identities, is_number, without_leading_zeros
from drskit.corpus.files import display_name
from drskit.corpus.passages import identify
from drskit.corpus.registry import format_of_line
from drskit.corpus.sources import Source, is_folder, is_path, lines_of, open_source
from drskit.formats.contract import ReadOptions
from drskit.formats.document import PMB_ID, Document, Identity

Only = Source | Iterable[int]
"""A file or a list of ids or document numbers, or any corpus whose documents have ids."""


class Selection:
    """Says which gold documents count. With no `only` and no `frameworks`, all of them do."""

    def __init__(self, only: Only | None = None, frameworks: Sequence[str] = ()) -> None:
        self.frameworks = tuple(sorted(set(frameworks)))
        self._names = None if only is None else _read_names(only)
        self._found: set[str] = set()
        self._known_frameworks: set[str] = set()

    def takes_framework(self, identity: Identity) -> bool:
        """A framework is named alone, as in ``drg``, or with a language, as in ``drg/deu``."""
        if identity.framework is None:
            return True
        names = identity.framework, f"{identity.framework}/{identity.language or 'eng'}"
        self._known_frameworks.update(names)
        return any(name in self.frameworks for name in names)

    def select(self, gold: Identities, positions: range) -> Sequence[int]:
        """Those of the positions whose documents are to be scored."""
        if self._names is None:
            return positions
        selected = []
        for at in positions:
            if found := self._names & _names_at(gold, at):
                self._found |= found
                selected.append(at)
        return selected

    def finish(self, gold_name: str) -> list[str]:
        """Notes on what was asked for in vain. Raises SettingsError if that leaves nothing to score."""
        return self._unknown_frameworks() + self._unknown_documents(gold_name)

    def _unknown_frameworks(self) -> list[str]:
        known = self._known_frameworks
        unknown = [name for name in self.frameworks if name not in known]
        if not known or not unknown:
            return []
        message = (
            f"no graph is in {excerpt(', '.join(unknown))}, which {option('framework')} names; "
            f"the files have {excerpt(', '.join(sorted(name for name in known if '/' in name)))}"
        )
        if known.isdisjoint(self.frameworks):
            raise SettingsError(message)
        return [message]

    def _unknown_documents(self, gold_name: str) -> list[str]:
        unknown = sorted((self._names or set()) - self._found)
        if not unknown:
            return []
        message = (
            f"{gold_name} lacks {len(unknown):,} of the documents of {option('only')}: "
            f"{excerpt(', '.join(unknown))}"
        )
        if not self._found:
            raise SettingsError(message)
        return [message]

    def conventions(self) -> dict[str, str]:
        """The fields for the signature of a score. It has the number of the names, and a checksum of them."""
        fields = {"framework": "+".join(self.frameworks)} if self.frameworks else {}
        if self._names is not None:
            from zlib import crc32

            checksum = crc32("\n".join(sorted(self._names)).encode(errors="replace"))
            fields["only"] = f"{len(self._names)}-{checksum:08x}"
        return fields


def _names_at(corpus: Identities, at: int) -> set[str]:
    """All names that select the document at this position."""
    name, place = corpus.ids[at], corpus.numbers[at]
    # A number stands for an id, where ids are numbers, and else for a place in the file.
    number = name if name and is_number(name) else str(place)
    return set(filter(None, (name, corpus.pmb_ids[at], number, f"document {place}")))


def unique_names(corpus: Identities, ids: Mapping[int, str | None]) -> dict[int, str]:
    """For some positions, each with its id as written, a name that selects that document and no other.

    It is the id or the number if that will do, and else the place in the file, as in ``document 7``.
    """
    uses = Counter(name for at in range(len(corpus)) for name in _names_at(corpus, at))

    def is_unique(name: str, at: int) -> bool:
        plain = without_leading_zeros(name)
        return uses[plain] == 1 and plain in _names_at(corpus, at) and _can_start_a_line(name)

    names = {}
    for at, own_id in ids.items():
        place = corpus.numbers[at]
        candidates = filter(None, (own_id, corpus.pmb_ids[at], str(place)))
        names[at] = next((name for name in candidates if is_unique(name, at)), f"document {place}")
    return names


def _can_start_a_line(name: str) -> bool:
    """Whether a name is read back as it is, from a line of a list."""
    return name.isprintable() and name_on_line(name) == name and not format_of_line(name)


class _NamingLine(msgspec.Struct):
    """A JSON line that names a document, as those of ``--per-document`` and ``find --json`` do.

    It has a `name` where its id or number would select other documents too.
    """

    document: int
    id: str | None = None
    name: str | None = None


def _read_names(only: Only) -> set[str]:
    """The ids and numbers that a corpus, a file or a list names."""
    if is_folder(only):
        names = _ids_of_corpus(only)
    elif isinstance(only, str | os.PathLike) or hasattr(only, "read"):
        names = _names_in_file(list(lines_of(cast(Source, only))))
    else:
        items = list(only) if isinstance(only, Iterable) else [only]
        names = {_name_of(item) for item in items}
    if not names:
        source = display_name(only) if is_path(only) else "it"
        raise SettingsError(
            f"{option('only')} needs ids or document numbers, but {source} has none, "
            "so nothing is left to score"
        )
    return set(map(without_leading_zeros, names))


def _names_in_file(lines: list[str]) -> set[str]:
    """A list is told first, since the sentences beside its names could make it look like a corpus."""
    filled = [line for line in lines if line.strip()]
    is_list = all(map(_is_line_of_list, filled))
    may_have_heading = not any(map(str.isdigit, name_on_line(filled[0]))) if filled else False
    if may_have_heading or not is_list:
        with suppress(FileError):
            ids = _ids_of_corpus("\n".join(lines) + "\n")
            if ids or not is_list:
                return ids
    return set(map(name_on_line, filled))


def _is_line_of_list(line: str) -> bool:
    """Whether the line is a number, a name with a tab and a sentence, or a JSON line of ``find``."""
    name, *rest = line.split("\t")
    if rest:
        return len(rest) == 1 and not format_of_line(name)
    with suppress(msgspec.DecodeError):
        fields = msgspec.json.decode(line, type=dict[str, msgspec.Raw])
        return "document" in fields and fields.keys() <= set(_NamingLine.__struct_fields__)
    return is_number(name) or PMB_ID.fullmatch(name) is not None


def _name_of(item: object) -> str:
    if isinstance(item, Document):
        return item.pmb_id or item.id or str(item.number)
    return str(item)


def _ids_of_corpus(source: Source) -> set[str]:
    corpus = open_source(source, ReadOptions())
    identities = (identify(passage, corpus.dialect.format) for passage in corpus.passages)
    return {name for identity in identities if (name := identity.pmb_id or identity.id)}


def name_on_line(line: str) -> str:
    """An id or a number, which a tab and a sentence may follow, or a JSON object that gives one."""
    try:
        found = msgspec.json.decode(line, type=_NamingLine)
    except msgspec.DecodeError:
        name = line.strip().partition("\t")[0].strip(' ",;')
    else:
        name = found.name or found.id or str(found.document)
    return pmb_id[0] if (pmb_id := PMB_ID.search(name)) else name
