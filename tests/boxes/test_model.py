"""The box model of clauses and of SBN."""

import pytest
from generators import random_drs

import drskit
from drskit.boxes.model import Condition, Referent, boxes_used, unmarked_presuppositions, with_implications
from drskit.boxes.scope import Effect
from drskit.drs.rules import check_drs
from drskit.sbn.rules import check_sbn


def of_clauses(text):
    return check_drs(drskit.parse(text.replace("; ", "\n"), format="clf").content)[0].boxes()


def of_sbn(text):
    return check_sbn(drskit.parse(text, format="sbn").content)[0].boxes()


def accessible(model, box):
    return {referent.name for referent in model.accessible_from(box)}


def said(model):
    referents = {(part.box, part.name) for part in model.parts if isinstance(part, Referent)}
    conditions = {(part.box, part.name, part.terms) for part in model.parts if isinstance(part, Condition)}
    relations = {(relation.box, relation.effect, relation.targets) for relation in model.relations}
    return referents, conditions, relations, model.tops


@pytest.mark.parametrize("negation", ["NOT", "NEGATION"])
def test_both_notations_give_the_same_boxes(negation):
    clauses = f'b0 REF x1; b0 cat "n.01" x1; b0 {negation} b1; b1 REF e1; b1 eat "v.01" e1; b1 Agent e1 x1'
    assert said(of_clauses(clauses)) == said(of_sbn("cat.n.01 NEGATION <1 eat.v.01 Agent -1"))


def test_each_part_names_the_item_behind_it():
    model = of_sbn("say.v.01 Proposition >1 CONTINUATION <0 time.n.08 EQU now")
    assert [condition.item for condition in model.boxes["b1"].conditions] == [3, 4]
    (proposition,) = model.relations
    assert (proposition.effect, proposition.referent, proposition.items) == (Effect.PROPOSITION, "e1", (1,))


@pytest.mark.parametrize(
    ("relations", "from_second"),
    [
        ("b0 IMP b1 b2", {"x0", "x1", "x2"}),
        ("b0 CONDITION b1; b1 CONSEQUENCE b2", {"x0", "x1", "x2"}),
        ("b0 DIS b1 b2", {"x0", "x2"}),
        ("b0 NEGATION b1; b0 CONTINUATION b2", {"x0", "x2"}),
        ("b0 NEGATION b2; b1 PRESUPPOSITION b2", {"x0", "x1", "x2"}),
    ],
)
def test_what_is_accessible(relations, from_second):
    model = of_clauses(f"b0 REF x0; b1 REF x1; b2 REF x2; {relations}")
    assert accessible(model, "b2") == from_second
    assert accessible(model, "b0") == {"x0"}


@pytest.mark.parametrize("seed", range(50))
def test_in_a_well_formed_drs_every_referent_is_accessible_where_it_is_used(seed):
    model = check_drs(random_drs(seed))[0].boxes()
    for name, box in model.boxes.items():
        used = {term for condition in box.conditions for term in condition.terms if term[0] != '"'}
        assert used <= accessible(model, name)


def test_boxes_that_conjunction_joins_share_their_referents():
    model = drskit.boxes_of("cat.n.01 NEGATION <1 NEGATION <1 run.v.01 CONJUNCTION <2 dog.n.01")
    assert model.accessible_boxes("b1") == model.accessible_boxes("b3") == ["b0", "b1", "b3"]
    assert accessible(model, "b2") == {"x1", "x2", "e1"}
    with pytest.raises(drskit.SettingsError, match="no box 'b9'"):
        model.accessible_from("b9")


def test_a_referent_of_two_boxes_is_taken_from_the_box_that_uses_it():
    model = of_clauses("b0 DIS b1 b2; b1 REF x; b1 EQU x x; b2 REF x; b2 EQU x x")
    assert boxes_used(model) == {"b0": [], "b1": [], "b2": []}


@pytest.mark.parametrize("document", ["(s / sleep-01)", "sleep.v.01 Agent +1"])
def test_what_has_no_boxes_is_rejected(document):
    with pytest.raises(drskit.RejectedError, match="document 1"):
        drskit.boxes_of(document)


def test_a_model_draws_itself():
    sbn = "cat.n.01 NEGATION <1 eat.v.01 Agent -1"
    assert drskit.boxes_of(sbn)._repr_mimebundle_()["image/svg+xml"] == drskit.show([sbn]).svg()


def test_condition_and_consequence_are_one_implication():
    model = of_sbn("CONDITION <1 rain.v.01 CONSEQUENCE <1 stay.v.01")
    (implication,) = with_implications(model.relations)
    assert (implication.effect, implication.targets) == (Effect.IMPLICATION, ("b1", "b2"))
    assert implication.items == (0, 2)


def test_pmb2_presupposes_without_saying_so():
    model = of_clauses("b1 REF x1; b0 NOT b2; b2 REF e1; b2 Agent e1 x1")
    assert [(found.box, found.targets) for found in unmarked_presuppositions(model)] == [("b1", ("b2",))]


def test_renaming_reaches_every_part():
    text = "b0 REF {x}; b0 Time {x} {x}; b0 PRP {x} {b}; {b} REF e1"
    renamed = of_clauses(text.format(x="x1", b="b1")).renamed({"x1": "p1", "b1": "b7"})
    assert renamed.parts == of_clauses(text.format(x="p1", b="b7")).parts
    assert list(renamed.boxes) == ["b0", "b7"]
