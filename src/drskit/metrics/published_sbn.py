"""The rejections and defects of the PMB 5 scorer, which ``--profile published`` repeats."""

from graphlib import CycleError, TopologicalSorter

from drskit.core.errors import excerpt, rejection
from drskit.sbn.items import SBN, CheckedSBN
from drskit.sbn.rules import check_sbn
from drskit.sbn.vocabulary import CONNECTORS, GARBLED_INDEX, INVERSE_ROLES, LABELS, shape_of

_ACCEPTED = LABELS - {"BACKGROUND", "AgentOf", "CauserOf"}
_TURNED = INVERSE_ROLES - {"QuantityOf", "AgentOf", "CauserOf"}


def without_cut_off_end(sbn: SBN) -> CheckedSBN | None:
    """The scorer overlooks two ends of a cut-off prediction: half a connector, and a name's first quote."""
    *whole, last = sbn.items
    if last[1:] == ('"',):
        return check_sbn(SBN((*whole, (last[0], '""'))))[0]
    return check_sbn(SBN(tuple(whole)))[0] if last[0] in CONNECTORS and last[1:] == ("<",) else None


def facts_as_pmb5_scorer(sbn: CheckedSBN) -> list[tuple[object, ...]]:
    """The triples that the scorer's Smatch sees. A node is named by the index of its item; box 0 is -1."""
    _require_accepted_tokens(sbn)
    labels, edges, constants = _graph(sbn)
    try:
        TopologicalSorter(edges).prepare()
    except CycleError:
        raise rejection("cycle", "the PMB 5 scorer rejects a cycle of roles") from None
    targets = {target for row in edges.values() for target in row}
    facts: list[tuple[object, ...]] = []
    # Only what the first root reaches is printed.
    pending = [(next(node for node in labels if node not in targets), 0)]
    while pending:
        node, depth = pending.pop()
        if (label := labels.pop(node, None)) is None:
            continue
        # The indentation of the printed graph leaks into the label of a node that has roles.
        facts.append((("instance", label.lower(), depth if edges[node] or constants[node] else None), node))
        for name, constant in constants[node]:
            if constant and name not in _TURNED and name != "TOP":  # Smatch takes these for something else.
                facts.append(
                    ((name.lower(), constant.lower().partition(" ")[0]), node)
                )  # the first word only
        for target, name in edges[node].items():
            facts.append(
                (name[:-2].lower(), target, node) if name in _TURNED else (name.lower(), node, target)
            )
        pending += [(target, depth + 1) for target in reversed(edges[node])]
    return facts


def _require_accepted_tokens(sbn: CheckedSBN) -> None:
    for item, (label, *arguments) in enumerate(sbn.sbn.items):
        for argument in arguments:
            # The scorer splits a name into words before it looks at the quotes.
            breaks = argument.startswith('" ') or not {"%", *CONNECTORS}.isdisjoint(argument.split()[1:-1])
            if label not in _ACCEPTED or breaks or shape_of(argument) is GARBLED_INDEX:
                message = f"the PMB 5 scorer cannot read {excerpt(f'{label} {argument}')}"
                raise rejection("unknown-token", message, item)


def _graph(
    sbn: CheckedSBN,
) -> tuple[dict[int, str], dict[int, dict[int, str]], dict[int, list[tuple[str, str]]]]:
    boxes = [-1, *(connector.item for connector in sbn.connectors)]
    labels = dict(sorted([(box, "box") for box in boxes] + [(c.item, c.name) for c in sbn.concepts]))
    links = [(c.item, boxes[c.box], c.item, "member") for c in sbn.concepts]
    links += [(c.item, boxes[c.parent], c.item, c.name) for c in sbn.connectors if c.parent is not None]
    constants: dict[int, list[tuple[str, str]]] = {node: [] for node in labels}
    for role in sbn.roles:
        source = sbn.concepts[role.source].item
        if role.constant is not None:
            constants[source].append((role.name, role.constant))
        else:
            target = boxes[role.box or 0] if role.concept is None else sbn.concepts[role.concept].item
            links.append((role.item, source, target, role.name))
    edges: dict[int, dict[int, str]] = {node: {} for node in labels}
    for _, source, target, name in sorted(links):
        edges[source][target] = name  # Of parallel edges the last label survives, in the first one's place.
    return labels, edges, constants
