"""``drskit show``."""

import shutil
import sys
from typing import Unpack

import click

from drskit.cli import options, printing
from drskit.core.errors import SettingsError
from drskit.corpus.output import writing
from drskit.drawing.picture import PICTURE_FORMATS
from drskit.drawing.show import VIEWS, WIDTH, Picture, show


class _Options(options.ReadingOptions):
    """The options that go to `show` as they are."""

    view: str | None
    encoding: str | None
    sentence: bool
    text: str | None
    repair: bool


@click.command("show", short_help="Draw a document.")
@click.argument("source", metavar="INPUT", type=options.PATH)
@click.option(
    "-o",
    "--output",
    type=options.PATH,
    metavar="FILE",
    default="-",
    help="Its suffix picks the format: .txt .svg .tex .dot .png .pdf. [default: standard output]",
)
@click.option("-d", "--document", type=int, metavar="N", help="The document to draw, from 1. [default: 1]")
@click.option(
    "--view",
    type=click.Choice(VIEWS),
    help="Boxes (nested or flat), the graph, or Power's scoped graph. [default: nested, if it can be]",
)
@options.encoding("Draw the graph in this encoding.")
@click.option(
    "--to",
    type=click.Choice(PICTURE_FORMATS),
    help="Picture format. [default: by the suffix of -o, or text or dot]",
)
@click.option(
    "--width",
    type=int,
    metavar="N",
    help=f"Characters in a row of boxes. [default: the terminal's, or {WIDTH}]",
)
@click.option("--sentence", is_flag=True, help="Put the document's text in the picture.")
@options.text
@options.repair
@options.reading
def command(
    *,
    source: str,
    output: str,
    document: int | None,
    to: str | None,
    width: int | None,
    **given: Unpack[_Options],
) -> None:
    """Draw a document as boxes or as a graph.

    \b
    Examples:
      drskit show dev.txt --document 7
      drskit show dev.txt --encoding bb -o graph.pdf
    """
    on_terminal = output == "-" and sys.stdout.isatty()
    if on_terminal and to in ("png", "pdf"):
        raise SettingsError(f"a terminal cannot show {to.upper()}; name a file with -o")
    if width is None:
        width = shutil.get_terminal_size().columns if on_terminal and to in (None, "text", "ascii") else WIDTH
    # Text is for the terminal, so it follows its encoding. Every other format is UTF-8.
    as_text = output == "-" and to in (None, "text", "ascii")
    number = 1 if document is None else document
    picture = show(source, None if as_text else output, document=number, to=to, width=width, **given)
    if as_text:
        _print(picture, to)
    if document is None and picture.has_more:
        picture.notes.append("this is document 1; --document N draws another")
    printing.remarks(picture.notes, "note: ")


def _print(picture: Picture, to: str | None) -> None:
    if to is None and picture.is_graph:
        with writing("-") as write:
            write(picture.dot())
        return
    text = picture.text(ascii=to == "ascii")
    try:
        text.encode(sys.stdout.encoding)
    except UnicodeEncodeError:
        text = picture.text(ascii=True, charset=sys.stdout.encoding)
    printing.result(text.removesuffix("\n"))
