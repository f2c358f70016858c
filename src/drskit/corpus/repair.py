"""Mending model output. A repair removes, or makes the smallest mend; it never invents a fact."""

import re
from bisect import bisect_left
from collections.abc import Iterator

from msgspec import structs

from drskit.core.errors import Finding
from drskit.corpus.answer import unwrapped, without_leading_prose, without_trailing_prose
from drskit.corpus.debris import debris_in, plain_form, verbatim
from drskit.corpus.passages import parse_passage
from drskit.drs.clauses import DRS
from drskit.drs.operators import COMPARISONS
from drskit.formats.contract import Dialect
from drskit.formats.document import Document
from drskit.graphs.graph import Graph
from drskit.sbn.items import SBN
from drskit.sbn.names import NAMING_ROLES, bare_words
from drskit.sbn.vocabulary import BOX_INDEX, CONCEPT, CONCEPT_INDEX, LABELS, STRING, shape_of

Step = tuple[Document, list[str]]
"""The document after one kind of repair, and the name of that kind once for each repair made."""

Edit = tuple[int, int, str]
"""The start and end of some text, and what takes its place."""

_BARE_NAMES = {
    "clf": r'(?<=\s)(?:Name|Title)[ \t]+\S+[ \t]+([^\s"%*]++(?:[ \t]+[^\s"%*]++){1,20})(?=[ \t]*$|\s+[%*])',
    "penman": r':(?:Name|Title|op[0-9]+)\s+([^\s"():#]++(?: [^\s"():#]++){1,20})(?=\s*[:)])',
}
_BROKEN = {"unknown-token", "missing-argument", "bad-argument"}
_BROKEN |= {"too-few-fields", "wrong-arity", "unknown-operator", "bad-quotes"}


def repair_step(document: Document, errors: list[Finding], dialect: Dialect) -> Step | None:
    """The next repair that applies, if any. `errors` are those that the content has."""
    return (
        _mend_text(document, dialect)
        or _drop_sbn_prose(document)
        or _drop_tail(document, errors)
        or _drop_dangling(document, errors)
        or _drop_unbound(document, errors)
    )


def _mend_text(document: Document, dialect: Dialect) -> Step | None:
    """Make the first repair that changes the text of a document, and read it again."""
    origin = document.origin
    if origin is None:
        return None
    for text, repairs in _mended_texts(origin.passage.text, origin.format):
        if text != origin.passage.text:
            passage = structs.replace(origin.passage, text=text)
            mended = parse_passage(passage, structs.replace(dialect, format=origin.format))
            return structs.replace(  # The comments that gave these may have gone with the prose.
                mended,
                number=document.number,
                id=document.id or mended.id,
                pmb_id=document.pmb_id or mended.pmb_id,
                sentence=document.sentence or mended.sentence,
            ), repairs
    return None


def _mended_texts(text: str, format: str) -> Iterator[tuple[str, list[str]]]:
    """The text after each kind of repair by itself, from the outside in."""
    yield unwrapped(text, format), ["wrapping"]
    debris = list(debris_in(text, format))
    yield (
        _replaced(text, [(*found.span(), plain_form(found)) for found in debris]),
        ["token" if found.lastgroup == "token" else "character" for found in debris],
    )
    yield without_leading_prose(text, format), ["prose"]
    yield without_trailing_prose(text, format), ["prose"]
    names = _quoted_names(text, format)
    yield _replaced(text, names), ["name"] * len(names)


def _quoted_names(text: str, format: str) -> list[Edit]:
    """The edits that put quotes around each name of several words."""
    if format in _BARE_NAMES:
        space = "~" if format == "clf" else " "
        found = re.finditer(f"{verbatim(format)}|{_BARE_NAMES[format]}", text, re.MULTILINE)
        return [(*name.span(1), f'"{space.join(name[1].split())}"') for name in found if name[1]]
    if format != "sbn":
        return []
    tokens = [token for token in re.finditer(rf"{verbatim(format)}|\S+", text) if token[0][0] != "%"]
    edits, at = [], 0
    while at < len(tokens):
        at += 1
        if tokens[at - 1][0] in NAMING_ROLES:
            words = bare_words(tokens[later][0] for later in range(at, len(tokens)))
            if len(words) > 1:
                edits.append((tokens[at].start(), tokens[at + len(words) - 1].end(), f'"{" ".join(words)}"'))
            at += len(words)
    return edits


def _replaced(text: str, edits: list[Edit]) -> str:
    pieces: list[str] = []
    at = 0
    for start, end, replacement in edits:
        pieces += text[at:start], replacement
        at = end
    return "".join(pieces) + text[at:]


def _drop_sbn_prose(document: Document) -> Step | None:
    """Drop sentences after SBN. Their first words may look like a role, and they may mention concepts."""
    if not isinstance(document.content, SBN):
        return None
    items = document.content.items
    start = next((at for at, item in enumerate(items) if not _is_surely_sbn(item)), 0)
    rest = items[start:]
    if not start or any(len(item) == 2 and _points_or_names(item) and item[0] in LABELS for item in rest):
        return None
    tokens = [token for item in rest for token in item]
    concepts = sum(shape_of(token) is CONCEPT for token in tokens)
    words = sum(token.rstrip(".,:!?").isalpha() and token not in LABELS for token in tokens)
    if words < 2 + concepts:
        return None
    return _without(structs.replace(document, faults=()), set(range(start, len(items)))), ["prose"]


def _is_surely_sbn(item: tuple[str, ...]) -> bool:
    return shape_of(item[0]) is CONCEPT if len(item) == 1 else item[0] in LABELS or _points_or_names(item)


def _points_or_names(item: tuple[str, ...]) -> bool:
    return shape_of(item[1]) in (CONCEPT_INDEX, BOX_INDEX, STRING)


def _drop_tail(document: Document, errors: list[Finding]) -> Step | None:
    content = document.content
    if {fault.code for fault in document.faults} - {"unclosed-quote", "cut-off"}:
        return None
    if isinstance(content, Graph):  # The reader has kept all that is whole.
        return (structs.replace(document, faults=()), ["tail"]) if document.faults else None
    start = min(
        (error.item for error in errors if error.code in _BROKEN and error.item is not None), default=None
    )
    if start is None or not isinstance(content, DRS | SBN):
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
