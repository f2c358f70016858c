"""The JSON lines of the MRP shared tasks: a graph on each line."""

import re
from collections.abc import Iterator
from typing import cast

import msgspec

from drskit.document import PMB_ID, Document, Identity, Origin, Passage
from drskit.errors import excerpt, rejection
from drskit.formats.codec import Dialect
from drskit.graph import Edge, Graph, Node


class _Heading(msgspec.Struct, frozen=True, gc=False):
    """The keys that pair a graph with its counterpart in another file."""

    id: str | int | None = None
    pmb_id: str | None = None
    input: str | None = None
    framework: str = "drg"
    language: str | None = None
    ids_from: int = 1


class _Record(msgspec.Struct, gc=False):
    id: str | int | None = None
    framework: str = "drg"
    pmb_id: str | None = None
    input: str | None = None
    tops: tuple[int, ...] | None = None
    nodes: tuple[Node, ...] | None = None
    edges: tuple[Edge, ...] | None = None


_decode_heading = msgspec.json.Decoder(_Heading).decode
_decode_record = msgspec.json.Decoder(_Record, strict=False).decode
_UNREADABLE = (msgspec.DecodeError, RecursionError, UnicodeError)


def split(lines: Iterator[str], path: str | None, dialect: Dialect) -> Iterator[Passage]:
    filled = ((line, text) for line, text in enumerate(lines, 1) if text and not text.isspace())
    return (Passage(text, number, line, path) for number, (line, text) in enumerate(filled, 1))


def identify(passage: Passage) -> Identity:
    """The id and framework of a graph, which even a line that is cut off usually shows."""
    try:
        heading = _decode_heading(passage.text)
    except _UNREADABLE:
        head = passage.text[:10_000].partition('"nodes"')[0].partition('"edges"')[0]
        found = dict(re.findall(r'"(id|framework|language)"\s*:\s*"?([^",}]+)[",}]', head))
        if "id" not in found:
            return Identity()
        heading = _Heading(**found)
    name = None if heading.id is None else str(heading.id)
    pmb_id = heading.pmb_id or (name if name and PMB_ID.fullmatch(name) else None)
    return Identity(name, pmb_id, heading.input, heading.framework, heading.language, heading.ids_from)


def parse(passage: Passage, dialect: Dialect) -> Document:
    try:
        record = _decode_record(passage.text)
    except _UNREADABLE as error:
        whole = passage.text.lstrip().startswith("{") and len(passage.text.strip()) > 1
        cause = excerpt(str(error), 200) if whole else "each line must hold one whole graph, as a JSON object"
        raise rejection("bad-json", f"the line is no MRP graph: {cause}") from None
    if record.id is None and record.nodes is None:
        raise rejection("bad-json", "the line is no MRP graph: it has neither an id nor nodes")
    graph_id = None if record.id is None else str(record.id)
    return Document(
        Graph(record.nodes or (), record.edges or (), record.tops or (), record.framework),
        passage.number,
        graph_id,
        record.pmb_id or (graph_id if graph_id and PMB_ID.fullmatch(graph_id) else None),
        passage.sentence or record.input,
        release=dialect.release,
        origin=Origin(passage, "mrp"),
    )


def write(document: Document, dialect: Dialect) -> str:
    graph = cast(Graph, document.content)
    anchored = any([node.anchors for node in graph.nodes])  # noqa: C419 - a list is faster here
    record: dict[str, object] = {
        "id": document.id or str(document.number),
        "flavor": 1 if anchored else 2,
        "framework": graph.framework,
        "version": 1.0,
    }
    if document.origin is not None and document.origin.format == "mrp":
        given = msgspec.json.decode(document.origin.passage.text, type=dict[str, msgspec.Raw])
        record |= {
            key: value for key, value in given.items() if key not in (*_Record.__struct_fields__, "time")
        }
    record.update(document.extras)
    if document.pmb_id is not None:
        record["pmb_id"] = document.pmb_id
    if document.sentence is not None:
        record["input"] = document.sentence
    record["tops"], record["nodes"], record["edges"] = graph.tops, graph.nodes, graph.edges
    return msgspec.json.encode(record).decode() + "\n"


def placeholder(reason: str, document: Document, dialect: Dialect) -> str:
    return ""  # Graphs pair by id, so none is needed.
