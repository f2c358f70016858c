"""The breakdown of a score."""

import json
import random
from concurrent.futures import ProcessPoolExecutor

import pytest
from generators import clf, random_drs, rename, shuffle
from hypothesis import given, settings
from hypothesis import strategies as st
from sbn_generators import random_graph, random_sbn

import drskit
from drskit import DRS
from drskit.sbn.graph import sbn_graph
from drskit.sbn.rules import check_sbn

SEEDS = st.integers(0, 10**6)
GOLD = (
    'b1 REF x1 | b1 cat "n.01" x1 | b1 Name x1 "tom" | b1 NEGATION b2 | b2 REF e1 | b2 chase "v.01" e1 | '
    'b2 Agent e1 x1 | b2 REF x2 | b2 mouse "n.01" x2 | b2 Theme e1 x2 | b2 REF t1 | b2 Time e1 t1 | '
    'b2 TPR t1 "now"'
)
SBN = 'cat.n.01 Name "Tom" NEGATION <1 chase.v.01 Agent -1 Theme +1 mouse.n.01'


def texts(facts):
    return [fact.text for fact in facts]


def changed(old, new, **keywords):
    """The breakdown of GOLD with one change, and other names for its variables."""
    assert old in GOLD
    system = GOLD.replace(old, new).replace("x1", "y7").replace("b2", "b9")
    return drskit.breakdown([clf(GOLD)], [clf(system)], **keywords)


def confusions(result):
    return [str(confusion.mistake) for confusion in result.confusions]


def counts(part):
    return part.gold, part.system, part.matched


def total(parts):
    return tuple(map(sum, zip((0, 0, 0), *map(counts, parts), strict=True)))


def assert_adds_up(result):
    score = result.score
    assert total(result.categories.values()) == total(result.lengths) == counts(score)
    for category in result.categories.values():
        assert total(category.labels.values()) == counts(category)
    for pair in score.per_document:
        found = result.documents[pair.document]
        matched = len(found.matched)
        assert (matched + len(found.missing), matched + len(found.extra), matched) == counts(pair)
        assert len(found.confusions) <= min(len(found.missing), len(found.extra))
        assert len(set(found.renaming.values())) == len(found.renaming)
    unmatched = [pair.document for pair in score.per_document if pair.rejection or pair.gold_rejection]
    assert sorted(number for reason in result.rejections for number in reason.documents) == unmatched


def test_facts_are_in_words_with_the_variables_of_gold():
    result = changed("b2 Agent e1 x1", 'b2 Patient e1 x1 | b2 REF x5 | b2 fast "r.01" x5')
    found = result.documents[1]
    assert texts(found.missing) == ["Agent(e1, x1) in b2"]
    assert texts(found.extra) == ["Patient(e1, x1) in b2", "fast.r.01(x5') in b2"]
    assert {"cat.n.01(x1) in b1", 'Name(x1, "tom") in b1', "NEGATION(b1, b2)"} < set(texts(found.matched))
    assert {name: counts(category) for name, category in result.categories.items()} == {
        "concepts": (3, 4, 3),
        "roles": (3, 3, 2),
        "comparisons": (1, 1, 1),
        "names": (1, 1, 1),
        "operators": (1, 1, 1),
    }
    parts = {name: counts(part) for name, part in result.categories["concepts"].labels.items()}
    assert parts == {"noun": (2, 2, 2), "verb": (1, 1, 1), "adverb": (0, 1, 0)}


@pytest.mark.parametrize("encoding", [None, "mrp2020", "bb-typed", "l18", "chain-node-edge"])
@pytest.mark.parametrize(
    ("old", "new", "confusion"),
    [
        ("Theme", "Patient", "Patient for Theme"),
        ('chase "v.01"', 'chase "v.03"', "chase.v.03 for chase.v.01"),
        ("mouse", "rat", "rat.n.01 for mouse.n.01"),
        ("TPR", "TAB", "TAB for TPR"),
        ("NEGATION", "POSSIBILITY", "POSSIBILITY for NEGATION"),
        ("b1 Name", "b2 Name", None),
        ("Theme e1 x2", "Theme e1 x1", "Theme with a wrong argument"),
    ],
)
def test_confusions_are_the_same_under_every_metric(old, new, confusion, encoding):
    # Where membership is implicit, a condition in its referent's box has no edge to be confused with.
    moved = [] if encoding == "mrp2020" else ["Name in the wrong box"]
    result = changed(old, new, encoding=encoding)
    assert confusions(result) == ([confusion] if confusion else moved)
    assert all(found.documents == [1] for found in result.confusions)


@pytest.mark.parametrize(
    ("gold", "system", "worded"),
    [
        (
            clf('b1 REF x1 | b1 car "n.01" x1 | b1 auto "n.01" x1'),
            clf('b1 REF x1 | b1 cat "n.01" x1'),
            "auto.n.01",
        ),
        ("(s / see-01 :ARG1 (c / cat) :arg1 c)", "(s / see-01 :ARG0 (c / cat))", "arg1"),
    ],
)
def test_a_fact_that_is_said_twice_is_worded_as_its_last_copy(gold, system, worded):
    [missing] = drskit.breakdown([gold], [system]).documents[1].missing
    assert missing.text.startswith(worded)


def test_constants_and_directions_are_confused_too():
    assert confusions(changed('"tom"', '"tim"')) == ['Name "tim" for Name "tom"']
    assert confusions(changed("Agent e1 x1", "Agent x1 e1")) == ["Agent turned round"]


def test_a_referent_with_no_right_fact_is_still_compared():
    result = changed('mouse "n.01" x2 | b2 Theme', 'mouse "n.04" x2 | b2 Patient')
    assert sorted(confusions(result)) == ["Patient for Theme", "mouse.n.04 for mouse.n.01"]
    assert texts(result.documents[1].extra) == ["mouse.n.04(x2) in b2", "Patient(e1, x2) in b2"]


def test_senses_count_right_lemmas_and_boxes_count_right_conditions():
    assert counts(changed('chase "v.01"', 'chase "v.03"').senses) == (3, 3, 2)
    assert counts(changed("mouse", "rat").senses) == (2, 2, 2)
    assert counts(changed('chase "v.01"', 'chase "v.03"', ignore="senses").senses) == (0, 0, 0)
    moved = changed("b1 cat", "b2 cat")
    assert (counts(moved.senses), counts(moved.boxes)) == ((3, 3, 3), (8, 8, 7))


def test_graph_facts_lead_to_their_clauses():
    system = GOLD.replace("Theme", "Patient").replace("mouse", "rat")
    for encoding in drskit.ENCODINGS:
        found = drskit.breakdown([clf(GOLD)], [clf(system)], encoding=encoding).documents[1]
        clauses = sorted(system.split(" | ")[item] for fact in found.extra for item in fact.items)
        assert clauses == ["b2 Patient e1 x2", 'b2 rat "n.01" x2']


@pytest.mark.parametrize(
    "keywords", [{}, {"profile": "published"}, {"inventory": "split"}, {"metric": "mrp"}]
)
def test_sbn(keywords):
    result = drskit.breakdown([SBN], [SBN.replace("Theme", "Patient").replace("v.01", "v.03")], **keywords)
    assert sorted(confusions(result)) == ["Patient for Theme", "chase.v.03 for chase.v.01"]
    assert sorted(fact.items for fact in result.documents[1].missing) == [(3,), (5,)]
    assert counts(result.senses) == (3, 3, 2)
    assert {"names", "operators", "scope"} < set(result.categories)


def test_the_graph_of_an_sbn_leads_to_its_items_in_any_order_of_nodes():
    def as_graph(text):
        graph = sbn_graph(check_sbn(next(iter(drskit.read([text]))).content)[0])
        return drskit.Graph(graph.nodes[::-1], graph.edges, graph.tops, graph.framework)

    gold, system = SBN, SBN.replace("Theme", "Patient")
    from_graphs = drskit.breakdown([as_graph(gold)], [as_graph(system)]).documents[1]
    from_text = drskit.breakdown([gold], [system]).documents[1]
    assert [fact.label for fact in from_text.extra] == ["Patient"]
    assert (from_graphs.missing, from_graphs.extra) == (from_text.missing, from_text.extra)


def test_amr_gets_generic_categories():
    gold = '(w / want-01 :ARG0 (b / boy :name "Al") :ARG1-of (s / say-01))'
    result = drskit.breakdown([gold], [gold.replace("want-01", "want-02").replace("ARG1", "ARG2")])
    assert sorted(confusions(result)) == ["ARG2 for ARG1", "want-02 for want-01"]
    assert list(result.categories) == ["concepts", "roles", "properties", "tops"]
    assert texts(result.documents[1].missing) == ["want-01(n0)", "ARG1(n2, n0)"]


def test_rejections_are_grouped_by_reason():
    result = drskit.breakdown([clf(GOLD)] * 3, [clf("b1 Agent e1 x1"), clf(GOLD), clf("b1 Theme e1 x1")])
    [reason] = result.rejections
    assert (reason.code, reason.documents) == (result.score.rejections[0].code, [1, 3])
    assert counts(result.categories["rejected"]) == (0, 2, 0)
    assert_adds_up(result)


def test_length_is_in_words_where_spaces_show_them(write):
    system = write("system.sbn", "cat.n.01\ndog.n.01\n")
    english = drskit.breakdown(
        write("en.sbn", "ø Cats , ø cats .\tcat.n.01\nA b c d e f\tcat.n.01\n"), system
    )
    assert english.length_unit == "words"
    assert [(band.name, band.documents, band.matched) for band in english.lengths] == [
        ("1-4", 1, 3),
        ("5-6", 1, 2),
    ]
    assert (
        drskit.breakdown(write("zh.sbn", "猫\tcat.n.01\n一只猫\tcat.n.01\n"), system).length_unit
        == "gold facts"
    )


def damaged(drs, seed):
    """With clauses lost, so that some of these are ill-formed."""
    generator = random.Random(seed)
    return DRS(tuple(clause for clause in rename(drs, seed).clauses if generator.random() < 0.93))


@settings(max_examples=120)
@given(SEEDS, st.sampled_from(["2.2", "4.0"]), st.sampled_from([None] * 6 + list(drskit.ENCODINGS)))
def test_the_parts_of_drss_add_up(seed, release, encoding):
    gold = [random_drs(seed + n, release=release, size=2) for n in range(3)]
    system = [damaged(gold[0], seed), damaged(gold[1], seed + 1), gold[0]]
    assert_adds_up(drskit.breakdown(gold, system, encoding=encoding, release=release))


@given(SEEDS, st.sampled_from([{}, {"profile": "published"}, {"inventory": "split"}, {"metric": "mrp"}]))
def test_the_parts_of_sbn_add_up(seed, keywords):
    gold = [random_sbn(seed + n) for n in range(3)]
    assert_adds_up(drskit.breakdown(gold, [gold[1], gold[1], "Agent +1"], **keywords))


@given(SEEDS, st.sampled_from(["drg", "sbn", "amr", "eds"]), st.sampled_from(["mrp", "smatch"]))
def test_the_parts_of_any_graphs_add_up(seed, framework, metric):
    gold, system = ([random_graph(seed + side + n, framework) for n in range(2)] for side in (0, 1))
    assert_adds_up(drskit.breakdown(gold, system, metric=metric))


@given(SEEDS, st.sampled_from(list(drskit.ENCODINGS)))
def test_graphs_that_were_read_break_down_as_their_drss_do(seed, encoding):
    sides = [[random_drs(seed + side, size=2, concepts_at_home=True)] for side in (0, 1)]
    encoded = [[drskit.encode(drs, encoding)] for [drs] in sides]
    assert drskit.breakdown(*encoded).categories == drskit.breakdown(*sides, encoding=encoding).categories


@given(SEEDS)
def test_a_renamed_copy_has_no_differences(seed):
    drs = random_drs(seed)
    result = drskit.breakdown([drs], [shuffle(rename(drs, seed), seed)])
    assert (result.documents[1].missing, result.documents[1].extra, result.confusions) == ([], [], [])


def test_ties_are_broken_alike_whatever_the_hash_seed_or_the_workers(run, write, monkeypatch):
    files = [write(f"{n}.clf", "\n".join(str(random_drs(n + seed)) for seed in range(30))) for n in (0, 100)]
    outputs = set()
    for hash_seed in "12":
        monkeypatch.setenv("PYTHONHASHSEED", hash_seed)
        outputs.add(run("score", *files, "--encoding", "l18", "--breakdown", "--json", process=True).stdout)
    [output] = outputs
    with ProcessPoolExecutor(2) as pool:
        assert drskit.breakdown(*files, encoding="l18", executor=pool).to_dict() == json.loads(output)


def test_the_command_adds_to_each_output(run, write, tmp_path):
    files = write("gold.clf", clf(GOLD)), write("system.clf", clf(GOLD.replace("Theme", "Patient")))
    plain, text = run("score", *files).stdout, run("score", *files, "--breakdown").stdout
    assert text.startswith(plain)
    assert "Patient for Theme" in text
    lines = tmp_path / "lines.jsonl"
    result = json.loads(run("score", *files, "--breakdown", "--json", "--per-document", lines).stdout)
    assert result.pop("breakdown")["confusions"] == [
        {"kind": "role", "gold": "Theme", "system": "Patient", "count": 1, "documents": [1]}
    ]
    assert result == json.loads(run("score", *files, "--json").stdout)
    line = json.loads(lines.read_text())
    assert line["matched"] == len(line["facts"]["matched"]) == 8
    assert line["facts"]["missing"] == [
        {"text": "Theme(e1, x2) in b2", "category": "roles", "label": "Theme"}
    ]


def test_an_unproven_score_is_an_interval():
    result = drskit.breakdown([random_drs(3, size=30)], [random_drs(5, size=30)], limit=1)
    assert result.score.proven == 0
    assert_adds_up(result)
    interval = f"[{100 * result.score.f1:.2f}, {100 * result.score.f1_upper:.2f}]"
    assert result.table().count(interval) == 2
    assert "in the best mappings found" in result.table()


def test_names_stay_text():
    name = "<b>{0}&\\%_猫"
    result = drskit.breakdown(['cat.n.01 Name "Tom"'], [f'cat.n.01 Name "{name}"'])
    assert texts(result.documents[1].extra) == [f'Name(x1, "{name}")']
    assert "&lt;b&gt;{0}&amp;\\%_猫" in result._repr_html_()
