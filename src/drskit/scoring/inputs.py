"""Opening a gold corpus and its systems so that they are read alike."""

import os
from collections.abc import Sequence
from pathlib import Path

from msgspec import structs

from drskit.conversion.intake import take
from drskit.errors import SettingsError
from drskit.formats.codec import Dialect
from drskit.formats.corpus import Corpus, Source, is_text, open_corpus, peek, require_one_stdin
from drskit.formats.registry import FORMATS
from drskit.graph import Graph
from drskit.scoring.settings import Settings

_GRAPHS_TO_TELL_ENCODING = 10
_LARGEST_TO_TRY = 2_000


def open_inputs(gold: Source, systems: Sequence[Source], settings: Settings) -> list[Corpus]:
    """The gold corpus, then those of the systems."""
    require_one_stdin(gold, *systems)
    of_systems = structs.replace(settings.dialect, repair=settings.repair)
    if _is_path(gold) and os.path.isdir(str(gold)):  # noqa: PTH112 - Path.is_dir raises on an overlong name
        # A release holds each document in two notations, so here the system's format decides.
        first = open_corpus(systems[0], of_systems, padded=True)
        wanted = open_corpus(
            gold, settings.dialect, Dialect("sbn") if first.dialect.format == "sbn" else None
        )
        first.dialect = structs.replace(
            first.dialect, release=wanted.dialect.release or first.dialect.release
        )
        corpora = [wanted, first]
    else:
        corpora = [open_corpus(gold, settings.dialect, padded=True)]
    corpora += [
        open_corpus(one, of_systems, corpora[0].dialect, padded=True) for one in systems[len(corpora) - 1 :]
    ]
    of_graphs = [corpus for corpus in corpora if FORMATS[corpus.dialect.format].carries is Graph]
    if settings.encoding is None and len(of_graphs) < len(corpora):
        for corpus in of_graphs:
            _look_at_graphs(corpus)
    return corpora


def reopen(gold: Source, system: Source, settings: Settings) -> tuple[Corpus, Corpus] | None:
    """Both inputs once more, if they can be read twice."""
    for source in (gold, system):
        on_disk = _is_path(source) and (Path(str(source)).is_file() or Path(str(source)).is_dir())
        if not on_disk and (_is_path(source) or not isinstance(source, Sequence)):
            return None
    first, second = open_inputs(gold, [system], settings)
    return first, second


def _is_path(source: Source) -> bool:
    return isinstance(source, str | os.PathLike) and not is_text(source)


def _look_at_graphs(corpus: Corpus) -> None:
    """Note their framework. Those of another encoding than the DRSs' would get a score that means nothing."""
    from drskit.encodings.decoder import fitting_encodings

    head, corpus.entries = peek(corpus.entries, _GRAPHS_TO_TELL_ENCODING)
    meanings = [take(entry, corpus.dialect).meaning for entry in head]
    graphs = [meaning for meaning in meanings if isinstance(meaning, Graph)]
    corpus.dialect = structs.replace(corpus.dialect, framework=graphs[0].framework if graphs else None)
    fits = []
    for graph in graphs:
        if len(graph.edges) < _LARGEST_TO_TRY and (names := fitting_encodings(graph)):
            if "mrp2020" in names:
                return
            fits.append(names)
    if 2 * len(fits) > len(head):
        raise SettingsError(
            f"the graphs of {corpus.name} are not in mrp2020; they fit --encoding {fits[0][0]}"
        )
