"""Opening inputs: the one place that decides how each is read.

`open_source` finds the format and the layout. Here a sample of the documents adds the release, the
framework and the encoding. The result is the `Dialect` of the corpus, and no later code guesses again.
"""

import os
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress

from msgspec import structs

from drskit.core.errors import PairingError, SettingsError, excerpt
from drskit.corpus.passages import Entry, load
from drskit.corpus.roster import identify
from drskit.corpus.sources import Corpus, Source, is_path, open_source, peek
from drskit.drs.clauses import DRS
from drskit.drs.operators import PMB2_OPERATORS, Release, detect_release, detect_release_of_graphs, is_pmb2
from drskit.drs.rules import check_drs, has_main_box_for_tops
from drskit.encodings.choices import Encoding, find_encoding
from drskit.formats.contract import Dialect
from drskit.formats.document import Document, Passage
from drskit.graphs.graph import Graph, with_normal_edges
from drskit.sbn.items import SBN

DRS_FRAMEWORKS = ("drg", "sbn")

_SAMPLE = 200
_GRAPHS_TO_TELL_ENCODING = 50


def open_corpus(source: Source, asked: Dialect, like: Dialect | None = None, padded: bool = False) -> Corpus:
    """Open one input. What is not `asked`, its content shows; failing that, it is read `like` another.

    The release stays None where no clause shows it. `padded` keeps the blank lines at the end of a file.
    """
    corpus = open_source(source, asked, like, padded)
    dialect = corpus.dialect
    carries = dialect.carries
    if like is not None and like.release is not None and dialect.release is None:
        dialect = structs.replace(dialect, release=like.release)
    if carries is Graph or (carries is DRS and dialect.release is None):
        sample, corpus.entries = peek(corpus.entries, _SAMPLE)
        dialect = _of_graphs(sample, dialect, like) if carries is Graph else _of_clauses(sample, dialect)
    corpus.dialect = dialect
    return corpus


def _of_clauses(sample: list[Entry], dialect: Dialect) -> Dialect:
    documents = [load(entry, dialect) for entry in sample]
    known = next((document.release for document in documents if document.release), None)
    return structs.replace(dialect, release=known or detect_release(_drss(documents)))


def _drss(documents: list[Document]) -> list[DRS]:
    return [document.content for document in documents if isinstance(document.content, DRS)]


def _of_graphs(sample: list[Entry], dialect: Dialect, like: Dialect | None) -> Dialect:
    dialect = structs.replace(dialect, framework=dialect.framework or _framework(sample, dialect, like))
    if dialect.framework != "drg":
        return dialect
    documents = [load(entry, dialect) for entry in sample]
    documents = [
        one for one in documents if isinstance(one.content, Graph) and one.content.framework == "drg"
    ]
    graphs = [one.content for one in documents if isinstance(one.content, Graph)]
    release = (
        dialect.release
        or next((document.release for document in documents if document.release), None)
        or detect_release_of_graphs({edge.normal or edge.label for edge in graph.edges} for graph in graphs)
    )
    return structs.replace(dialect, release=release, encodings=_encodings(documents, graphs))


def _framework(sample: list[Entry], dialect: Dialect, like: Dialect | None) -> str | None:
    """That of DRSs if any graph names it, and else the commonest. Penman need not name one."""
    named = [
        entry.content.framework
        if isinstance(entry, Document) and isinstance(entry.content, Graph)
        else identify(entry, dialect.format).framework
        for entry in sample
    ]
    if counts := Counter(filter(None, named)):
        return "drg" if "drg" in counts else counts.most_common(1)[0][0]
    guess_framework = dialect.traits.guess_framework
    if guess_framework is None:
        return None
    found = guess_framework([entry for entry in sample if isinstance(entry, Passage)])
    return like.framework if found == "amr" and like and like.framework in DRS_FRAMEWORKS else found


def _encodings(documents: list[Document], graphs: list[Graph]) -> tuple[str, ...]:
    """The one that the graphs name, if they fit it. A parser may copy the name from its input."""
    from drskit.encodings.detection import fitting_encodings

    fitting = fitting_encodings([with_normal_edges(graph) for graph in graphs[:_GRAPHS_TO_TELL_ENCODING]])
    for name in dict.fromkeys(document.encoding for document in documents if document.encoding):
        with suppress(SettingsError):
            if (named := find_encoding(name)).plain in fitting:
                return (str(named),)
    return tuple(map(str, fitting))


def open_together(
    gold: Source, systems: Sequence[Source], of_gold: Dialect, of_systems: Dialect
) -> list[Corpus]:
    """The gold corpus and then those of the systems, all with one release. Blank lines at the end are kept.

    Raises PairingError if some hold DRSs and others do not.
    """
    opened = []
    like = None
    if is_path(gold) and os.path.isdir(gold):  # noqa: PTH112 - Path.is_dir raises on an overlong name
        # A release holds each document in two notations, so here the system's notation picks one.
        opened.append(open_corpus(systems[0], of_systems, padded=True))
        like = (
            Dialect("sbn")
            if opened[0].dialect.carries is SBN or opened[0].dialect.framework == "sbn"
            else None
        )
    wanted = open_corpus(gold, of_gold, like, padded=True)
    opened += [open_corpus(one, of_systems, wanted.dialect, padded=True) for one in systems[len(opened) :]]
    corpora = [wanted, *opened]
    release = next(filter(None, (corpus.dialect.release for corpus in corpora)), None) or _by_structure(
        wanted
    )
    for number, corpus in enumerate(corpora):
        corpus.dialect = structs.replace(corpus.dialect, release=release)
        if len(systems) > 1 and number and corpus.name in ("<documents>", "<text>"):
            corpus.name = f"system {number}"
    _require_drss_on_all_sides(corpora)
    return corpora


def _by_structure(gold: Corpus) -> Release:
    """Where no clause shows the release, the way in which gold's boxes hang together may."""
    if gold.dialect.carries is not DRS:
        return "4.0"
    sample, gold.entries = peek(gold.entries, _SAMPLE)
    drss = _drss([load(entry, gold.dialect) for entry in sample])
    return "2.2" if any(map(has_main_box_for_tops, drss)) else "4.0"


def _require_drss_on_all_sides(corpora: list[Corpus]) -> None:
    notations = [corpus for corpus in corpora if corpus.dialect.carries is not Graph]
    for corpus in corpora:
        framework = corpus.dialect.framework
        if notations and corpus.dialect.traits.names_framework and framework not in (None, *DRS_FRAMEWORKS):
            raise PairingError(
                f"{notations[0].name} holds DRSs, but {corpus.name} is in {excerpt(framework or '')}"
            )


def common_encoding(corpora: Sequence[Corpus], asked: Encoding | None) -> Encoding | None:
    """The encoding of the graphs of DRSs among these inputs: the one `asked`, or else the one they show.

    Raises PairingError if they are in different encodings, since their score would mean nothing.
    """
    witness = f"--encoding names {asked}"
    possible = [asked] if asked else []
    for corpus in corpora:
        own = [find_encoding(name) for name in corpus.dialect.encodings]
        if not own:
            continue
        shared = [one for one in possible if one.plain in {other.plain for other in own}]
        if possible and not shared:
            raise PairingError(
                f"{witness}, but the graphs of {corpus.name} are in {own[0]}; convert one to the other"
            )
        possible = shared or list(own)
        witness = witness if asked else f"the graphs of {corpus.name} are in {possible[0]}"
    return possible[0] if possible else None


def other_release(document: Document, tops: tuple[str, ...] | None) -> str | None:
    """The release that a DRS plainly belongs to, if it is not the one that it was read by, and that matters.

    `tops` are those of the DRS as it was read, or None if it is ill-formed so.
    """
    drs, release = document.content, document.release
    if not isinstance(drs, DRS) or release is None:
        return None
    if tops is not None and PMB2_OPERATORS.isdisjoint([clause[1] for clause in drs.clauses]):
        return None  # PMB 2 would have rejected a later DRS, and this one has none of its operators.
    if (shown := detect_release([drs])) is None or is_pmb2(shown) == is_pmb2(release):
        return None
    checked = check_drs(drs, shown)[0]
    return shown if checked is not None and checked.tops != tops else None
