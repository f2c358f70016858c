"""Penman notation: a bracketed graph, with ``#`` comments."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import cast

from drskit.core.errors import RejectedError
from drskit.formats.blocks import no_content, one_line, write_placeholder
from drskit.formats.codec import Dialect
from drskit.formats.document import PMB_ID, Document, Identity, Origin, Passage
from drskit.graphs.graph import Graph
from drskit.graphs.penman_layout import split_graphs
from drskit.graphs.penman_reader import read_graph
from drskit.graphs.penman_writer import write_graph

_METADATA = re.compile(r"(?:^#|\s)\s*::(\S+) ?(.*?)(?=\s::\S|$)")


def split(lines: Iterator[str], path: str | None, dialect: Dialect) -> Iterator[Passage]:
    return split_graphs(lines, path)


def framework_of(passages: Sequence[Passage]) -> str:
    """The framework of a file: "drg" or "sbn" if most of these graphs say or show it, and otherwise "amr"."""
    votes: Counter[str] = Counter()
    for passage in passages:
        with suppress(RejectedError):
            if isinstance(graph := parse(passage, Dialect("penman")).content, Graph):
                votes[graph.framework] += 1
    return next((name for name in ("drg", "sbn") if 2 * votes[name] > votes.total()), "amr")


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
    stated = metadata.get("framework")
    graph, faults = read_graph(passage.text, passage.line, stated or dialect.framework, bool(stated))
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
        encoding=metadata.get("encoding") if graph and graph.framework == "drg" else None,
    )


def write(document: Document, dialect: Dialect) -> str:
    graph = cast(Graph, document.content)
    origin = document.origin
    if origin is not None and origin.format == "penman":
        as_read = parse(origin.passage, Dialect("penman", framework=graph.framework))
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


def placeholder(reason: str, document: Document, dialect: Dialect) -> str:
    return write_placeholder("#", reason)
