"""From a graph to Penman text: depth first from the top, without recursion, and with no part left out."""

import re
from collections import defaultdict

from drskit.core.errors import rejection
from drskit.graphs.graph import NOT_INVERTED, Edge, Graph, Node, Value
from drskit.penman.symbols import LINK, NO_LABEL, TOP, as_string, as_symbol

_Branch = tuple[str, int]
"""A role, and the node that it leads to."""

_DEEPEST_INDENT = 30
_BARE_VALUE = r"[+-]|[+-]?[0-9]+(\.[0-9]+)?|imperative|expressive|interrogative"  # AMR quotes none of these.


def write_graph(graph: Graph) -> str:
    if not graph.nodes:
        raise rejection("empty", "Penman cannot write a graph with no nodes")
    nodes = {node.id: node for node in graph.nodes}
    root = graph.tops[0] if graph.tops else graph.nodes[0].id
    branches, variables, tops = _branches(graph, root), _variables(graph), set(graph.tops)
    parts: list[str] = []
    pending: list[tuple[str, int | None, int]] = [("", root, 0)]
    while pending:
        text, node_id, depth = pending.pop()
        if node_id is None:
            parts.append(text)
        elif (node := nodes.pop(node_id, None)) is None:
            parts.append(text + variables[node_id])
        else:
            indent = "\n" + "    " * min(depth + 1, _DEEPEST_INDENT)
            parts.append(f"{text}({variables[node_id]} / {_concept(node, graph.framework)}")
            if (node_id in tops) != (node_id == root):
                parts.append(f"{indent}:{TOP} {'+' if node_id in tops else '-'}")
            for name, value in zip(node.properties or (), node.values or (), strict=True):
                parts.append(f"{indent}:{as_symbol(name)} {_value(value, graph.framework)}")
            pending.append((")", None, depth))
            pending += [
                (f"{indent}:{role} ", target, depth + 1) for role, target in reversed(branches[node_id])
            ]
    return "".join(parts)


def _branches(graph: Graph, root: int) -> dict[int, list[_Branch]]:
    """The edges as they will be written. One is turned round only to reach a node that no other does."""
    outgoing: defaultdict[int, list[int]] = defaultdict(list)
    incoming: defaultdict[int, list[int]] = defaultdict(list)
    for index, edge in enumerate(graph.edges):
        outgoing[edge.source].append(edge.target)
        incoming[edge.target].append(index)
    reached: set[int] = set()
    turned: set[int] = set()
    linked: list[int] = []
    for start in (root, *(node.id for node in graph.nodes)):
        if start in reached:
            continue
        if start != root:
            linked.append(start)
        backwards: list[int] = []
        forwards = [start]
        while forwards or backwards:
            if not forwards:
                index = backwards.pop()
                if graph.edges[index].source not in reached:
                    turned.add(index)
                    forwards.append(graph.edges[index].source)
            elif (node := forwards.pop()) not in reached:
                reached.add(node)
                forwards += outgoing[node]
                backwards += incoming[node]
    branches: defaultdict[int, list[_Branch]] = defaultdict(list)
    for index, edge in enumerate(graph.edges):
        if index in turned:
            branches[edge.target].append((_inverse_role(edge), edge.source))
        else:
            branches[edge.source].append((_role(edge), edge.target))
    branches[root] += [(LINK, node) for node in linked]
    return branches


def _role(edge: Edge) -> str:
    return as_symbol(edge.label) if edge.label else NO_LABEL


def _inverse_role(edge: Edge) -> str:
    role = _role(edge)
    return role[:-3] if role.endswith("-of") and role not in NOT_INVERTED else role + "-of"


def _variables(graph: Graph) -> dict[int, str]:
    """For SBN, the PMB's names: b for boxes and s for concepts."""
    counts: defaultdict[str, int] = defaultdict(int)
    variables = {}
    for node in graph.nodes:
        letter = "n"
        if graph.framework == "sbn":
            letter = "b" if node.label == "box" else "s"
        variables[node.id] = f"{letter}{counts[letter]}"
        counts[letter] += 1
    return variables


def _concept(node: Node, framework: str) -> str:
    label = node.label
    if label is None:
        return NO_LABEL
    if framework == "drg":
        return (
            as_string(label[1:-1])
            if len(label) > 1 and label[0] == label[-1] == '"'
            else as_symbol(label) or NO_LABEL
        )
    return label if framework != "sbn" and label and as_symbol(label) == label else as_string(label)


def _value(value: Value, framework: str) -> str:
    text = value if isinstance(value, str) else str(value).lower()
    return text if framework != "sbn" and re.fullmatch(_BARE_VALUE, text) else as_string(text)
