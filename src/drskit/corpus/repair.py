"""Mending model output. A repair only removes; it never invents."""

import re
from bisect import bisect_left

from msgspec import structs

from drskit.corpus.entries import load
from drskit.document import Document
from drskit.drs.clauses import DRS
from drskit.drs.signature import COMPARISONS
from drskit.errors import Finding
from drskit.formats.codec import Dialect
from drskit.graph import Graph
from drskit.sbn.items import SBN
from drskit.sbn.shapes import CONCEPT, shape_of

Step = tuple[Document, list[str]]
"""The document after one kind of repair, and the name of that kind once for each repair made."""

_WRAPPING = re.compile(
    r'("[^"\n]*")|^[ \t]*```[ \t]*[\w-]*[ \t]*$|```(?i:sbn|clf|penman|amr|json|text)\s|`+', re.MULTILINE
)
_BROKEN = {"unknown-token", "missing-argument", "bad-argument"}
_BROKEN |= {"too-few-fields", "wrong-arity", "unknown-operator", "bad-quotes"}


def repair_step(document: Document, errors: list[Finding], dialect: Dialect) -> Step | None:
    """The next repair that applies, if any. `errors` are those that the content has."""
    return (
        _unwrap(document, dialect)
        or _drop_tail(document, errors)
        or _drop_dangling(document, errors)
        or _drop_unbound(document, errors)
    )


def _unwrap(document: Document, dialect: Dialect) -> Step | None:
    if document.origin is None or "`" not in (passage := document.origin.passage).text:
        return None
    bare = _WRAPPING.sub(lambda found: found[1] or "", passage.text)
    if bare == passage.text:
        return None
    return load(structs.replace(passage, text=bare), dialect), ["wrapping"]


def _drop_tail(document: Document, errors: list[Finding]) -> Step | None:
    content = document.content
    if {fault.code for fault in document.faults} - {"unclosed-quote", "cut-off"}:
        return None
    if isinstance(content, Graph):  # The reader has kept all that is whole.
        return (structs.replace(document, faults=()), ["tail"]) if document.faults else None
    start = min(
        (error.item for error in errors if error.code in _BROKEN and error.item is not None), default=None
    )
    if start is None or content is None:
        return None
    if isinstance(content, DRS):
        is_tail, end = start == len(content.clauses) - 1, len(content.clauses)
    else:
        is_tail, end = (
            all(shape_of(item[0]) is not CONCEPT for item in content.items[start:]),
            len(content.items),
        )
    return (
        (_without(structs.replace(document, faults=()), set(range(start, end))), ["tail"])
        if is_tail
        else None
    )


def _drop_dangling(document: Document, errors: list[Finding]) -> Step | None:
    graph = document.content
    if isinstance(graph, Graph):
        ids = {node.id for node in graph.nodes}
        edges = tuple(edge for edge in graph.edges if edge.source in ids and edge.target in ids)
        tops = tuple(top for top in graph.tops if top in ids)
        count = len(graph.edges) - len(edges) + len(graph.tops) - len(tops)
        mended = structs.replace(document, content=structs.replace(graph, edges=edges, tops=tops))
    else:
        items = {error.item or 0 for error in errors if error.code == "dangling-index"}
        count, mended = len(items), _without(document, items) if items else document
    return (mended, ["dangling"] * count) if count else None


def _drop_unbound(document: Document, errors: list[Finding]) -> Step | None:
    drs = document.content
    if (
        not isinstance(drs, DRS)
        or document.faults
        or not any(error.code == "unbound-referent" for error in errors)
    ):
        return None
    known = {clause[2] for clause in drs.clauses if clause[1:2] == ("REF",) and len(clause) == 3}
    uses = {item: _terms(clause) - known for item, clause in enumerate(drs.clauses)}
    unbound = set[str]().union(*uses.values())
    return _without(document, {item for item, terms in uses.items() if terms}), ["unbound"] * len(unbound)


def _terms(clause: tuple[str, ...]) -> set[str]:
    if len(clause) != 4 or (clause[1].isupper() and clause[1] not in COMPARISONS and clause[1] != "PRP"):
        return set()
    arguments = clause[2:3] if clause[1] in ("PRP", "Proposition") else clause[2:]
    return {argument for argument in arguments if not argument.startswith('"')}


def _without(document: Document, dropped: set[int]) -> Document:
    content, origin = document.content, document.origin
    items = content.clauses if isinstance(content, DRS) else content.items if isinstance(content, SBN) else ()
    kept = [item for item in range(len(items)) if item not in dropped]
    if origin is not None and origin.lines:
        origin = structs.replace(
            origin,
            lines=tuple(origin.lines[item] for item in kept),
            comments=tuple(origin.comments[item] for item in kept),
            remarks=tuple((bisect_left(kept, position), text) for position, text in origin.remarks),
        )
    remaining = tuple(items[item] for item in kept)
    return structs.replace(
        document, content=DRS(remaining) if isinstance(content, DRS) else SBN(remaining), origin=origin
    )
