"""Opening inputs: the one place that decides how each is read.

`open_source` finds the format and the layout. Here a sample of the documents adds the release, the
framework and the encoding. The result is the `Dialect` of the corpus, and no later code guesses again.
"""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from itertools import chain, islice
from operator import itemgetter

from msgspec import structs

from drskit.core.errors import PairingError, SettingsError, excerpt, option
from drskit.corpus.passages import identify, parse_passage
from drskit.corpus.sources import Corpus, Source, is_folder, open_source, peek
from drskit.drs.clauses import DRS
from drskit.drs.operators import PMB2_OPERATORS, Release, detect_release, detect_release_of_graphs, is_pmb2
from drskit.drs.rules import check_drs, has_main_box_for_tops
from drskit.encodings.choices import Encoding, find_encoding
from drskit.formats.contract import Dialect, ReadOptions
from drskit.formats.document import Document, Passage
from drskit.graphs.graph import Graph, with_normal_edges
from drskit.sbn.items import SBN

DRS_FRAMEWORKS = ("drg", "sbn")

_SAMPLE_SIZE = 200
_GRAPHS_TO_TELL_ENCODING = 50


def open_corpus(
    source: Source, asked: ReadOptions, like: Dialect | None = None, padded: bool = False
) -> Corpus:
    """Open one input, and detect whatever the user has not `asked` for.

    `like` is the dialect of another input, such as gold, to fall back on if the content shows nothing.
    If no clause of the sample shows the release, it stays None, and each DRS is checked by its own.
    `padded` keeps the blank lines at the end of a file.
    """
    corpus = open_source(source, asked, like, padded)
    if like is not None and corpus.dialect.release is None:
        corpus.dialect = structs.replace(corpus.dialect, release=like.release)
    carries = corpus.dialect.carries
    if carries is Graph:
        corpus.dialect = _dialect_of_graphs(corpus, like)
    elif carries is DRS and corpus.dialect.release is None:
        sample = _parse_sample(corpus)
        release = _stated_release(sample) or detect_release(_drss(sample))
        corpus.dialect = structs.replace(corpus.dialect, release=release)
    return corpus


def _parse_sample(corpus: Corpus) -> list[Document]:
    """The first documents of a corpus. Their passages keep them, so that none is parsed twice."""
    documents, passages = [], []
    for passage in islice(corpus.passages, _SAMPLE_SIZE):
        documents.append(parse_passage(passage, corpus.dialect))
        passages.append(structs.replace(passage, parsed=documents[-1]))
    corpus.passages = chain(iter(passages), corpus.passages)
    return documents


def _stated_release(documents: list[Document]) -> Release | None:
    """The release that the documents already have, if the caller got them from `read`."""
    return next((document.release for document in documents if document.release), None)


def _drss(documents: list[Document]) -> list[DRS]:
    return [document.content for document in documents if isinstance(document.content, DRS)]


def _dialect_of_graphs(corpus: Corpus, like: Dialect | None) -> Dialect:
    """The dialect with the framework and, for graphs of DRSs, with their release and encodings."""
    sample, corpus.passages = peek(corpus.passages, _SAMPLE_SIZE)
    framework = corpus.dialect.framework or _framework(sample, corpus.dialect, like)
    corpus.dialect = structs.replace(corpus.dialect, framework=framework)
    if framework != "drg":
        return corpus.dialect
    documents, graphs = [], []
    for document in _parse_sample(corpus):
        if isinstance(document.content, Graph) and document.content.framework == "drg":
            documents.append(document)
            graphs.append(document.content)
    labels = ({edge.normal or edge.label for edge in graph.edges} for graph in graphs)
    release = corpus.dialect.release or _stated_release(documents) or detect_release_of_graphs(labels)
    return structs.replace(corpus.dialect, release=release, encodings=_encodings(documents, graphs))


def _framework(sample: list[Passage], dialect: Dialect, like: Dialect | None) -> str | None:
    """``drg`` if any graph names it, or else the commonest framework. If none is named, it is guessed."""
    counts = Counter(filter(None, (_named_framework(passage, dialect) for passage in sample)))
    if counts:
        return "drg" if "drg" in counts else counts.most_common(1)[0][0]
    guess_framework = dialect.traits.guess_framework
    if guess_framework is None:
        return None
    found = guess_framework([passage for passage in sample if passage.parsed is None])
    return like.framework if found == "amr" and like and like.framework in DRS_FRAMEWORKS else found


def _named_framework(passage: Passage, dialect: Dialect) -> str | None:
    if passage.parsed is not None and isinstance(passage.parsed.content, Graph):
        return passage.parsed.content.framework
    return identify(passage, dialect.format).framework


def _encodings(documents: list[Document], graphs: list[Graph]) -> tuple[str, ...]:
    """The encodings that the graphs fit. One that they name must fit too: a parser may just copy it."""
    from drskit.encodings.detection import fitting_encodings

    fitting = fitting_encodings([with_normal_edges(graph) for graph in graphs[:_GRAPHS_TO_TELL_ENCODING]])
    for name in dict.fromkeys(document.encoding for document in documents if document.encoding):
        with suppress(SettingsError):
            named = find_encoding(name)
            if named.plain in fitting:
                return (str(named),)
    return tuple(map(str, fitting))


def open_together(
    gold: Source, systems: Sequence[Source], of_gold: ReadOptions, of_systems: ReadOptions
) -> list[Corpus]:
    """The gold corpus and then those of the systems, all with one release. Blank lines at the end are kept.

    Raises PairingError if some hold DRSs and others do not.
    """
    opened = []
    like = None
    if is_folder(gold):
        # A release holds each document in two notations, so here the system's notation picks one.
        first = open_corpus(systems[0], of_systems, padded=True)
        opened.append(first)
        if first.dialect.carries is SBN or first.dialect.framework == "sbn":
            like = Dialect("sbn")
    gold_corpus = open_corpus(gold, of_gold, like, padded=True)
    for system in systems[len(opened) :]:
        opened.append(open_corpus(system, of_systems, like=gold_corpus.dialect, padded=True))
    if len(opened) > 1:
        for number, corpus in enumerate(opened, 1):
            if corpus.name in ("<documents>", "<text>"):
                corpus.name = f"system {number}"
    corpora = [gold_corpus, *opened]
    release = _common_release(corpora)
    for corpus in corpora:
        corpus.dialect = structs.replace(corpus.dialect, release=release)
    _require_drss_on_all_sides(corpora)
    return corpora


def _common_release(corpora: list[Corpus]) -> Release:
    """The first release that a corpus shows. If none does, the way in which gold's boxes connect tells."""
    for corpus in corpora:
        if corpus.dialect.release:
            return corpus.dialect.release
    gold = corpora[0]
    drss = _drss(_parse_sample(gold)) if gold.dialect.carries is DRS else []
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
    possible = [asked] if asked else []
    reason = f"{option('encoding')} names {asked}"
    for corpus in corpora:
        fitting = [find_encoding(name) for name in corpus.dialect.encodings]
        if not fitting:
            continue
        shared = [one for one in possible if one.plain in {other.plain for other in fitting}]
        if possible and not shared:
            raise PairingError(
                f"{reason}, but the graphs of {corpus.name} are in {fitting[0]}; convert one to the other"
            )
        possible = shared or list(fitting)
        if not asked:
            reason = f"the graphs of {corpus.name} are in {possible[0]}"
    return possible[0] if possible else None


def other_release(document: Document, tops: tuple[str, ...] | None) -> str | None:
    """The release that a DRS belongs to, if it was read by the wrong one and that changed the result.

    `tops` are those of the DRS as it was read, or None if it was then ill-formed.
    """
    drs, release = document.content, document.release
    if not isinstance(drs, DRS) or release is None:
        return None
    if tops is not None and PMB2_OPERATORS.isdisjoint(map(itemgetter(1), drs.clauses)):
        return None  # PMB 2 would have rejected a later DRS, and this one has none of its operators.
    shown = detect_release([drs])
    if shown is None or is_pmb2(shown) == is_pmb2(release):
        return None
    checked = check_drs(drs, shown)[0]
    return shown if checked is not None and checked.tops != tops else None
