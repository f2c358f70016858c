"""Mending model output. A repair removes, or makes the smallest mend. See also `encodings.salvage`."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from typing import cast

from msgspec import structs

from drskit.boxes.scope import PROPOSITIONAL
from drskit.core.errors import Finding
from drskit.corpus.debris import debris_in, is_plain_text, plain_form
from drskit.corpus.passages import parse_passage
from drskit.drs.clauses import DRS
from drskit.drs.mending import mend_boxes
from drskit.drs.operators import COMPARISONS
from drskit.formats.contract import FORMATS, Dialect, Format, Syntax
from drskit.formats.document import Document
from drskit.graphs.graph import Graph
from drskit.sbn.items import SBN
from drskit.sbn.vocabulary import (
    BOX_INDEX,
    CONCEPT,
    CONCEPT_INDEX,
    LABELS,
    NAMING_ROLES,
    STRING,
    bare_words,
    shape_of,
)

Step = tuple[Document, list[str]]
"""The document after one kind of repair, and the name of that kind once for each repair made."""

Edit = tuple[int, int, str]
"""The start and end of some text, and what takes its place."""

_THOUGHT_END = r"</(?:think|thinking|thought|reasoning|scratchpad)>"
_ANSWER_TAG = r"</?(?:answer|final_answer|output|result|sbn|drs|amr)>"
_FENCE = r"```+(?:[ \t]*[\w-]+[ \t]*$|(?:sbn|clf|drs|penman|amr|json|text)(?=\s))?"  # with its language
_EMPHASIS = r"`+|(?<!\S)\*\*(?=[\w(])|(?<=[\w)])\*\*(?!\S)"  # Markdown's marks for code and for bold
_COMMENT_LINE = r"(?m)^[ \t]*[%#].*"

# The findings that an item has when it is cut off.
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
        or _mend_boxes(document, errors)
    )


# Repairs of the text. What they remove leaves its line breaks behind, so that line numbers stay true.


def _mend_text(document: Document, dialect: Dialect) -> Step | None:
    """Make the first repair that changes the text of a document, and read it again."""
    origin = document.origin
    if origin is None:
        return None
    for text, repairs in _mended_texts(origin.passage.text, FORMATS[origin.format]):
        if text != origin.passage.text:
            passage = structs.replace(origin.passage, text=text)
            mended = parse_passage(passage, structs.replace(dialect, format=origin.format))
            identified = structs.replace(  # The comments that gave these may have gone with the prose.
                mended,
                number=document.number,
                id=document.id or mended.id,
                pmb_id=document.pmb_id or mended.pmb_id,
                sentence=document.sentence or mended.sentence,
            )
            return identified, repairs
    return None


def _mended_texts(text: str, format: Format) -> Iterator[tuple[str, list[str]]]:
    """The text after each kind of repair by itself, from the outside in."""
    syntax = format.syntax
    is_plain = is_plain_text(text)  # It then has no tag or other debris, whose patterns are slow to compile.
    if not is_plain or "`" in text or "**" in text:
        yield _unwrapped(text, syntax), ["wrapping"]
    debris = [] if is_plain else list(debris_in(text, format.name))
    kinds = [found.lastgroup if found.lastgroup in ("token", "colour") else "character" for found in debris]
    yield _replaced(text, [(*found.span(), _in_place_of(found, format)) for found in debris]), kinds
    yield _without_leading_prose(text, syntax), ["prose"]
    yield _without_trailing_prose(text, syntax), ["prose"]
    names = _quoted_names(text, format)
    yield _replaced(text, names), ["name"] * len(names)


def _in_place_of(debris: re.Match[str], format: Format) -> str:
    """A token that stands for a label of a graph leaves an unknown label, so that its node or edge stays."""
    before = debris.string[max(debris.start() - 20, 0) : debris.start()]
    is_label = format.carries is Graph and "unk" in debris[0].lower() and re.search(r"(/\s*|:)$", before)
    return "<?>" if is_label else plain_form(debris)


def _unwrapped(text: str, syntax: Syntax) -> str:
    """The text without a model's reasoning, and without answer tags or a fence and all outside them."""
    if thoughts := _marks(_THOUGHT_END, text, syntax):
        text = _only(text, thoughts[-1].end(), len(text))
    for pattern in (_ANSWER_TAG, _FENCE):
        marks = _marks(pattern, text, syntax)
        starts = [opening.end() for opening in marks[::2]]
        ends = [closing.start() for closing in marks[1::2]] + [len(text)]
        spans = zip(starts, ends, strict=False)
        answers = [(start, end) for start, end in spans if re.search(syntax.start, text[start:end])]
        if answers:
            text = _only(text, *answers[-1])  # A model that corrects itself means the last.
    leftovers = f"({syntax.verbatim})|(?i:{_FENCE})|{_EMPHASIS}"
    return re.sub(leftovers, lambda found: found[1] or "", text, flags=re.MULTILINE)


def _without_leading_prose(text: str, syntax: Syntax) -> str:
    starts = _marks(syntax.start, text, syntax, flags=re.NOFLAG)
    start = starts[0].start() if starts else 0
    return _only(text, start, len(text)) if _is_prose(text[:start], syntax) else text


def _without_trailing_prose(text: str, syntax: Syntax) -> str:
    end = _end_of_document(text, syntax)
    return text[:end] if _is_prose(text[end:], syntax) else text


def _end_of_document(text: str, syntax: Syntax) -> int:
    """Where the brackets close or the last line ends. SBN has no end mark: see `_drop_sbn_prose`."""
    if not syntax.brackets:
        lines = list(re.finditer(syntax.line, text, re.MULTILINE))
        return lines[-1].end() if lines else len(text)
    depth = 0
    for bracket in _marks(f"[{re.escape(syntax.brackets)}]", text, syntax):
        depth += 1 if bracket[0] == syntax.brackets[0] else -1
        if depth == 0:
            return bracket.end()
    return len(text)


def _is_prose(text: str, syntax: Syntax) -> bool:
    said = re.sub(_COMMENT_LINE, "", text)
    return any(map(str.isalpha, said)) and not re.search(syntax.fragment, said)


def _marks(pattern: str, text: str, syntax: Syntax, flags: int = re.IGNORECASE) -> list[re.Match[str]]:
    """Where a pattern occurs outside quotes and comments."""
    found = re.finditer(f"{syntax.verbatim}|(?P<mark>{pattern})", text, flags | re.MULTILINE)
    return [match for match in found if match.lastgroup]


def _only(text: str, start: int, end: int) -> str:
    return "\n" * text.count("\n", 0, start) + text[start:end]


def _quoted_names(text: str, format: Format) -> list[Edit]:
    """The edits that put quotes around each name of several words."""
    syntax = format.syntax
    if format.carries is SBN:
        return _quoted_sbn_names(text, syntax)
    space = "~" if format.carries is DRS else " "
    found = re.finditer(f"{syntax.verbatim}|(?:{syntax.bare_name})", text, re.MULTILINE)
    return [(*name.span(1), _quoted(space.join(name[1].split()))) for name in found if name.lastindex]


def _quoted_sbn_names(text: str, syntax: Syntax) -> list[Edit]:
    tokens = [token for token in re.finditer(rf"{syntax.verbatim}|\S+", text) if not token[0].startswith("%")]
    edits = []
    at = 0
    while at < len(tokens):
        role = tokens[at][0]
        at += 1
        if role in NAMING_ROLES:
            words = bare_words(tokens[later][0] for later in range(at, len(tokens)))
            if len(words) > 1:
                edits.append(
                    (tokens[at].start(), tokens[at + len(words) - 1].end(), _quoted(" ".join(words)))
                )
            at += len(words)
    return edits


def _quoted(name: str) -> str:
    """The name in double quotes, which take the place of single ones around it."""
    has_single_quotes = name.startswith("'") and name.endswith("'")
    return f'"{name[1:-1] if has_single_quotes else name}"'


def _replaced(text: str, edits: list[Edit]) -> str:
    pieces: list[str] = []
    at = 0
    for start, end, replacement in edits:
        pieces += text[at:start], replacement
        at = end
    return "".join(pieces) + text[at:]


# Repairs of the content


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
    if words < 2 + concepts:  # Prose has clearly more plain words than concepts.
        return None
    return _without(structs.replace(document, faults=()), set(range(start, len(items)))), ["prose"]


def _is_surely_sbn(item: tuple[str, ...]) -> bool:
    return shape_of(item[0]) is CONCEPT if len(item) == 1 else item[0] in LABELS or _points_or_names(item)


def _points_or_names(item: tuple[str, ...]) -> bool:
    return shape_of(item[1]) in (CONCEPT_INDEX, BOX_INDEX, STRING)


def _drop_tail(document: Document, errors: list[Finding]) -> Step | None:
    """Drop the broken end of a document that was cut off."""
    if any(fault.code not in ("unclosed-quote", "cut-off") for fault in document.faults):
        return None
    content, mended = document.content, structs.replace(document, faults=())
    if isinstance(content, Graph):  # The reader has kept all that is whole.
        return (mended, ["tail"]) if document.faults else None
    broken = [error.item for error in errors if error.code in _BROKEN and error.item is not None]
    if not broken:
        return None
    items, start = _items(document), min(broken)
    if isinstance(content, DRS):
        is_tail = start == len(items) - 1
    else:
        is_tail = all(shape_of(item[0]) is not CONCEPT for item in items[start:])
    return (_without(mended, set(range(start, len(items)))), ["tail"]) if is_tail else None


def _drop_dangling(document: Document, errors: list[Finding]) -> Step | None:
    """Drop the edges and SBN roles that lead to nothing."""
    graph = document.content
    if isinstance(graph, Graph):
        ids = {node.id for node in graph.nodes}
        edges = tuple(edge for edge in graph.edges if edge.source in ids and edge.target in ids)
        tops = tuple(top for top in graph.tops if top in ids)
        count = len(graph.edges) - len(edges) + len(graph.tops) - len(tops)
        mended = structs.replace(document, content=structs.replace(graph, edges=edges, tops=tops))
    else:
        items = {error.item or 0 for error in errors if error.code == "dangling-index"}
        count = len(items)
        mended = _without(document, items) if items else document
    return (mended, ["dangling"] * count) if count else None


def _drop_unbound(document: Document, errors: list[Finding]) -> Step | None:
    """Drop the clauses that use a referent which no clause introduces."""
    drs = document.content
    has_unbound = any(error.code == "unbound-referent" for error in errors)
    if not has_unbound or document.faults or not isinstance(drs, DRS):
        return None
    known = {clause[2] for clause in drs.clauses if clause[1:2] == ("REF",) and len(clause) == 3}
    uses = {item: _terms(clause) - known for item, clause in enumerate(drs.clauses)}
    unbound = set[str]().union(*uses.values())
    return _without(document, {item for item, terms in uses.items() if terms}), ["unbound"] * len(unbound)


def _mend_boxes(document: Document, errors: list[Finding]) -> Step | None:
    """Break loops and tie in loose boxes, as dropping the end of a DRS often calls for."""
    drs = document.content
    if document.faults or not isinstance(drs, DRS):
        return None
    mend = mend_boxes(drs, errors, document.release)
    return None if mend is None else (_with_items(document, mend.clauses, mend.sources), mend.repairs)


def _terms(clause: tuple[str, ...]) -> set[str]:
    """The referents that a clause uses."""
    if len(clause) != 4 or (clause[1].isupper() and clause[1] not in COMPARISONS and clause[1] != "PRP"):
        return set()
    arguments = clause[2:3] if clause[1] in PROPOSITIONAL else clause[2:]
    return {argument for argument in arguments if not argument.startswith('"')}


def _items(document: Document) -> tuple[tuple[str, ...], ...]:
    """The clauses of a DRS, or the items of an SBN."""
    content = document.content
    return content.clauses if isinstance(content, DRS) else cast(SBN, content).items


def _without(document: Document, dropped: set[int]) -> Document:
    """The document without these clauses or items, and without their comments."""
    items = _items(document)
    kept = [item for item in range(len(items)) if item not in dropped]
    return _with_items(document, tuple(items[item] for item in kept), [*kept])


def _with_items(
    document: Document, items: tuple[tuple[str, ...], ...], sources: list[int | None]
) -> Document:
    """The document with other clauses or items. `sources` are their old indices; added ones come last."""
    origin = document.origin
    if origin is not None and origin.lines:
        kept = [item for item in sources if item is not None]
        origin = structs.replace(
            origin,
            lines=tuple(origin.lines[-1 if item is None else item] for item in sources),
            comments=tuple("" if item is None else origin.comments[item] for item in sources),
            remarks=tuple((bisect_left(kept, position), text) for position, text in origin.remarks),
        )
    content = DRS(items) if isinstance(document.content, DRS) else SBN(items)
    return structs.replace(document, content=content, origin=origin)
