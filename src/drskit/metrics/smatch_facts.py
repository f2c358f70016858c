# cython: language_level=3
"""The triples that Smatch counts."""

import cython

from drskit.graphs.graph import NOT_INVERTED, Edge, Graph

_TOP = ("top",)  # No label can equal it.


def smatch_facts(graph: Graph, inventory: str) -> list[tuple[object, ...]]:
    """The distinct top, instances, attributes and relations."""
    split: cython.bint = inventory == "split"
    quoted_labels: cython.bint = graph.framework == "drg"
    facts: dict[tuple[object, ...], bool] = {}
    if inventory != "compact" and graph.tops:
        facts[_TOP, graph.tops[0]] = True
    for node in graph.nodes:
        if node.label is not None:
            label: str = node.label.lower()
            if split and label.count(".") > 1:
                lemma, part, sense = label.rsplit(".", 2)
                for key in ("synset", ("lemma", lemma), ("pos", part), ("sense", sense)):
                    facts[key, node.id] = True
            else:
                facts[label.strip('"') if quoted_labels else label, node.id] = True
        if node.properties:
            for name, value in zip(node.properties, node.values or (), strict=True):
                role, constant = name.lower(), str(value).lower()
                if split:
                    leaf = node.id, role, constant
                    facts[role, node.id, leaf] = facts[constant, leaf] = True
                else:
                    facts[(role, constant), node.id] = True
    for edge in graph.edges:
        facts[_relation(edge)] = True
    return list(facts)


@cython.cfunc
def _relation(edge: Edge) -> tuple[str, int, int]:
    """The edge with its inversions undone. No DRS has the roles that are AMR's exceptions."""
    role: str = (edge.label or "").lower()
    end: cython.Py_ssize_t = len(role)
    turned: cython.bint = False
    while role.endswith("-of", 0, end) and not (end < 20 and role[:end] in NOT_INVERTED):
        end, turned = end - 3, not turned
    role = role[:end]
    if role == "mod":
        role, turned = "domain", not turned
    return (role, edge.target, edge.source) if turned else (role, edge.source, edge.target)
