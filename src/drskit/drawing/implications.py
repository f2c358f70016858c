"""Which two boxes the arrow of an implication stands between."""

from itertools import count

from msgspec.structs import replace

from drskit.boxes.model import BoxModel, Relation, with_implications
from drskit.boxes.scope import Effect
from drskit.boxes.tree import Branch, Statements


def with_all_implications(model: BoxModel, relations: list[Relation]) -> tuple[list[str], list[Relation]]:
    """The names of the boxes to draw and their relations, with each CONSEQUENCE as part of an IMP.

    The antecedent of a bare CONSEQUENCE is the statement so far. No box of the document holds that
    implication, so a new box (k1, k2 and so on) takes the place of the statement.
    """
    if not any(relation.effect is Effect.CONSEQUENCE for relation in relations):
        return list(model.boxes), relations
    relations = with_implications(_from_whole_statements(relations))
    taken = model.boxes.keys() | model.homes.keys()
    new_names = (name for number in count(1) if (name := f"k{number}") not in taken)
    holders: dict[str, str] = {}  # antecedent -> the new box around it
    consequences = set()
    for relation in relations:
        if relation.effect is Effect.CONSEQUENCE and relation.box not in holders:
            holders[relation.box] = next(new_names)
            consequences.add(relation)
    names = [name for box in model.boxes for name in (holders.get(box), box) if name]
    return names, [_moved(relation, holders, relation in consequences) for relation in relations]


def _from_whole_statements(relations: list[Relation]) -> list[Relation]:
    """The relations, where a CONSEQUENCE of a negated or modal box leads from the statement around that."""
    branches = {
        relation.targets[0]: Branch(relation.name, relation.box, 0)
        for relation in relations
        if relation.effect is not Effect.PRESUPPOSITION
    }
    statements = Statements(branches)
    return [
        replace(relation, box=statements.around(relation.box))
        if relation.effect is Effect.CONSEQUENCE
        else relation
        for relation in relations
    ]


def _moved(relation: Relation, holders: dict[str, str], is_implication: bool) -> Relation:
    """The relation, once each holder has taken the place of its antecedent in the discourse."""
    source = holders.get(relation.box, relation.box)
    if relation.effect is Effect.PRESUPPOSITION:
        return replace(relation, box=source)
    targets = tuple(holders.get(target, target) for target in relation.targets)
    if is_implication:
        return Relation(source, "IMP", (relation.box, *targets), relation.items)
    return replace(
        relation, box=source if relation.effect is Effect.DISCOURSE else relation.box, targets=targets
    )
