"""Penman files: bracketed graphs with ``#`` comments, and where one graph ends and the next begins.

Every command loads this module to recognise Penman, so the reader and the writer are imported on first use.
"""

import re
from collections import Counter, deque
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import chain, islice
from typing import cast

from msgspec import structs

from drskit.core.errors import RejectedError
from drskit.formats.contract import Dialect, Format, Layout, Syntax, was_read_by
from drskit.formats.document import PMB_ID, Document, Identity, Origin, Passage
from drskit.formats.lines import (
    no_content,
    one_line,
    split_blocks,
    write_placeholder,
)
from drskit.graphs.graph import Graph

_LINES_TO_TELL_LAYOUT = 1000
_ENDS_IN_ROLE = r":[^\s():]+\s*$"
_REMARK = r"\s*#(?!\s*rejected:)"  # a comment that is no placeholder

_METADATA = r"(?:^#|\s)\s*::(\S+) ?(.*?)(?=\s::\S|$)"  # ::key value


def framework_of(passages: Sequence[Passage]) -> str:
    """The framework of a file: "drg" or "sbn" if most of these graphs say or show it, and otherwise "amr"."""
    votes: Counter[str] = Counter()
    for passage in passages:
        with suppress(RejectedError):
            if isinstance(graph := parse(passage, Dialect(PENMAN.name)).content, Graph):
                votes[graph.framework] += 1
    return next((name for name in ("drg", "sbn") if 2 * votes[name] > votes.total()), "amr")


def _metadata(passage: Passage) -> dict[str, str]:
    metadata: dict[str, str] = {}
    if "# ::" in passage.text or "#::" in passage.text:
        for line in map(str.strip, passage.text.split("\n")):
            if line.startswith("# ::snt "):
                metadata["snt"] = line.removeprefix("# ::snt ")
            elif line.startswith("#"):
                metadata.update(re.findall(_METADATA, " ".join(line.split())))
    return metadata


def _pmb_id(metadata: dict[str, str]) -> str | None:
    found = PMB_ID.search(metadata.get("pmb_id") or metadata.get("id", ""))
    return found[0] if found else None


def identify(passage: Passage) -> Identity:
    metadata = _metadata(passage)
    return Identity(metadata.get("id"), _pmb_id(metadata), metadata.get("snt"))


def parse(passage: Passage, dialect: Dialect) -> Document:
    from drskit.penman.reader import read_graph

    metadata = _metadata(passage)
    stated = metadata.get("framework")
    graph, faults = read_graph(passage.text, passage.line, stated or dialect.framework, bool(stated))
    if graph is None and not faults:
        raise no_content(passage, "#")
    return Document(
        graph,
        passage.number,
        metadata.get("id"),
        _pmb_id(metadata),
        passage.sentence or metadata.get("snt"),
        release=dialect.release,
        origin=Origin(passage, dialect.format),
        faults=faults,
        encoding=metadata.get("encoding") if graph and graph.framework == "drg" else None,
    )


def write(document: Document) -> str:
    from drskit.penman.writer import write_graph

    graph = cast(Graph, document.content)
    origin = document.origin
    if origin is not None and was_read_by(parse, document):
        as_read = parse(origin.passage, Dialect(origin.format, framework=graph.framework))
        same = (as_read, as_read.id, as_read.sentence) == (document, document.id, document.sentence)
        if same and not as_read.faults and as_read.encoding in (None, document.encoding):
            return origin.passage.text.strip() + "\n\n"  # with its variables, layout and alignments
    metadata = {
        "id": document.id or str(document.number),
        "pmb_id": document.pmb_id,
        "snt": document.sentence,
        "framework": graph.framework,
        "encoding": document.encoding if graph.framework == "drg" else None,
    }
    header = "".join(f"# ::{key} {one_line(value)}\n" for key, value in metadata.items() if value)
    return f"{header}{write_graph(graph)}\n\n"


def split_graphs(lines: Iterator[str], path: str | None) -> Iterator[Passage]:
    """Blank lines separate the graphs, unless most graphs at the start of the file have none between them."""
    head = list(islice(lines, _LINES_TO_TELL_LAYOUT))
    blocks = [passage.text for passage in split_blocks(iter(head), path, "#")]
    if sum(map(_further_graphs, blocks)) >= max(len(blocks), 1):
        return _split_adjoining(chain(head, lines), path)
    return split_blocks(chain(head, lines), path, "#")


def _is_remark(line: str) -> bool:
    return "#" in line and re.match(_REMARK, line) is not None


def _further_graphs(block: str) -> int:
    """How many graphs follow the first in a block with no blank line."""
    from drskit.penman.reader import is_one_graph

    lines = [line for line in block.split("\n") if not _is_remark(line)]
    further = sum(map(_opens_graph, lines, ["", *lines])) - 1
    return further if further > 0 and not is_one_graph(block) else 0


def _opens_graph(line: str, previous: str) -> bool:
    """A bracket at the margin opens a graph even if the last one is unfinished, and so cannot swallow it."""
    return line.startswith("(") or (line.lstrip().startswith("(") and not re.search(_ENDS_IN_ROLE, previous))


def _continues_graph(line: str, previous: str, first: str) -> bool:
    if _opens_graph(line, previous):
        return False
    indented, branch = line[0].isspace(), line.lstrip()[0] in ":)"
    # After a first line that is a whole graph, only a plain continuation is not the next prediction.
    return (indented or branch) if first.count("(") > first.count(")") else (indented and branch)


def _split_adjoining(lines: Iterator[str], path: str | None) -> Iterator[Passage]:
    """Supplies the missing blank lines, and leaves them out of the line numbers."""
    supplied: deque[int] = deque()  # the line of the file that each comes before

    def parted() -> Iterator[str]:
        remarks: list[str] = []  # They go with the line that follows them.
        first = previous = ""
        for number, line in enumerate(lines, 1):
            if _is_remark(line):
                remarks.append(line)
                continue
            if not line.strip():
                first = previous = ""
            elif not line.startswith("```"):
                if first and not _continues_graph(line, previous, first):
                    supplied.append(number - len(remarks))
                    first = ""
                    yield ""
                first, previous = first or line, line
            yield from remarks
            remarks.clear()
            yield line
        yield from remarks

    shift = 0
    for passage in split_blocks(parted(), path, "#"):
        while supplied and supplied[0] + shift < passage.line:
            supplied.popleft()
            shift += 1
        yield structs.replace(passage, line=passage.line - shift)


_NODE = r"\(\s*[^\s()/]+\s*/"  # (variable /

PENMAN = Format(
    name="penman",
    carries=Graph,
    metric="smatch",
    parse=parse,
    identify=identify,
    layouts={
        "multiline": Layout(
            split=split_graphs,
            write=write,
            placeholder=lambda reason, document: write_placeholder("#", reason),
        )
    },
    usual_layout="multiline",
    suffixes=(".penman", ".amr"),
    fact_mark=":",
    is_whole_document=lambda line: line.startswith("("),
    guess_framework=framework_of,
    syntax=Syntax(
        telltale=rf"{_NODE}|:[\w-]+\s",  # a node or a role
        comment_mark="#",
        start=_NODE,
        fragment=rf"(?<!\S):\w|{_NODE}|\A\s*[()]",
        brackets="()",
        bare_name=r':(?:Name|Title|op[0-9]+)\s+([^\s"():#]++(?: [^\s"():#]++){1,20})(?=\s*[:)])',
    ),
)
