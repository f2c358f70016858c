"""Writing a corpus in another format or encoding."""

import io
from collections import Counter
from collections.abc import Callable
from contextlib import closing
from typing import TYPE_CHECKING, ClassVar, Literal

from msgspec import Struct, structs

from drskit.core.errors import FileError, Finding, RejectedError, SettingsError, rejection, require_choice
from drskit.core.execution import Execution, Progress
from drskit.corpus.anchors import aligned_text, anchors_of, require_fitting_text
from drskit.corpus.checking import CheckedContent, CheckedDocument, read_and_check
from drskit.corpus.inputs import common_encoding, open_corpus
from drskit.corpus.output import Output, require_suffix, would_replace, writing
from drskit.corpus.positions import InPosition
from drskit.corpus.read_back import read_back
from drskit.corpus.registry import FORMATS, format_of_name, layout_to_write, validate
from drskit.corpus.routes import as_drs, as_formula, as_graph, as_sbn, losses, reencoded, with_raised_tenses
from drskit.corpus.sources import Corpus, ProgressMeter, Source, reading_cost, require_one_stdin
from drskit.drs.alignments import alignments
from drskit.drs.clauses import DRS, CheckedDRS
from drskit.drs.operators import Release
from drskit.encodings.choices import MRP2020, Encoding, find_encoding
from drskit.encodings.encoder import Spans
from drskit.formats.contract import Dialect, ReadOptions
from drskit.formats.document import Content, Document, Passage, locate
from drskit.graphs.graph import Graph
from drskit.logic.exports import EXPORTS
from drskit.sbn.items import SBN, CheckedSBN

if TYPE_CHECKING:
    from concurrent.futures import Executor


class Conversion(Struct, frozen=True):
    """What `convert` did.

    Attributes:
        written: The number of documents that were written.
        rejections: The decisive finding of each document that was not written.
        repairs: How often each kind of repair was made.
        notes: Remarks, such as what the target format cannot hold.
        text: All that was written, if `convert` was given no output.

    Example:
        >>> conversion = convert(["cat.n.01", "cat.n"], to="penman")
        >>> conversion.written, conversion.rejections[0].document
        (1, 2)
    """

    written: int
    rejections: list[Finding]
    repairs: dict[str, int]
    notes: list[str]
    text: str | None = None


def convert(
    source: Source,
    output: Output | None = None,
    *,
    to: str | None = None,
    encoding: str | Encoding | None = None,
    format: str | None = None,
    release: Release | None = None,
    layout: str | None = None,
    field: str | None = None,
    to_layout: str | None = None,
    pmb4: bool = False,
    raise_tenses: bool = False,
    worlds: bool = False,
    text: Source | None = None,
    anchors: bool = False,
    ids: Literal["number", "pmb"] = "number",
    lenient: bool = False,
    repair: bool = False,
    jobs: int = 1,
    executor: "Executor | None" = None,
    progress: Progress | None = None,
) -> Conversion:
    """Write the documents of a source in another format or encoding.

    A document that is ill-formed, or that the target cannot express, is reported in the result.
    Where documents pair by position, it leaves a placeholder, so that the others keep their places.

    Args:
        source: The documents, as for `read`.
        output: A path, ``-`` or an open file. Without one, the result's `text` holds what was written.
        to: The format to write. By default the suffix of `output` tells it, and else it is ``mrp``.
            Beside those of `read`, there are ``fol`` and ``tptp`` for first-order logic.
        encoding: The graph encoding of DRSs. By default graphs are written in ``mrp2020``, and are read in
            the encoding that they show. Without one, SBN becomes its own graph in Penman.
        format: The format of the source, as for `read`.
        release: The PMB release of the source, as for `read`.
        layout: The layout of the source, as for `read`.
        field: The column that holds the documents, as for `read`.
        to_layout: The layout to write. If the format stays the same, so does the layout by default.
        pmb4: Write clauses as SBN with the indices of PMB 4.
        raise_tenses: Put tenses where the PMB does, though that changes the meaning: outside negation
            and modals in clauses, and inside them in SBN.
        worlds: Give every predicate of a formula a world, as for `to_formula`.
        text: The raw text, with a line for each document.
        anchors: Carry the token alignments of clauses or SBN over to MRP graphs. A document whose
            tokens are not in their places in the `text` is rejected.
        ids: What a graph's id is: its document's ``number``, or its ``pmb`` id.
        lenient: Read graphs back whatever their encoding, tops and redundant edges.
        repair: Mend ill-formed output of a model, where that is possible.
        jobs: The number of processes, or 0 for one per core.
        executor: A `concurrent.futures.Executor` to use in place of those processes.
        progress: Called with the number of documents done, and their likely total or None.

    Returns:
        A `Conversion`, which says what was written and what was rejected.

    Raises:
        FileError: The source cannot be read or is empty, or the output cannot be written.
        PairingError: The `text` has another length, or the graphs are not in the `encoding`.
        SettingsError: An option has an unknown value, or does not fit the formats.

    Example:
        >>> print(convert(["cat.n.01"], to="clf").text.strip())
        b1 REF x1
        b1 cat "n.01" x1
    """
    to = to or _format_of_output(output)
    require_choice("format", to, (*FORMATS, *EXPORTS))
    validate(ReadOptions(layout=to_layout))
    require_choice("ids", ids, ("number", "pmb"))
    require_one_stdin(source, text)
    asked = ReadOptions(
        format=format, release=release, layout=layout, repair=repair, field=field, offers_repair=True
    )
    # Of the two notations in the folder of a PMB release, SBN is read only to write SBN.
    like = Dialect(to) if to in FORMATS and FORMATS[to].carries is SBN else None
    corpus = open_corpus(source, asked, like=like, padded=True)
    if anchors:
        _require_anchors_to_carry(corpus.dialect, to)
    converter: _Converter | _Exporter
    if to in EXPORTS:
        require_suffix(output, to, EXPORTS[to].suffixes)
        read_in = find_encoding(encoding) if encoding else common_encoding([corpus], None)
        converter = _Exporter(source=corpus.dialect, encoding=read_in, to=to, worlds=worlds, lenient=lenient)
    else:
        target = Dialect(to, layout=layout_to_write(to, to_layout, corpus.dialect))
        chosen = _choose_encoding(corpus, target, encoding)
        require_suffix(output, to, target.suffixes)
        converter = _Converter(
            source=corpus.dialect,
            target=target,
            encoding=chosen,
            encoding_name=str(chosen or MRP2020),
            reencodes=bool(encoding),
            anchors=anchors,
            pmb_ids=ids == "pmb",
            lenient=lenient,
            pmb4=pmb4,
            raise_tenses=raise_tenses,
        )
    execution = Execution(jobs, executor, progress)
    buffer = io.StringIO()
    with writing(buffer if output is None else output, [source, text]) as write:
        conversion = _convert_all(corpus, text, converter, write, execution)
        if not conversion.written and would_replace(output):
            first = conversion.rejections[0]
            raise FileError(f"every document is rejected, so {output} is kept; the first: {first}")
    return structs.replace(conversion, text=buffer.getvalue() if output is None else None)


def _format_of_output(output: Output | None) -> str:
    name = str(getattr(output, "name", output))
    stem = name.lower().removesuffix(".gz")
    exports = (to for to, export in EXPORTS.items() if stem.endswith(export.suffixes))
    return format_of_name(name) or next(exports, "mrp")


def _require_anchors_to_carry(source: Dialect, to: str) -> None:
    source_has_them = source.traits.holds_alignments or source.traits.holds_anchors or source.carries is SBN
    if not (source_has_them and to in FORMATS and FORMATS[to].holds_anchors):
        raise SettingsError("anchors go from the alignments of clausal form or SBN to MRP graphs only")


def _choose_encoding(corpus: Corpus, target: Dialect, asked: str | Encoding | None) -> Encoding | None:
    """The encoding of the graphs that are written, or else of those that are read back."""
    if named := asked or target.traits.default_encoding:
        return find_encoding(named)
    return None if target.carries is Graph else common_encoding([corpus], None)


def _convert_all(
    corpus: Corpus,
    text: Source | None,
    converter: "_Converter | _Exporter",
    write: Callable[[str], object],
    execution: Execution,
) -> Conversion:
    meter = ProgressMeter(corpus, execution.progress)
    passages = InPosition(corpus, text, by_number=converter.keeps_positions)
    written = simplified = unanchored = 0
    rejections: list[Finding] = []
    repairs: Counter[str] = Counter()
    pack = corpus.pack if text is None else list  # A passage with its raw text is not as the file has it.
    with closing(execution.map(converter.convert, passages, converter.cost, pack)) as results:
        for converted in results:
            write(converted.text)
            meter.advance()
            if converted.rejection is not None:
                rejections.append(converted.rejection)
            elif not converted.fills_gap:
                written += 1
            simplified += converted.loses_details
            unanchored += converted.lacks_anchors
            if converted.repairs:
                repairs.update(converted.repairs)
    rejections += passages.strays
    if not written and not rejections:
        raise FileError(f"{corpus.name} holds no documents")
    lost = converter.losses
    notes = [lost, *passages.notes] if lost else passages.notes
    if simplified:
        notes.append(f"Penman has no anchors or edge attributes; {simplified} graphs lose theirs")
    if unanchored:
        notes.append(
            f"{unanchored} graphs have no anchors, since their documents have no offsets in comments"
        )
    return Conversion(written, rejections, dict(repairs), notes)


class _Converted(Struct, frozen=True, gc=False):
    """The text to write: a document, or a placeholder if it has a `rejection` or `fills_gap`."""

    text: str
    rejection: Finding | None = None
    fills_gap: bool = False
    repairs: tuple[str, ...] = ()
    loses_details: bool = False
    lacks_anchors: bool = False


class _Worker(Struct, frozen=True, kw_only=True):
    """What is sent to other processes, along with passages in the dialect `source`."""

    source: Dialect
    encoding: Encoding | None
    lenient: bool

    def cost(self, passage: Passage) -> float:
        """Writing a document takes about as long as reading it."""
        return 2 * reading_cost(passage)


def _rejected(passage: Passage, finding: Finding, placeholder: str) -> _Converted:
    return _Converted(placeholder, fills_gap=True) if passage.missing else _Converted(placeholder, finding)


class _Exporter(_Worker, frozen=True, kw_only=True):
    """Writes documents as formulas, in the export named `to`."""

    to: str
    worlds: bool

    keeps_positions: ClassVar[bool] = True
    losses: ClassVar[None] = None

    def convert(self, passage: Passage) -> _Converted:
        checked, export = read_and_check(passage, self.source), EXPORTS[self.to]
        try:
            checked = read_back(checked, self.encoding, self.source.release, lenient=self.lenient)
            content = checked.content or checked.require()  # with its accents composed, so that names agree
            formula = as_formula(content, self.encoding, self.source.release, worlds=self.worlds)
        except RejectedError as error:
            finding = locate(error.findings[0], checked.document)
            return _rejected(passage, finding, export.placeholder(finding.message))
        return _Converted(export.line(formula, checked.document.number), repairs=checked.repairs)


class _Converter(_Worker, frozen=True, kw_only=True):
    """Writes documents in the dialect `target`.

    With `reencodes`, a graph in another encoding is put in `encoding`. The rest are options of `convert`.
    """

    target: Dialect
    encoding_name: str
    reencodes: bool
    anchors: bool
    pmb_ids: bool
    pmb4: bool
    raise_tenses: bool

    @property
    def keeps_positions(self) -> bool:
        return not self.target.traits.numbered_by_id

    @property
    def losses(self) -> str | None:
        return losses(self.source.carries, self.target.carries, self.encoding)

    def convert(self, passage: Passage) -> _Converted:
        checked = read_and_check(passage, self.source)
        document = checked.document
        try:
            if self.target.carries is not Graph:
                checked = read_back(checked, self.encoding, self.source.release, lenient=self.lenient)
            elif self.source.repair:
                checked = self._with_salvaged_graph(checked)
            document, content = checked.document, checked.require()
            if self.anchors and passage.sentence is not None:
                require_fitting_text(document, passage.sentence)
            spans = anchors_of(document) if self.anchors else None
            if self.target.carries is Graph:
                result = self._to_graph(document, content, spans)
            else:
                result = self._to_clauses_or_sbn(document, content)
            result = structs.replace(
                result, id=self._id(document), sentence=self._sentence(passage, document)
            )
            text = self.target.write(result)
        except RejectedError as error:
            finding = locate(error.findings[0], document)
            return _rejected(passage, finding, self.target.placeholder(finding.message, document))
        lacks_anchors = self.anchors and not isinstance(content, Graph) and not any(spans or ())
        loses_details = self._loses_details(result.content)
        return _Converted(
            text, repairs=checked.repairs, loses_details=loses_details, lacks_anchors=lacks_anchors
        )

    def _with_salvaged_graph(self, checked: CheckedDocument) -> CheckedDocument:
        """A damaged graph of a DRS is read back and encoded again. Any other stays as it is."""
        if not isinstance(checked.content, Graph) or checked.content.framework != "drg":
            return checked
        own = find_encoding(self.source.encodings[0]) if self.source.encodings else self.encoding
        salvaged = read_back(checked, own, self.source.release)
        if salvaged.repairs == checked.repairs:
            return checked
        graph = as_graph(salvaged.require(), own, anchors_of(salvaged.document))
        return salvaged.with_content(checked.document, graph, [])

    def _to_graph(self, document: Document, content: CheckedContent, spans: Spans | None) -> Document:
        """The document with its graph, and with the name of the encoding that this graph has."""
        if isinstance(content, Graph) and content.framework != "sbn":
            if self.reencodes and self.encoding:
                graph = reencoded(content, self.encoding, self.source)
                if graph is not None:
                    return structs.replace(document, content=graph, encoding=self.encoding_name)
            return structs.replace(document, content=content)
        graph = as_graph(content, self.encoding, spans, self.raise_tenses)
        is_encoded = self.encoding is not None or isinstance(content, CheckedDRS)
        return structs.replace(document, content=graph, encoding=self.encoding_name if is_encoded else None)

    def _to_clauses_or_sbn(self, document: Document, content: CheckedContent) -> Document:
        if self.target.carries is DRS:
            content = with_raised_tenses(content) if self.raise_tenses else content
            return structs.replace(document, content=DRS(as_drs(content, self.encoding).clauses))
        if isinstance(content, CheckedSBN):
            return structs.replace(document, content=content.sbn)
        from drskit.translation.to_sbn import Hints

        hints = Hints(alignments(document), pmb4=self.pmb4, raised_tenses=self.raise_tenses)
        return structs.replace(document, content=as_sbn(content, self.encoding, hints).sbn)

    def _id(self, document: Document) -> str | None:
        """The id to write. A graph that gets None has its document's number as its id."""
        if not self.pmb_ids:
            keeps_own = self.source.carries in (Graph, self.target.carries)
            return document.id if keeps_own else None
        if document.pmb_id is None:
            raise rejection("no-pmb-id", "the document has no PMB id, such as p00/d0004, to name its graph")
        return document.pmb_id

    def _sentence(self, passage: Passage, document: Document) -> str | None:
        # Offsets count in the raw text, and a header has only the tokenised sentence.
        if self.anchors and passage.sentence is None and isinstance(document.content, DRS | SBN):
            return aligned_text(document) or document.sentence
        return document.sentence

    def _loses_details(self, content: Content | None) -> bool:
        drops_anchors = self.source.traits.holds_anchors and not self.target.traits.holds_anchors
        if not drops_anchors or not isinstance(content, Graph):
            return False
        return any(node.anchors for node in content.nodes) or any(edge.attributes for edge in content.edges)
