from contextlib import ExitStack

import click
from msgspec import structs

from drskit.cli import options, printing
from drskit.cli.compat.signature_file import read_signature
from drskit.cli.compat.stand_in import stand_in
from drskit.core.errors import RejectedError, SettingsError
from drskit.corpus.checking import check_document
from drskit.corpus.documents import read
from drskit.corpus.output import writing
from drskit.corpus.registry import codec
from drskit.corpus.routes import as_drs
from drskit.drs.alignments import aligned_text, anchors_of
from drskit.drs.clauses import CONCEPT, REFERENT, CheckedDRS
from drskit.encodings.choices import Encoding, find_encoding
from drskit.encodings.encoder import encode_drs
from drskit.formats.codec import Dialect
from drskit.formats.document import Document, locate
from drskit.graphs.graph import Graph

_CONCEPTS = {"ln": "label", "lnr": "reified-node", "le": "edge", "ler": "reified-edge"}
_MEMBERSHIPS = {
    "in all": "explicit",
    "in arg1": "implicit",
    "type all": "typed",
    "type arg1": "typed-implicit",
}


@stand_in("clf2graph", "drskit convert")
@click.option("--input", "source", type=options.PATH, required=True, help="Clausal DRSs.")
@click.option("--raw", type=options.PATH, help="The raw text, a line for each DRS.")
@click.option("--output", type=options.PATH, default="-", help="Where the MRP graphs go.")
@click.option("--anchored-out", type=options.PATH, help="Where the same graphs go, with anchors.")
@click.option("--sig", type=options.PATH, help="A signature file.")
@click.option("--enum", is_flag=True, help="Number the graphs from 0, in place of PMB ids.")
@click.option("--keep-refs", is_flag=True, help="Keep a membership edge that a concept in the box implies.")
@click.option("--prov", help="The graphs' provenance.")
@click.option("-c", "concept", type=click.Choice(list(_CONCEPTS)), default="ln", help="Concepts.")
@click.option("-in", "labels", type=click.Choice(["in", "type"]), default="in", help="Membership labels.")
@click.option(
    "-bm", "members", type=click.Choice(["all", "arg1"]), default="all", help="Explicit or implicit."
)
@click.option("-rmid", "chain", is_flag=True, help="Chain the arguments.")
@click.option("-noarg", "bare", is_flag=True, help="No a1 and a2 labels.")
@click.option("-rle", "predicate_edge", is_flag=True, help="Predicates as edge labels.")
def command(
    source: str,
    raw: str | None,
    output: str,
    anchored_out: str | None,
    sig: str | None,
    enum: bool,
    keep_refs: bool,
    prov: str | None,
    concept: str,
    labels: str,
    members: str,
    chain: bool,
    bare: bool,
    predicate_edge: bool,
) -> None:
    """DRS2Graph's converter from clauses to graphs."""
    if bare and not chain:
        raise SettingsError("a fork needs its argument labels: -noarg goes with -rmid")
    encoding = find_encoding(
        f"arguments={'fork' if not chain else 'chain' if bare else 'chain-args'},"
        f"predicate={'edge' if predicate_edge else 'node'},"
        f"concept={_CONCEPTS[concept]},membership={_MEMBERSHIPS[f'{labels} {members}']}"
    )
    extras: tuple[tuple[str, str | int], ...] = (("provenance", prov),) if prov else ()
    if enum:  # The ids alone would not show it if the first document is rejected.
        extras += (("ids_from", 0),)
    inputs = [source, raw, sig]
    with ExitStack() as stack:
        outputs = [(stack.enter_context(writing(output, inputs)), False)]
        if anchored_out is not None:
            outputs.append((stack.enter_context(writing(anchored_out, inputs)), True))
        for document in read(source, "clf", release=read_signature(sig), text=raw):
            name = str(document.number - 1) if enum else document.pmb_id or str(document.number)
            try:
                for write, anchors in outputs:
                    graph = _encode(document, encoding, keep_refs, anchors)
                    text = aligned_text(document) if anchors and raw is None else document.sentence
                    named = structs.replace(
                        document, content=graph, id=name, sentence=text, extras=extras, encoding=str(encoding)
                    )
                    write(codec("mrp").write(named, Dialect("mrp")))
            except RejectedError as error:
                printing.remarks([locate(error.findings[0], document)])


def _encode(document: Document, encoding: Encoding, keep_refs: bool, anchors: bool) -> Graph:
    drs = as_drs(check_document(document).require(), encoding)
    items = list(range(len(drs.clauses)))
    if not keep_refs and encoding.concept != "label":
        implied = {(drs.clauses[i][0], "REF", drs.clauses[i][3]) for i in items if drs.kinds[i] is CONCEPT}
        items = [i for i in items if drs.kinds[i] is not REFERENT or drs.clauses[i] not in implied]
    kept = CheckedDRS(tuple(drs.clauses[i] for i in items), tuple(drs.kinds[i] for i in items), drs.tops)
    spans = anchors_of(document) if anchors else None
    return encode_drs(kept, encoding, spans and [spans[i] for i in items])
