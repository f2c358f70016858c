"""Opening a gold corpus and its systems so that they are read alike."""

import os
from collections.abc import Sequence
from pathlib import Path

from msgspec import structs

from drskit.corpus.inputs import open_corpus
from drskit.corpus.intake import Meaning, take
from drskit.corpus.raw_text import with_sentences
from drskit.corpus.registry import FORMATS
from drskit.corpus.sources import Corpus, Source, is_path, lines_of, peek, require_one_stdin
from drskit.encodings.choices import MRP2020
from drskit.errors import SettingsError
from drskit.formats.codec import Dialect
from drskit.graph import Graph
from drskit.scoring.settings import Settings

_GRAPHS_TO_LOOK_AT = 10
_LARGEST_TO_TRY = 2_000


def open_inputs(gold: Source, systems: Sequence[Source], settings: Settings) -> list[Corpus]:
    """The gold corpus, then those of the systems."""
    require_one_stdin(gold, *systems, settings.text)
    of_systems = structs.replace(settings.dialect, repair=settings.repair)
    if is_path(gold) and os.path.isdir(str(gold)):  # noqa: PTH112 - Path.is_dir raises on an overlong name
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
    for number, corpus in enumerate(corpora[1:], 1):
        if len(systems) > 1 and corpus.name in ("<documents>", "<text>"):
            corpus.name = f"system {number}"
    if settings.text is not None:
        corpora[0].entries = with_sentences(corpora[0].entries, lines_of(settings.text), corpora[0].name)
    of_graphs = [corpus for corpus in corpora if FORMATS[corpus.dialect.format].carries is Graph]
    for corpus in of_graphs:
        head, corpus.entries = peek(corpus.entries, _GRAPHS_TO_LOOK_AT)
        graphs = (take(entry, corpus.dialect).meaning for entry in head)
        if (graph := next(filter(None, graphs), None)) is not None and isinstance(graph, Graph):
            corpus.dialect = structs.replace(corpus.dialect, framework=graph.framework)
            if settings.encoding is None and len(of_graphs) < len(corpora):
                _require_default_encoding(corpus, [graph, *graphs])
    return corpora


def reopen(gold: Source, system: Source, settings: Settings) -> tuple[Corpus, Corpus] | None:
    """Both inputs once more, if they can be read twice."""
    for source in (gold, system):
        on_disk = is_path(source) and (Path(str(source)).is_file() or Path(str(source)).is_dir())
        if not on_disk and (is_path(source) or not isinstance(source, Sequence)):
            return None
    first, second = open_inputs(gold, [system], structs.replace(settings, text=None))
    return first, second


def _require_default_encoding(corpus: Corpus, graphs: list[Meaning | None]) -> None:
    """Graphs that are plainly in another encoding than the DRSs beside them would get a meaningless score."""
    from drskit.encodings.decoder import decode_any

    fits = []
    for graph in graphs:
        if not isinstance(graph, Graph) or len(graph.edges) >= _LARGEST_TO_TRY:
            continue
        if found := decode_any(graph, MRP2020, corpus.dialect.release):
            if found[0] == MRP2020:
                return
            fits.append(found[0])
    if 2 * len(fits) > len(graphs):
        raise SettingsError(f"the graphs of {corpus.name} are not in mrp2020; they fit --encoding {fits[0]}")
