"""The same content scores 1 whatever formats it comes in, or else a message says why not."""

from itertools import product

import pytest

import drskit

SBN = "cat.n.01 purr.v.01 Agent -1\ndog.n.01 NEGATION <1 bark.v.01 Agent -1\n"
FILES = {
    "sbn": SBN,
    "clf": drskit.convert(SBN, to="clf").text,
    "mrp": drskit.convert(SBN).text,
    "penman of an encoding": drskit.convert(SBN, to="penman", encoding="mrp2020").text,
    "penman of sbn": drskit.convert(SBN, to="penman").text,
}


@pytest.mark.parametrize(("gold", "system"), list(product(FILES, FILES)))
@pytest.mark.parametrize(
    "settings", [{}, {"profile": "published"}, {"metric": "smatch"}, {"metric": "mrp"}, {"metric": "clause"}]
)
def test_any_format_beside_any_other(gold, system, settings):
    assert drskit.score(FILES[gold], FILES[system], **settings).f1 == 1


@pytest.mark.parametrize("source", FILES)
def test_the_encoding_asked_for_is_the_one_written(source):
    written = drskit.convert(FILES[source], encoding="bb").text
    assert drskit.score(FILES["clf"], written, encoding="bb").f1 == 1


@pytest.mark.parametrize(
    ("gold", "system", "encoding"),
    [("sbn", "clf", "none"), ("clf", "clf", "none"), ("mrp", "mrp", "mrp2020"), ("clf", "mrp", "mrp2020")],
)
def test_the_signature_names_an_encoding_only_if_one_is_used(gold, system, encoding):
    assert f"|encoding:{encoding}|" in drskit.score(FILES[gold], FILES[system]).signature


def test_a_study_needs_drss():
    with pytest.raises(drskit.SettingsError, match="convert"):
        drskit.study(FILES["clf"], FILES["mrp"])


def test_graphs_of_another_encoding_must_be_named():
    graphs = drskit.convert(FILES["clf"], encoding="bb").text
    with pytest.raises(drskit.SettingsError, match=r"name it: .*encoding.*bb"):
        drskit.score(FILES["clf"], graphs)
    assert drskit.score(FILES["clf"], graphs, encoding="bb").f1 == 1


def test_anchors_do_not_count_beside_clauses(examples):
    assert (
        drskit.score(examples / "gold.clf", drskit.convert(examples / "gold.clf", anchors=True).text).f1 == 1
    )


@pytest.mark.parametrize("gold", FILES)
def test_numbered_graphs_pair_with_any_format_in_any_order(gold):
    turned = "".join(reversed(FILES["mrp"].splitlines(keepends=True)))
    assert drskit.score(FILES[gold], turned).f1 == 1


@pytest.mark.parametrize("gold", ["sbn", "penman of sbn", "mrp"])
def test_the_system_does_not_change_the_metric(gold):
    signatures = {drskit.score(FILES[gold], system).signature for system in FILES.values()}
    assert len({signature.replace("anchors:counted", "anchors:none") for signature in signatures}) == 1
