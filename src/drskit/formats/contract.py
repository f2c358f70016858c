"""The contract of a format: all that the rest of drskit may know of it.

Code never tests the name of a format. It asks what the format carries, or for one of its other traits.
docs/extending.md shows how to add a format or a layout.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain

from msgspec import Struct

from drskit.formats.document import Content, Document, Identity, Passage, Release


class Layout(Struct, frozen=True, kw_only=True):
    """One way in which a file sets its documents apart.

    Attributes:
        split: Cuts the lines of a file, whose path it is given, into passages. It parses nothing.
        write: Gives the text of a document, with whatever separates it from the next.
        placeholder: Gives the text that keeps the position of a rejected document, from the reason.
        fits: Says whether the first lines of a file show this layout. Without it, users must name the layout.
        suffixes: The endings that a file in this layout may have, beside those of its format.
        takes_chunks: `split` also takes strings of many lines, and gives the same passages however these
            are cut, and from the first line of any passage on. Workers then read their own parts of a file.
    """

    split: Callable[[Iterator[str], str | None], Iterator[Passage]]
    write: Callable[[Document], str]
    placeholder: Callable[[str, Document], str] = lambda reason, document: "\n"
    fits: Callable[[list[str]], bool] | None = None
    suffixes: tuple[str, ...] = ()
    takes_chunks: bool = False


def lines_in(chunks: Iterable[str]) -> Iterator[str]:
    """A *chunk* is one or more whole lines, with a line break between them and none at its end."""
    return chain.from_iterable(chunk.split("\n") for chunk in chunks)


NOTHING = "(?!)"
"""The regular expression that no text matches."""


class Syntax(Struct, frozen=True, kw_only=True):
    """Regular expressions by which a format is recognised, and told from the prose that models add.

    Attributes:
        telltale: Matches at the start of a typical line.
        first_token: Matches at the start of a document. Needed only if `telltale` skips ahead in its line.
        comment_mark: The character that starts a comment, if the format has comments.
        verbatim: A quoted string or a comment. Any character is allowed in these.
        start: The place in a longer text where a document starts.
        fragment: Shows that text is a broken part of a document, and no prose.
        line: A line that belongs to a document, in a format whose documents end with their last such line.
        brackets: The two brackets, in a format whose documents end when these are closed.
        bare_name: A name of several words that lacks its quotes, as the first group.
    """

    telltale: str = NOTHING
    first_token: str = ""
    comment_mark: str = ""
    verbatim: str = r'"(?:[^"\\\n]|\\.)*+"?|(?<![^\s()])#.*'
    start: str = NOTHING
    fragment: str = NOTHING
    line: str = NOTHING
    brackets: str = ""
    bare_name: str = NOTHING


class Format(Struct, frozen=True, kw_only=True):
    """A way to write documents in a file. Its functions open no file, and do not check well-formedness.

    Attributes:
        name: What users call it, as in ``--from clf``.
        carries: The type of its documents' content: `DRS`, `SBN` or `Graph`.
        metric: The metric that scores it, unless another is asked for.
        parse: Reads one document. Raises RejectedError if nothing of it can be read.
        layouts: Its layouts by name. A file has the first that fits it, or else the usual one.
        usual_layout: The name of the usual layout, which is also written unless another is asked for.
        identify: Finds the ids and the sentence of a document without parsing all of it.
        syntax: How to recognise it.
        suffixes: The endings of its files.
        release_suffix: The ending of its files in a folder of a PMB release, if the PMB has any.
        fact_mark: A character that occurs about once in each fact, to estimate work.
        is_whole_document: Says whether a single line can be a whole document.
        default_encoding: The encoding that an SBN gets in this format. If None, its own graph is written.
        holds_alignments: Its comments tie each clause to tokens of the text.
        holds_anchors: Its graphs keep their anchors and the attributes of their edges.
        numbered_by_id: A document's id gives its position, whatever the order of the file.
        names_framework: Each of its graphs says which framework it is in.
        guess_framework: Finds the framework of a file from some passages, if its graphs need not name one.
    """

    name: str
    carries: type[Content]
    metric: str
    parse: "Callable[[Passage, Dialect], Document]"
    layouts: dict[str, Layout]
    usual_layout: str
    identify: Callable[[Passage], Identity] = lambda passage: Identity()
    syntax: Syntax = Syntax()
    suffixes: tuple[str, ...] = ()
    release_suffix: str | None = None
    fact_mark: str = "\n"
    is_whole_document: Callable[[str], bool] = lambda line: True
    default_encoding: str | None = None
    holds_alignments: bool = False
    holds_anchors: bool = False
    numbered_by_id: bool = False
    names_framework: bool = False
    guess_framework: Callable[[Sequence[Passage]], str] | None = None


FORMATS: dict[str, Format] = {}
"""The formats by name. `corpus.registry` fills it."""


def register(*formats: Format) -> None:
    """Make formats known. If the telltales of several match a line, the one registered first wins."""
    FORMATS.update({format.name: format for format in formats})


class ReadOptions(Struct, frozen=True, kw_only=True):
    """What a user says about how to read an input. A field that is None is detected from the input.

    `field` names the column of a table that holds the documents. The others are as in `Dialect`.
    """

    format: str | None = None
    release: Release | None = None
    layout: str | None = None
    field: str | None = None
    framework: str | None = None
    repair: bool = False
    offers_repair: bool = False

    def dialect(self, format: str, layout: str | None, table: str | None = None) -> "Dialect":
        """The dialect of an input that was found to have this format, layout and kind of table."""
        return Dialect(
            format=format,
            release=self.release,
            layout=layout,
            repair=self.repair,
            framework=self.framework,
            offers_repair=self.offers_repair,
            table=table,
        )


class Dialect(Struct, frozen=True):
    """How one file is read or written. It is decided once, and sent to workers along with the passages.

    Attributes:
        format: The name of the format.
        release: The PMB release whose operators the clauses use.
        layout: The name of the layout, or None for the format's usual one.
        repair: Whether ill-formed documents are mended.
        framework: The framework of the graphs.
        encodings: The names of the encodings that the graphs of DRSs fit.
        offers_repair: Whether the message about an ill-formed document says that it could be mended.
        table: The kind of table that the file is, if any: tsv, csv, semicolons, jsonl or json.
    """

    format: str
    release: Release | None = None
    layout: str | None = None
    repair: bool = False
    framework: str | None = None
    encodings: tuple[str, ...] = ()
    offers_repair: bool = False
    table: str | None = None

    @property
    def traits(self) -> Format:
        """All that the format declares."""
        return FORMATS[self.format]

    @property
    def carries(self) -> type[Content]:
        return self.traits.carries

    @property
    def suffixes(self) -> tuple[str, ...]:
        return self.traits.suffixes + self._layout.suffixes

    @property
    def takes_chunks(self) -> bool:
        return self._layout.takes_chunks

    @property
    def _layout(self) -> Layout:
        layouts = self.traits.layouts
        return layouts.get(self.layout or "") or layouts[self.traits.usual_layout]

    def split(self, chunks: Iterator[str], path: str | None) -> Iterator[Passage]:
        return self._layout.split(chunks if self.takes_chunks else lines_in(chunks), path)

    def parse(self, passage: Passage) -> Document:
        return FORMATS[self.format].parse(passage, self)

    def write(self, document: Document) -> str:
        return self._layout.write(document)

    def placeholder(self, reason: str, document: Document) -> str:
        return self._layout.placeholder(reason, document)


def was_read_by(parse: Callable[[Passage, Dialect], Document], document: Document) -> bool:
    """Whether this parser read the document, so that its writer may keep how the text was presented."""
    return document.origin is not None and FORMATS[document.origin.format].parse is parse
