"""The defects of earlier tools that the ``published`` profile repeats, so that papers' figures come out."""

from graphlib import CycleError, TopologicalSorter
from typing import TYPE_CHECKING

from msgspec import Struct, structs

from drskit import wordnet
from drskit.core.errors import excerpt, rejection
from drskit.drs.clauses import CONCEPT, CheckedDRS, concept_name
from drskit.formats.document import Document
from drskit.graphs.graph import Graph
from drskit.matching import Fact, FactSet
from drskit.metrics.metric import Facts
from drskit.sbn.items import SBN, CheckedSBN
from drskit.sbn.rules import check_sbn
from drskit.sbn.vocabulary import CONNECTORS, GARBLED_INDEX, INVERSE_ROLES, LABELS, shape_of

if TYPE_CHECKING:
    from drskit.metrics.glosses import Gloss
    from drskit.metrics.graph_glosses import GraphGlosser

_ACCEPTED = LABELS - {"BACKGROUND", "AgentOf", "CauserOf"}
_TURNED = INVERSE_ROLES - {"QuantityOf", "AgentOf", "CauserOf"}


# DRS2Graph, which made the graphs for the MRP metric


def reject_as_drs2graph(drs: CheckedDRS) -> None:
    """DRS2Graph wants one top, and fails where it must compare a concept that WordNet lacks."""
    if len(drs.tops) > 1:
        raise rejection("several-tops", f"DRS2Graph allows one top box, not {excerpt(', '.join(drs.tops))}")
    concepts: dict[tuple[str, str], dict[str, int]] = {}
    for item, (clause, kind) in enumerate(zip(drs.clauses, drs.kinds, strict=True)):
        if kind is CONCEPT:
            concepts.setdefault((clause[0], clause[3]), {})[concept_name(clause)] = item
    for names in concepts.values():
        for name, item in names.items():
            if len(names) > 1 and wordnet.synset(name.lower()) is None:
                message = f"DRS2Graph fails on {excerpt(name)}, which WordNet lacks, beside another concept"
                raise rejection("unknown-sense", message, item)


# The PMB 5 scorer, which prints an SBN in Penman and hands that to Smatch


class _PrintedNode(Struct):
    """A box or a concept, with its constants by role, and the label of its edge to each other node."""

    label: str
    constants: list[tuple[str, str]] = []
    edges: dict[int, str] = {}


def without_cut_off_end(sbn: SBN) -> CheckedSBN | None:
    """The scorer overlooks two ends of a cut-off prediction: half a connector, and a name's first quote."""
    *whole, last = sbn.items
    if last[1:] == ('"',):
        return check_sbn(SBN((*whole, (last[0], '""'))))[0]
    if last[0] in CONNECTORS and last[1:] == ("<",):
        return check_sbn(SBN(tuple(whole)))[0]
    return None


def facts_as_pmb5_scorer(document: Document, sbn: CheckedSBN, explain: bool) -> Facts:
    """The triples that the scorer's Smatch sees. Raises RejectedError where the scorer fails."""
    _require_accepted_tokens(sbn, "PMB 5")
    nodes = _printed_nodes(sbn)
    _require_no_cycle(nodes, "PMB 5")
    glosser = None
    if explain:
        from drskit.metrics.graph_glosses import GraphGlosser

        glosser = GraphGlosser(sbn, encoding=None)

    # Only what the first root reaches is printed.
    targets = {target for node in nodes.values() for target in node.edges}
    root = next(number for number in nodes if number not in targets)
    triples = []
    pending = [(root, 0)]
    while pending:
        number, depth = pending.pop()
        node = nodes.pop(number, None)
        if node is not None:
            triples += _triples(number, node, depth, glosser)
            pending += [(target, depth + 1) for target in reversed(node.edges)]
    facts = FactSet([triple for triple, _ in triples])
    if glosser is None:
        return Facts(document, facts)
    for index, (_, gloss) in enumerate(triples):
        if gloss:
            glosser.keep(index, gloss)
    return Facts(document, facts, glossary=glosser.glossary())


def _triples(
    number: int, node: _PrintedNode, depth: int, glosser: "GraphGlosser | None"
) -> "list[tuple[Fact, Gloss | None]]":
    """The triples of one node, each with its gloss if there is a glosser."""
    # The indentation of the printed graph leaks into the label of a node that has roles.
    leaked = depth if node.edges or node.constants else None
    label = node.label.lower()
    gloss = glosser and glosser.label(label, number)
    if gloss and leaked is not None:
        gloss = structs.replace(gloss, wording=f"{gloss.wording} at depth {leaked}")
    triples: list[tuple[Fact, Gloss | None]] = [((("instance", label, leaked), number), gloss)]
    for name, constant in node.constants:
        if constant and name not in _TURNED and name != "TOP":  # Smatch takes these for something else.
            first_word = constant.lower().partition(" ")[0]
            gloss = glosser and glosser.property(number, name, constant, compared=first_word)
            triples.append((((name.lower(), first_word), number), gloss))
    for target, name in node.edges.items():
        triple = (name[:-2].lower(), target, number) if name in _TURNED else (name.lower(), number, target)
        triples.append((triple, glosser and glosser.edge(triple, name)))
    return triples


def _require_no_cycle(nodes: dict[int, _PrintedNode], scorer: str) -> None:
    try:
        TopologicalSorter({number: node.edges for number, node in nodes.items()}).prepare()
    except CycleError:
        raise rejection("cycle", f"the {scorer} scorer rejects a cycle of roles") from None


def _require_accepted_tokens(sbn: CheckedSBN, scorer: str) -> None:
    for item, (label, *arguments) in enumerate(sbn.sbn.items):
        for argument in arguments:
            # The scorer splits a name into words before it looks at the quotes.
            breaks = argument.startswith('" ') or not {"%", *CONNECTORS}.isdisjoint(argument.split()[1:-1])
            if label not in _ACCEPTED or breaks or shape_of(argument) is GARBLED_INDEX:
                message = f"the {scorer} scorer cannot read {excerpt(f'{label} {argument}')}"
                raise rejection("unknown-token", message, item)


def _printed_nodes(sbn: CheckedSBN) -> dict[int, _PrintedNode]:
    """The nodes, numbered as in `sbn_graph`. They and their edges come in the order of the text."""
    first_concept = len(sbn.connectors) + 1
    labels = [(-1, 0, "box")]  # item, node, label
    edges = []  # item, source, target, label
    for box, connector in enumerate(sbn.connectors, 1):
        labels.append((connector.item, box, "box"))
        if connector.parent is not None:
            edges.append((connector.item, connector.parent, box, connector.name))
    for number, concept in enumerate(sbn.concepts, first_concept):
        labels.append((concept.item, number, concept.name))
        edges.append((concept.item, concept.box, number, "member"))
    nodes = {number: _PrintedNode(label) for _, number, label in sorted(labels)}
    for role in sbn.roles:
        source = first_concept + role.source
        if role.constant is not None:
            nodes[source].constants.append((role.name, role.constant))
        elif role.concept is not None:
            edges.append((role.item, source, first_concept + role.concept, role.name))
        else:
            edges.append((role.item, source, role.box or 0, role.name))
    for _, source, target, label in sorted(edges):
        nodes[source].edges[target] = label  # Of parallel edges the last survives, in the first one's place.
    return nodes


# The PMB 4 scorer, whose triples are those of the split inventory


def reject_as_pmb4_scorer(sbn: CheckedSBN) -> None:
    """It fails where its successor does, and on any index but -1 after a connector."""
    _require_accepted_tokens(sbn, "PMB 4")
    for connector in sbn.connectors:
        name, index = sbn.sbn.items[connector.item]
        if index != "-1":
            message = f"the PMB 4 scorer takes only -1 after a connector, not {excerpt(f'{name} {index}')}"
            raise rejection("unknown-token", message, connector.item)
    _require_no_cycle(_printed_nodes(sbn), "PMB 4")


def without_parallel_edges(graph: Graph) -> Graph:
    """Of several edges from one node to another, only the last survives."""
    return structs.replace(graph, edges=tuple({(e.source, e.target): e for e in graph.edges}.values()))
