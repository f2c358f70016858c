"""``drskit find``."""

from typing import Unpack

import click
import msgspec

from drskit.analysis.find import Hit, find
from drskit.cli import options, printing
from drskit.cli.workers import running
from drskit.core.markup import printable
from drskit.corpus.output import writing
from drskit.formats.lines import one_line
from drskit.matching import DEFAULT_LIMIT
from drskit.metrics.clause import IGNORABLE


@click.command("find", short_help="List the documents that hold some clauses.")
@click.argument("pattern")
@click.argument("source", metavar="INPUT", type=options.PATH)
@click.option("--ignore", type=click.Choice(IGNORABLE), multiple=True, help="Take all of these as equal.")
@click.option("--json", "as_json", is_flag=True, help="Print a JSON line for each document.")
@options.encoding("The encoding of graphs of DRSs, if they do not show it.")
@options.limit(DEFAULT_LIMIT)
@options.reading
@options.running
def command(
    *,
    pattern: str,
    source: str,
    ignore: tuple[str, ...],
    as_json: bool,
    encoding: str | None,
    limit: int | None,
    jobs: int,
    scheduler: str | None,
    **reading: Unpack[options.ReadingOptions],
) -> None:
    """Print the id or number, and the sentence, of each document that holds PATTERN.

    PATTERN is clauses parted by semicolons, with any names for the variables, and with constants in
    double quotes. score --only takes the output.

    \b
    Example:
      drskit find 'a NEGATION b; b Name x "Tom"' dev.txt
    """
    with running(jobs, scheduler) as execution:
        search = find(pattern, source, ignore=ignore, encoding=encoding, limit=limit, **execution, **reading)
    with writing("-") as write:
        for hit in search:
            write(_json_line(hit) if as_json else _text_line(hit))
    summary = f"found in {len(search):,} of {printing.count(search.documents, 'document')}"
    if search.rejections:
        summary += f"; {len(search.rejections):,} rejected, and not searched"
    if search.undecided:
        summary += f"; {len(search.undecided):,} undecided, for which a higher --limit searches longer"
    printing.remarks([*search.rejections, *search.undecided, summary])


def _text_line(hit: Hit) -> str:
    return f"{hit.name}\t{printable(one_line(hit.sentence or ''))}\n"


def _json_line(hit: Hit) -> str:
    line = {"document": hit.document, "id": hit.id}
    if hit.name != (hit.id or str(hit.document)):
        line["name"] = hit.name
    return msgspec.json.encode(line).decode() + "\n"
