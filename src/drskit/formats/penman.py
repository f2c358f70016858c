"""Penman notation: a bracketed graph, with ``#`` comments, and blank lines between graphs."""

import re
from collections.abc import Iterator
from itertools import chain, islice
from typing import cast

from drskit.document import PMB_ID, Document, Identity, Origin, Passage
from drskit.formats.blocks import no_content, one_line, split_blocks, write_placeholder
from drskit.formats.codec import Dialect
from drskit.formats.penman_reader import read_graph
from drskit.formats.penman_writer import write_graph
from drskit.graph import Graph

_LINES_TO_TELL_LAYOUT = 200
_METADATA = re.compile(r"(?:^#|\s)\s*::(\S+) ?(.*?)(?=\s::\S|$)")


def split(lines: Iterator[str], path: str | None, dialect: Dialect) -> Iterator[Passage]:
    head = list(islice(lines, _LINES_TO_TELL_LAYOUT))
    shape = "".join(line[:1] if line.strip() else "\n" for line in head if not line.startswith(("#", "`")))
    # Models write a graph on each line, with no blank line between.
    closed = sum(line.rstrip().endswith(")") for line in head if line.startswith("("))
    one_line_each = shape.count("((") > shape.count("\n(") and 2 * closed > len(shape.strip())
    return split_blocks(chain(head, lines), path, "#", one_line_each)


def _metadata(passage: Passage) -> dict[str, str]:
    metadata: dict[str, str] = {}
    if "# ::" in passage.text or "#::" in passage.text:
        for line in map(str.strip, passage.text.split("\n")):
            if line.startswith("# ::snt "):
                metadata["snt"] = line.removeprefix("# ::snt ")
            elif line.startswith("#"):
                metadata.update(_METADATA.findall(" ".join(line.split())))
    return metadata


def identify(passage: Passage) -> Identity:
    metadata = _metadata(passage)
    pmb_id = PMB_ID.search(metadata.get("pmb_id") or metadata.get("id", ""))
    return Identity(metadata.get("id"), pmb_id and pmb_id[0], metadata.get("snt"))


def parse(passage: Passage, dialect: Dialect) -> Document:
    metadata = _metadata(passage)
    graph, faults = read_graph(passage.text, passage.line, metadata.get("framework"))
    if graph is None and not faults:
        raise no_content(passage, "#")
    pmb_id = PMB_ID.search(metadata.get("pmb_id") or metadata.get("id", ""))
    return Document(
        graph,
        passage.number,
        metadata.get("id"),
        pmb_id and pmb_id[0],
        passage.sentence or metadata.get("snt"),
        release=dialect.release,
        origin=Origin(passage, "penman"),
        faults=faults,
    )


def write(document: Document, dialect: Dialect) -> str:
    graph = cast(Graph, document.content)
    origin = document.origin
    if origin is not None and origin.format == "penman":
        as_read = parse(origin.passage, dialect)
        if not as_read.faults and (as_read, as_read.id, as_read.sentence) == (
            document,
            document.id,
            document.sentence,
        ):
            return origin.passage.text.strip() + "\n\n"  # with its variables, layout and alignments
    metadata = {
        "id": document.id or str(document.number),
        "pmb_id": document.pmb_id,
        "snt": document.sentence,
        "framework": graph.framework,
    }
    header = "".join(f"# ::{key} {one_line(value)}\n" for key, value in metadata.items() if value)
    return f"{header}{write_graph(graph)}\n\n"


def placeholder(reason: str, document: Document, dialect: Dialect) -> str:
    return write_placeholder("#", reason)
