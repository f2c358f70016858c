"""Building a DRS by hand."""

import pytest

import drskit


def test_a_built_drs_works_like_one_that_was_read():
    top = drskit.BoxBuilder()
    condition, consequence = top.implication()
    dog = condition.referent("dog.n.01", Name="Old Rex", Quantity=2)
    consequence.negation().referent("play.v.01", Co_Agent=dog)
    drs = top.build()
    sbn = 'CONDITION <1 dog.n.01 Name "Old~Rex" Quantity 2 CONSEQUENCE <1 NEGATION <1 play.v.01 Co-Agent -1'
    assert drskit.boxes_of(drs) == drskit.boxes_of(sbn)
    assert drskit.check(drs) == []
    assert drskit.score(drs, drskit.convert(drs, to="clf").text).f1 == 1
    assert top._repr_mimebundle_()["image/svg+xml"] == drskit.show(drs).svg()


def test_each_kind_of_box_has_its_clause():
    top = drskit.BoxBuilder()
    kim = top.possibility().presupposition().referent("person.n.01")
    top.necessity().attribution().disjunction()
    top.continuation("CONTRAST").condition("happy.a.01", kim)
    assert " ".join(map(str, drskit.boxes_of(top.build()).relations)) == (
        "POSSIBILITY(b1, b2) PRESUPPOSITION(b3, b2) NECESSITY(b1, b4) ATTRIBUTION(b4, b5) DIS(b5, b6, b7) "
        "CONTRAST(b1, b8)"
    )


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda box: box.referent("dog"), "is no concept"),
        (lambda box: box.referent("hot dog.n.01"), "is no concept"),
        (lambda box: box.condition("Agent", "now"), "a role takes two terms"),
        (lambda box: box.referent("dog.n.01", Name='"Rex"'), "without double quotes"),
        (lambda box: box.referent("dog.n.01", Name=None), "not NoneType"),
        (lambda box: box.referent("run.v.01", Agent=box.negation().referent("dog.n.01")), "not accessible"),
        (lambda box: box.referent("run.v.01", Agent=drskit.BoxBuilder().referent("dog.n.01")), "another DRS"),
        (lambda box: box.continuation("NEGATION"), "unknown discourse relation"),
        (lambda box: (box.referent("run.v.01", Agnet="speaker"), box.build()), "did you mean Agent"),
        (lambda box: box.build(), "no clauses"),
    ],
)
def test_a_mistake_is_named(mistake, message):
    with pytest.raises(drskit.DrskitError, match=message):
        mistake(drskit.BoxBuilder())
