"""Writing a corpus in another format or encoding."""

import io
from collections import Counter
from contextlib import closing
from typing import TYPE_CHECKING, Literal

from msgspec import Struct

from drskit.core.errors import FileError, Finding, SettingsError, require_choice
from drskit.core.execution import map_in_order
from drskit.corpus.converter import Converter
from drskit.corpus.documents import READING_COST
from drskit.corpus.entries import MISSING, STRAY
from drskit.corpus.inputs import common_encoding, open_corpus
from drskit.corpus.output import Output, require_suffix, would_replace, writing
from drskit.corpus.positions import in_position
from drskit.corpus.registry import FORMATS, format_of_name, layout_to_write, validate
from drskit.corpus.routes import losses
from drskit.corpus.sources import Source, require_one_stdin
from drskit.corpus.workload import Progress, ProgressMeter, fact_count
from drskit.drs.operators import Release
from drskit.encodings.choices import MRP2020, Encoding, find_encoding
from drskit.formats.codec import Dialect
from drskit.graphs.graph import Graph

if TYPE_CHECKING:
    from concurrent.futures import Executor


class Conversion(Struct, frozen=True):
    """What `convert` did. `rejections` has the decisive finding of each document that was not written."""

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
    text: Source | None = None,
    anchors: bool = False,
    ids: Literal["number", "pmb"] = "number",
    lenient: bool = False,
    repair: bool = False,
    jobs: int = 1,
    executor: "Executor | None" = None,
    progress: Progress | None = None,
) -> Conversion:
    """Write the documents of a source (as for `read`) in the format `to`.

    `output` is a path, ``-`` or an open file; without one, the result's `text` holds what was
    written. `to` defaults to the suffix of `output`, and else to ``mrp``. A document that is
    ill-formed, or that the target cannot express, is reported and leaves a placeholder where
    positions count.

    `encoding` is that of the graphs of DRSs: by default ``mrp2020`` for writing, and the one they show
    for reading. SBN becomes its own graph in Penman, unless an encoding is given. `to_layout` lays the
    documents out, and `pmb4` writes clauses as release 4's SBN. `anchors` carries token alignments
    over to graphs, and `ids` says what a graph's id is. `lenient` reads graphs back whatever their
    encoding, tops and redundant edges. `repair` mends model output.
    """
    to = to or format_of_name(str(getattr(output, "name", output))) or "mrp"
    validate(Dialect(to, None, to_layout))
    require_choice("ids", ids, ("number", "pmb"))
    require_one_stdin(source, text)
    asked = Dialect(format or "", release, layout, repair, field=field, offers_repair=True)
    corpus = open_corpus(source, asked, Dialect(to) if to == "sbn" else None, padded=True)
    if anchors and (to != "mrp" or corpus.dialect.format not in ("clf", "mrp")):
        raise SettingsError("anchors go from the alignments of clausal form to MRP graphs only")
    chosen = find_encoding(encoding) if encoding or to == "mrp" else None
    if chosen is None and FORMATS[to].carries is not Graph:
        chosen = common_encoding([corpus], None)
    target = Dialect(to, "4.0" if pmb4 else None, layout_to_write(to, to_layout, corpus.dialect))
    as_table = (".tsv",) if (to, target.layout) == ("sbn", "tsv") else ()
    require_suffix(output, to, FORMATS[to].suffixes + as_table)
    converter = Converter(
        corpus.dialect, target, chosen, str(chosen or MRP2020), bool(encoding), anchors, ids, lenient
    )
    notes = list(filter(None, [losses(FORMATS[corpus.dialect.format].carries, FORMATS[to].carries, chosen)]))
    meter = ProgressMeter(corpus, progress)
    results = map_in_order(
        converter.convert,
        in_position(corpus, text, notes, by_number=to != "mrp"),
        lambda entry: 2 * READING_COST * fact_count(entry, corpus.dialect),
        jobs,
        executor,
    )
    written = simplified = 0
    rejections: list[Finding] = []
    repairs: Counter[str] = Counter()
    buffer = io.StringIO()
    with closing(results), writing(buffer if output is None else output, [source, text]) as write:
        for converted in results:
            code = converted.rejection and converted.rejection.code
            write("" if code == STRAY.code else converted.text)
            meter.advance()
            written += converted.rejection is None
            simplified += converted.loses_details
            if converted.repairs:
                repairs.update(converted.repairs)
            if converted.rejection is not None and code != MISSING.code:
                rejections.append(converted.rejection)
        if not written and not rejections:
            raise FileError(f"{corpus.name} holds no documents")
        if not written and would_replace(output):
            raise FileError(f"every document is rejected, so {output} is kept; the first: {rejections[0]}")
    if simplified:
        notes.append(f"Penman has no anchors or edge attributes; {simplified} graphs lose theirs")
    return Conversion(
        written, rejections, dict(repairs), notes, buffer.getvalue() if output is None else None
    )
