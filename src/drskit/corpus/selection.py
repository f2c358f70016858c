"""Narrowing a gold corpus to some frameworks, or to the documents that a list or another corpus names."""

import os
from collections.abc import Iterable, Sequence
from typing import cast

import msgspec

from drskit.core.errors import FileError, SettingsError, excerpt
from drskit.corpus.files import display_name
from drskit.corpus.roster import identify, is_number
from drskit.corpus.sources import Source, is_path, lines_of, open_source
from drskit.formats.contract import Dialect
from drskit.formats.document import PMB_ID, Document, Identity

Only = Source | Iterable[int]
"""A file or a list of ids or document numbers, or any corpus whose documents have ids."""


def without_leading_zeros(name: str) -> str:
    """A spreadsheet saves the id 007 as 7, so ids that are numbers count by their value."""
    return str(int(name)) if is_number(name) else name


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

    def takes_document(self, number: int, name: str | None, pmb_id: str | None) -> bool:
        """A number stands for an id, where ids are numbers, and else for a place in the file."""
        if self._names is None:
            return True
        found = self._names & {name, pmb_id, None if name and is_number(name) else str(number)}
        self._found |= found
        return bool(found)

    def finish(self, gold_name: str) -> list[str]:
        """Notes on what was asked for in vain. Raises SettingsError if that leaves nothing to score."""
        return self._unknown_frameworks() + self._unknown_documents(gold_name)

    def _unknown_frameworks(self) -> list[str]:
        known = self._known_frameworks
        if not known or not (unknown := [name for name in self.frameworks if name not in known]):
            return []
        message = (
            f"no graph is in {excerpt(', '.join(unknown))}, which --framework names; "
            f"the files have {excerpt(', '.join(sorted(name for name in known if '/' in name)))}"
        )
        if known.isdisjoint(self.frameworks):
            raise SettingsError(message)
        return [message]

    def _unknown_documents(self, gold_name: str) -> list[str]:
        if self._names is None or not (unknown := sorted(self._names - self._found)):
            return []
        message = (
            f"{gold_name} lacks {len(unknown):,} of the documents of --only: {excerpt(', '.join(unknown))}"
        )
        if not self._found:
            raise SettingsError(message)
        return [message]

    def conventions(self) -> dict[str, str]:
        """What a signature must say of it. The names are given by their number and a checksum."""
        fields = {"framework": "+".join(self.frameworks)} if self.frameworks else {}
        if self._names is not None:
            from zlib import crc32

            checksum = crc32("\n".join(sorted(self._names)).encode(errors="replace"))
            fields["only"] = f"{len(self._names)}-{checksum:08x}"
        return fields


class _Found(msgspec.Struct):
    """A JSON line that names a document, as those of ``--per-document`` and ``check --json`` do."""

    document: int
    id: str | None = None


def _read_names(only: Only) -> set[str]:
    if is_path(only) and os.path.isdir(only):  # noqa: PTH112 - Path.is_dir raises on an overlong name
        names = _ids_of_corpus(only)
    elif isinstance(only, str | os.PathLike) or hasattr(only, "read"):
        lines = list(lines_of(cast(Source, only)))
        try:
            names = _ids_of_corpus("\n".join(lines) + "\n")
        except FileError:
            names = {_name_on_line(line) for line in lines if line.strip()}
    else:
        items = list(only) if isinstance(only, Iterable) else [only]
        names = {
            (item.pmb_id or item.id or str(item.number)) if isinstance(item, Document) else str(item)
            for item in items
        }
    if not names:
        source = display_name(only) if is_path(only) else "it"
        raise SettingsError(f"--only needs ids or document numbers, but {source} has none")
    return set(map(without_leading_zeros, names))


def _ids_of_corpus(source: Source) -> set[str]:
    corpus = open_source(source, Dialect(""))
    identities = (identify(entry, corpus.dialect.format) for entry in corpus.entries)
    return {name for identity in identities if (name := identity.pmb_id or identity.id)}


def _name_on_line(line: str) -> str:
    """An id or a number, which a tab and a sentence may follow, or a JSON object that gives one."""
    try:
        found = msgspec.json.decode(line, type=_Found)
    except msgspec.DecodeError:
        name = line.strip().partition("\t")[0].strip(' ",;')
    else:
        name = found.id or str(found.document)
    return pmb_id[0] if (pmb_id := PMB_ID.search(name)) else name
