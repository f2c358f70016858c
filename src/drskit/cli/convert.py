"""``drskit convert``."""

from typing import Literal, Unpack

import click
from msgspec import structs

from drskit.cli import options, printing
from drskit.cli.workers import running
from drskit.corpus.conversion import convert
from drskit.corpus.registry import FORMATS, layout_names
from drskit.encodings.choices import find_encoding
from drskit.logic.exports import EXPORTS


class _Options(options.ReadingOptions):
    """The options that go to `convert` as they are."""

    to: str | None
    to_layout: str | None
    text: str | None
    anchors: bool
    ids: Literal["number", "pmb"]
    lenient: bool
    pmb4: bool
    raise_tenses: bool
    worlds: bool
    repair: bool


@click.command("convert", short_help="Write another format, a graph encoding or logic.")
@click.argument("source", metavar="INPUT", type=options.PATH)
@click.option(
    "-o", "--output", type=options.PATH, metavar="FILE", default="-", help="[default: standard output]"
)
@click.option(
    "--to",
    type=click.Choice([*FORMATS, *EXPORTS]),
    help="Output format. [default: by the suffix of -o, or mrp]",
)
@options.encoding("The encoding of the graphs, written or read; mrp2020 by default.")
@click.option(
    "--keep-redundant", is_flag=True, help="Keep concepts that another concept of their referent implies."
)
@options.text
@click.option(
    "--anchors", is_flag=True, help="Anchor nodes and edges in the text, from the token alignments."
)
@click.option(
    "--ids",
    type=click.Choice(["number", "pmb"]),
    default="number",
    help="The id of a graph: its document's number (the default) or its PMB id.",
)
@click.option(
    "--lenient", is_flag=True, help="Read graphs back whatever their encoding, tops and redundant edges."
)
@click.option(
    "--to-layout",
    type=click.Choice(layout_names()),
    help="Layout of the SBN or clauses written. [default: as read]",
)
@click.option("--pmb4", is_flag=True, help="Write clauses as SBN with the indices of release 4.")
@options.raise_tenses
@click.option("--worlds", is_flag=True, help="Give every predicate of a formula a world.")
@options.repair
@options.reading
@options.running
def command(
    *,
    source: str,
    output: str,
    encoding: str | None,
    keep_redundant: bool,
    jobs: int,
    scheduler: str | None,
    **given: Unpack[_Options],
) -> None:
    """Write documents in another format or graph encoding, or as first-order logic.

    Exits with 1 if some documents were rejected; all the others are written.

    \b
    Example:
      drskit convert dev.txt --encoding bb -o dev.mrp
    """
    chosen = structs.replace(find_encoding(encoding), redundant="keep") if keep_redundant else encoding
    with running(jobs, scheduler, prints_as_it_goes=output == "-") as execution:
        done = convert(source, output, encoding=chosen, **execution, **given)
    printing.remarks(done.notes, "note: ")
    if done.repairs:
        printing.remarks([f"repaired: {printing.tallied(done.repairs)}"])
    if done.rejections:
        summary = f"{printing.count(done.written, 'document')} written, {len(done.rejections):,} rejected"
        printing.remarks([*done.rejections, summary])
        raise click.exceptions.Exit(1)
