"""The JSON lines of the MRP shared tasks: a graph on each line."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, cast

import msgspec

from drskit.core.errors import excerpt, rejection
from drskit.formats.contract import Dialect, Format, Layout, Syntax, was_read_by
from drskit.formats.document import PMB_ID, Document, Identity, Origin, Passage
from drskit.graphs.graph import Edge, Graph, Node, spelled

_DATE = "1970-01-01"
"""mtool skips a graph that has no `time`. A fixed one keeps the output the same on every run."""

_FLAVORS = {"dm": 0, "psd": 0, "eds": 1, "ptg": 1, "ucca": 1}
"""The frameworks whose flavor is not 2."""

_HEADING_KEY = r'"(id|pmb_id|framework|language)"\s*:\s*"?([^",}]+)[",}]'  # with its value


class _Heading(msgspec.Struct, gc=False):
    """The keys that pair a graph with its counterpart in another file. An odd value costs only itself."""

    id: object = None
    pmb_id: object = None
    input: object = None
    framework: object = None
    language: object = None
    ids_from: object = None

    def identity(self) -> Identity:
        name = _name(self.id)
        pmb_id = _text(self.pmb_id) or (name if name and PMB_ID.fullmatch(name) else None)
        framework = _text(self.framework) or "drg"
        first = 0 if self.ids_from == 0 else 1
        return Identity(name, pmb_id, _text(self.input), framework, _text(self.language), first)


class _Record(_Heading, gc=False):
    encoding: object = None
    tops: tuple[int, ...] | None = None
    nodes: tuple[Node, ...] | None = None
    edges: tuple[Edge, ...] | None = None

    def graph(self) -> Graph:
        return Graph(self.nodes or (), self.edges or (), self.tops or (), _text(self.framework) or "drg")


_decode_heading = msgspec.json.Decoder(_Heading).decode
_decode_record = msgspec.json.Decoder(_Record, strict=False).decode
_UNREADABLE = (msgspec.DecodeError, RecursionError, UnicodeError)


def _text(value: object) -> str | None:
    return value if isinstance(value, str) and value else None


def _name(value: object) -> str | None:
    """An id as text. Data frames save the id 7 as 7.0."""
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return str(value) if isinstance(value, str | int | float) else None


def split(lines: Iterator[str], path: str | None) -> Iterator[Passage]:
    filled = ((line, text) for line, text in enumerate(lines, 1) if text and not text.isspace())
    return (Passage(text, number, line, path) for number, (line, text) in enumerate(filled, 1))


def identify(passage: Passage) -> Identity:
    """The id and framework of a graph, which even a line that is cut off usually shows."""
    try:
        heading = _decode_heading(passage.text)
    except _UNREADABLE:
        head = passage.text[:10_000].partition('"nodes"')[0].partition('"edges"')[0]
        found = dict(re.findall(_HEADING_KEY, head))
        if "id" not in found:
            return Identity()
        heading = _Heading(**found)
    return heading.identity()


def parse(passage: Passage, dialect: Dialect) -> Document:
    try:
        record = _read_record(passage.text)
    except _UNREADABLE as error:
        whole = passage.text.lstrip().startswith("{") and len(passage.text.strip()) > 1
        cause = excerpt(str(error), 200) if whole else "each line must hold one whole graph, as a JSON object"
        raise rejection("bad-json", f"the line is no MRP graph: {cause}") from None
    if record.nodes is None and record.tops is None and record.edges is None and record.framework is None:
        raise rejection("bad-json", "the line is no MRP graph: it has no nodes, tops, edges or framework")
    identity, graph = record.identity(), record.graph()
    return Document(
        graph,
        passage.number,
        identity.id,
        identity.pmb_id,
        passage.sentence or identity.sentence,
        release=dialect.release,
        origin=Origin(passage, dialect.format),
        encoding=_text(record.encoding) if graph.framework == "drg" else None,
    )


def _read_record(text: str) -> _Record:
    """Most lines fit the types as they stand. The others have their nodes and edges respelled first."""
    with suppress(msgspec.ValidationError):
        record = _decode_record(text)
        if '"properties"' not in text or not any(e.values and not e.attributes for e in record.edges or ()):
            return record
    loose = msgspec.json.decode(text, type=dict[str, Any])
    for key in ("nodes", "edges"):
        for part in loose[key] if isinstance(loose.get(key), list) else ():
            if isinstance(part, dict):
                _respell(part, is_edge=key == "edges")
    return msgspec.convert(loose, _Record, strict=False)


def _respell(part: dict[str, Any], is_edge: bool) -> None:
    """Accept what mtool accepts: a number as a label, any JSON as a value, and the edges of MRP 2019."""
    if isinstance(part.get("label"), int | float):
        part["label"] = spelled(part["label"])
    if isinstance(values := part.get("values"), list):
        part["values"] = [str(value) if isinstance(value, list | dict) else value for value in values]
    if is_edge:
        part["attributes"] = part.get("attributes") or part.get("properties")
        if not isinstance(part.get("id"), int):
            part["id"] = None  # Nothing refers to it.


def write(document: Document) -> str:
    graph = cast(Graph, document.content)
    record: dict[str, object] = {
        "id": None,
        "flavor": _FLAVORS.get(graph.framework, 2),
        "framework": None,
        "version": 1.0,
        "time": _DATE,
    }
    if document.origin is not None and was_read_by(parse, document):
        record |= _keys_to_keep(document.origin.passage.text, graph)
    record["id"], record["framework"] = document.id or str(document.number), graph.framework
    if document.encoding and graph.framework == "drg":
        record["encoding"] = document.encoding
    record.update(document.extras)
    if document.pmb_id is not None:
        record["pmb_id"] = document.pmb_id
    # An unknown sentence is left out: a made-up one would count as evidence when files are paired.
    if document.sentence:
        record["input"] = document.sentence
    for key, parts in (("tops", graph.tops), ("nodes", graph.nodes), ("edges", graph.edges)):
        record[key] = record.pop(key, parts)
    return msgspec.json.encode(record).decode() + "\n"


def _keys_to_keep(text: str, graph: Graph) -> dict[str, msgspec.Raw]:
    """The keys of the line that a graph came from, as far as they are still true of it."""
    one_line = msgspec.json.format(text, indent=-1)
    given = msgspec.json.decode(one_line, type=dict[str, msgspec.Raw])
    outdated = set() if _read_record(text).graph() == graph else {"tops", "nodes", "edges"}
    if bytes(given.get("time", b"null")) in (b"null", b'""'):
        outdated.add("time")
    if graph.framework == "drg":
        # drskit 0.1, which wrote no time, gave anchored graphs a flavor that mtool refuses.
        outdated |= {"encoding", "flavor"} if outdated else {"encoding"}
    return {key: value for key, value in given.items() if key not in outdated}


MRP = Format(
    name="mrp",
    carries=Graph,
    metric="mrp",
    parse=parse,
    identify=identify,
    # Graphs pair by id, so a rejected one needs no placeholder.
    layouts={"lines": Layout(split=split, write=write, placeholder=lambda reason, document: "")},
    usual_layout="lines",
    suffixes=(".mrp", ".jsonl", ".json"),
    fact_mark="{",
    default_encoding="mrp2020",
    holds_anchors=True,
    numbered_by_id=True,
    names_framework=True,
    syntax=Syntax(
        telltale=r'\[?\{\s*"|"nodes"\s*:',
        start=r'\{(?=\s*")',
        fragment=r'"\s*:|\A\s*[,\]}]',  # a key, or what follows a value
        brackets="{}",
    ),
)
