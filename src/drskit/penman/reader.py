# cython: language_level=3
"""From Penman text to a graph, in one pass and without recursion."""

import re

import cython

from drskit.core.errors import Finding, RejectedError, excerpt
from drskit.core.limits import MAX_GRAPH_SIZE, too_large
from drskit.encodings.labels import LabelKind, label_kind
from drskit.graphs.graph import NOT_INVERTED, Edge, Graph, Node, Value
from drskit.penman.symbols import LINK, NO_LABEL, TOP, from_string, from_symbol
from drskit.sbn.vocabulary import INVERSE_ROLES

_ALIGNMENT = r"~(?:[a-zA-Z]\.?)?[0-9]+(?:,[0-9]+)*$"  # the ~e.2 of cat~e.2


def read_graph(
    text: str, line: int, framework: str | None, stated: bool = False
) -> tuple[Graph | None, tuple[Finding, ...]]:
    """The graph, and its fault if it has one. Text that is only cut off gives the graph as far as it goes.

    With no `framework`, the graph shows its own. `stated` says that the graph's comments name it, as they
    do wherever drskit has written reserved symbols.
    """
    reader = _Reader(text, line)
    try:
        reader.read()
    except RejectedError as error:
        if error.findings[0].code == "too-large":
            raise
        return (reader.graph(framework, stated) if reader.at_end() else None), error.findings
    return reader.graph(framework, stated), ()


def is_one_graph(text: str) -> bool:
    try:
        _Reader(text, 1).read()
    except RejectedError:
        return False
    return True


@cython.final
@cython.cclass
class _Reader:
    text: str
    first_line: int
    start: cython.Py_ssize_t
    at: cython.Py_ssize_t
    variables: dict[str, int]
    concepts: list[str | None]
    branches: list[tuple[int, str, str]]

    def __init__(self, text: str, first_line: int) -> None:
        self.text = text
        self.first_line = first_line
        self.start = self.at = 0  # of the last token
        self.variables = {}
        self.concepts = []
        self.branches = []  # node, role, and the variable or constant as written

    def read(self) -> None:
        token = self._token()
        if not token:
            return
        if token != "(":
            raise self._fault("a graph starts with (")
        path = [self.variables[self._open_node()]]
        while path:
            token = self._token()
            if token == ")":
                path.pop()
                continue
            if not token.startswith(":"):
                raise self._fault("a role such as :ARG0, or a closing bracket, must come here")
            role_start = self.start
            target = self._token()
            if token == ":" and target:
                self.start = role_start
                raise self._fault("the role has no name")
            if target == "(":
                target = self._open_node()
                self.branches.append((path[-1], token, target))
                path.append(self.variables[target])
            elif _is_atom(target):
                self.branches.append((path[-1], token, target))
            else:
                raise self._fault(f"the role {excerpt(token)} has no value")
            if len(self.branches) > MAX_GRAPH_SIZE:
                raise too_large("nodes and edges", MAX_GRAPH_SIZE)
        if self._token():
            raise self._fault("the graph has ended; a bracket before this is one too many")

    def at_end(self) -> bool:
        return not self.text[self.at :].strip()

    @cython.cfunc
    def _open_node(self) -> str:
        """Read a variable and its concept, if it has one."""
        variable = self._token(True)
        if not _is_atom(variable) or variable[0] in '"/':
            raise self._fault("a variable must follow the bracket")
        concept: str | None = None
        resume: cython.Py_ssize_t = self.at
        if self._token(True) != "/":
            self.at = resume
        elif not _is_atom(concept := self._token()):
            raise self._fault("a concept must follow the slash")
        if variable not in self.variables:
            self.variables[variable] = len(self.concepts)
            self.concepts.append(concept)
        elif concept is not None:
            self.start = resume - len(variable)
            raise self._fault(f"the variable {excerpt(variable)} already has a node", "repeated-node")
        return variable

    @cython.cfunc
    def _token(self, slash_binds: cython.bint = False) -> str:
        """The next token, or nothing at the end of the text."""
        text = self.text
        end: cython.Py_ssize_t = len(text)
        at: cython.Py_ssize_t = self.at
        character: cython.Py_UCS4
        while at < end and (text[at].isspace() or text[at] == "#"):
            if text[at] == "#":
                while at < end and text[at] != "\n":
                    at += 1
            else:
                at += 1
        self.start = self.at = at
        if at == end:
            return ""
        character = text[at]
        at += 1
        if character in "()" or (slash_binds and character == "/"):
            self.at = at
            return text[self.start]
        if character == '"':
            while at < end and text[at] != '"' and text[at] != "\n":
                at += 2 if text[at] == "\\" else 1
            self.at = min(at + 1, end)
            if at >= end or text[at] != '"':
                raise self._fault("the quote is never closed", "unclosed-quote")
            at += 1
        while at < end:
            character = text[at]
            if character.isspace() or character in '()"' or (slash_binds and character == "/"):
                break
            if character == ":" and text[at + 1 : at + 2].isalpha():  # not the colon of 15:00
                break
            at += 1
        self.at = at
        token = text[self.start : at]
        if "~" in token:
            return re.sub(_ALIGNMENT, "", token) or token
        return token

    def _fault(self, message: str, code: str = "bad-penman") -> RejectedError:
        if self.start == len(self.text):
            message, code = "the graph ends before its brackets are closed", "cut-off"
        line = self.first_line + self.text.count("\n", 0, self.start)
        column = self.start - self.text.rfind("\n", 0, self.start)
        return RejectedError(Finding(code, message, line=line, column=column))

    def graph(self, framework: str | None, stated: bool) -> Graph | None:
        if not self.concepts:
            return None
        framework = framework or self._apparent_framework()
        reserved: cython.bint = stated or framework == "drg"
        links: cython.bint = reserved or framework == "sbn"  # SBN has detached boxes.
        edges: list[Edge] = []
        tops = {0: True}
        attributes: dict[int, list[tuple[str, str]]] = {}
        for source, role, value in self.branches:
            name: str = role[1:]
            target = self.variables.get(value)
            if reserved and name == TOP:
                tops[source] = value == "+"
            elif target is None:
                attributes.setdefault(source, []).append((_text(name, reserved), _text(value, reserved)))
            elif not (links and name == LINK):
                edges.append(_edge(source, target, name, reserved))
        nodes = []
        for node, concept in enumerate(self.concepts):
            label = (
                None if concept is None or (reserved and concept == NO_LABEL) else _text(concept, reserved)
            )
            if framework == "drg" and label is not None and concept is not None and concept[0] == '"':
                label = f'"{label}"'  # The quotes of a constant are part of its label.
            if pairs := attributes.get(node):
                nodes.append(
                    Node(node, label, tuple([pair[0] for pair in pairs]), tuple([pair[1] for pair in pairs]))
                )
            else:
                nodes.append(Node(node, label))
        graph = Graph(tuple(nodes), tuple(edges), tuple([node for node in tops if tops[node]]), framework)
        return _with_whole_concepts(graph) if framework == "sbn" else graph

    def _apparent_framework(self) -> str:
        """An encoding has an unlabelled box at its root, and roles of its own. SBN has boxes with members."""
        roles = [branch[1][1:].removesuffix("-of") for branch in self.branches]
        if self.concepts[0] == NO_LABEL:
            kinds = [label_kind(role) for role in roles if role not in (NO_LABEL, LINK, TOP)]
            from_boxes = not {LabelKind.MEMBER, LabelKind.CONNECTOR}.isdisjoint(kinds)
            if from_boxes and 2 * kinds.count(LabelKind.PREDICATE) < len(roles):
                return "drg"
        has_box = "box" in self.concepts or '"box"' in self.concepts
        return "sbn" if has_box and "member" in roles else "amr"


@cython.cfunc
def _is_atom(token: str) -> cython.bint:
    return bool(token) and token[0] not in "():"


@cython.cfunc
def _text(token: str, reserved: cython.bint) -> str:
    if len(token) > 1 and token[0] == '"' and token[-1] == '"':
        return from_string(token) if "\\" in token else token[1:-1]
    return from_symbol(token) if reserved and "%" in token else token


@cython.cfunc
def _edge(source: int, target: int, role: str, reserved: cython.bint) -> Edge:
    if not role.endswith("-of") or role in NOT_INVERTED:
        return Edge(source, target, None if reserved and role == NO_LABEL else _text(role, reserved))
    if reserved and role[:-3] == NO_LABEL:
        return Edge(target, source)
    return Edge(source, target, _text(role, reserved), _text(role[:-3], reserved))


# UD-Boxer writes SBN with each concept in three parts, and with a node for each constant:
#   (s0 / "synset" :lemma "male" :pos "n" :sense "02" :Name (c0 / "Ivo"))

_SPLIT_CONCEPTS = frozenset({"synset", "sense"})
_PARTS = ("lemma", "pos", "sense")


def _with_whole_concepts(graph: Graph) -> Graph:
    """The graph of the same SBN with whole concepts, and with constants as properties."""
    roles: dict[int, list[tuple[str, Value]]] = {
        node.id: list(zip(node.properties, node.values or (), strict=True))
        for node in graph.nodes
        if node.label in _SPLIT_CONCEPTS and node.properties and "lemma" in node.properties
    }
    if not roles:
        return graph
    # A constant is a leaf that only the roles of concepts lead to.
    inner = {edge.source for edge in graph.edges} | set(graph.tops)
    inner |= {edge.target for edge in graph.edges if edge.source not in roles or edge.normal == "member"}
    leaves = {edge.target for edge in graph.edges} - inner
    constants = {node.id: node.label for node in graph.nodes if node.id in leaves and not node.properties}
    for edge in graph.edges:
        if edge.target in constants:
            inverse = f"{edge.normal}Of"
            name = inverse if inverse in INVERSE_ROLES else edge.label or ""
            roles[edge.source].append((name, constants[edge.target]))
    nodes = [
        _concept(node.id, roles[node.id]) if node.id in roles else node
        for node in graph.nodes
        if node.id not in constants
    ]
    edges = [edge for edge in graph.edges if edge.target not in constants]
    return Graph(tuple(nodes), tuple(edges), graph.tops, graph.framework)


def _concept(node_id: int, roles: list[tuple[str, Value]]) -> Node:
    label = ".".join(str(value) for part in _PARTS for name, value in roles if name == part)
    others = [role for role in roles if role[0] not in _PARTS]
    names, values = tuple(name for name, _ in others), tuple(value for _, value in others)
    return Node(node_id, label, names or None, values or None)
