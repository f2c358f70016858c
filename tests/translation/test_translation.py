"""Between SBN and clausal form, and from the graph of an SBN back to the SBN."""

import random

import pytest
from generators import clf, random_drs, rename, shuffle
from isomorphism import isomorphic, same_drs
from msgspec.structs import replace

import drskit
from drskit import DRS, ENCODINGS, Anchor, Edge, Graph, Node, RejectedError
from drskit.drs.alignments import alignments
from drskit.drs.rules import check_drs
from drskit.encodings.encoder import encode_drs
from drskit.sbn.graph import sbn_graph
from drskit.sbn.rules import check_sbn
from drskit.translation.from_graph import graph_to_sbn
from drskit.translation.to_clauses import sbn_to_drs
from drskit.translation.to_sbn import Hints, drs_to_sbn

SEEDS = range(150)


def sbn(text):
    document = drskit.parse(text, format="sbn")
    checked, findings = check_sbn(document.content)
    assert checked, findings
    return checked


def drs(text, release=None):
    document = drskit.parse(clf(text), format="clf")
    checked, findings = check_drs(document.content, release)
    assert checked, findings
    return checked


def clauses(text):
    """The clauses for an SBN, each on a line of its own."""
    return [" ".join(clause) for clause in sbn_to_drs(sbn(text)).clauses]


def as_sbn(text, hints=None, release=None):
    return str(drs_to_sbn(drs(text, release), hints).sbn)


def test_a_concept_is_a_referent_and_a_role_is_in_its_box():
    assert clauses("cat.n.1 NEGATION <1 purr.v.01 Agent -1") == [
        "b1 REF x1",
        'b1 cat "n.01" x1',
        "b1 NEGATION b2",
        "b2 REF e1",
        'b2 purr "v.01" e1',
        "b2 Agent e1 x1",
    ]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("time.n.08 TSU now", ['b1 TPR "now" t1']),
        ("day.n.03 TCT now", ['b1 TIN "now" x1']),
        ("quantity.n.01 MOR 3 BOT 4 TOP 9", ['b1 LES "3" x1', 'b1 LEQ "4" x1', 'b1 LEQ x1 "9"']),
        ("time.n.08 ESU +1 EPR +2 nap.n.01 tea.n.02", ["b1 TAB x1 t1", "b1 TAB t1 x2"]),
        ("time.n.08 MonthOfYear 6 DayOfMonth 21", ['b1 MonthOfYear t1 "06"', 'b1 DayOfMonth t1 "21"']),
        ('city.n.01 Name "Cape Town"', ['b1 Name x1 "cape~town"', "b1 PRESUPPOSITION b2"]),
        ("day.n.03 terra_incognita.n.01 EQU now TIN -1", ['b1 TIN "now" x1']),
        # The present is outside a negation and a modality. The past stays inside.
        ("NEGATION <1 POSSIBILITY <1 time.n.08 EQU now rain.v.01 Time -1", ["b1 REF t1", "b3 Time e1 t1"]),
        ("NEGATION <1 POSSIBILITY <1 time.n.08 TPR now rain.v.01 Time -1", ["b3 REF t1", "b3 Time e1 t1"]),
        # CONJUNCTION goes back into the restrictor.
        ("NEGATION <1 NEGATION <1 rain.v.01 Time +1 CONJUNCTION <2 day.n.01", ["b2 REF x1", "b3 Time e1 x1"]),
        # PMB 4's -1 goes on from the whole statement, and PMB 5's <1 from the very box.
        ("NEGATION -1 rain.v.01 CONTRAST -1 snow.v.01", ["b1 CONTRAST b3"]),
        ("NEGATION <1 rain.v.01 CONTRAST <1 snow.v.01", ["b2 CONTRAST b3"]),
        ("rain.v.01 CONTINUATION <0 snow.v.01", ["b1 CONTINUATION b2"]),
        ("hope.v.01 Theme >1 CONTINUATION <0 rain.v.01", ["b1 Theme e1 p1", "b1 Proposition p1 b2"]),
        # A referent that is used outside its scope is presupposed.
        ("NEGATION <1 cat.n.01 CONTINUATION <2 purr.v.01 Agent -1", ["b3 REF x1", "b3 PRESUPPOSITION b2"]),
        ("person.n.01 Role +1 aunt.n.01 Of speaker", ["b1 PRESUPPOSITION b2", "b1 Role x1 x2", "b1 REF x2"]),
        # Copies are merged, unless the two concepts are unrelated.
        ("cat.n.01 CONTINUATION <1 entity.n.01 ANA -1 purr.v.01 Agent -1", ["b2 Agent e1 x1"]),
        ("cat.n.01 CONTINUATION <1 kettle.n.01 ANA -1", ["b2 EQU x2 x1"]),
        ("entity.n.01 NEGATION <1 cat.n.01 EQU -1", ['b2 cat "n.01" x2', "b2 EQU x2 x1"]),
    ],
)
def test_rules_from_sbn(text, expected):
    assert set(expected) <= set(clauses(text))


def test_reported_speech_is_one_drs_however_it_is_written():
    first, *others = (
        sbn_to_drs(sbn(text))
        for text in (
            "snow.v.01 CONTRAST <1 say.v.01 Proposition >1 CONTINUATION <0 rain.v.01",
            "snow.v.01 CONTRAST -1 say.v.01 Proposition +1 ATTRIBUTION -1 rain.v.01",
            "snow.v.01 CONTRAST <1 rain.v.01 CONTINUATION <0 say.v.01 Proposition <1",
        )
    )
    assert {("b2", "Proposition", "e2", "b3"), ("b2", "ATTRIBUTION", "b3")} <= set(first.clauses)
    assert all(same_drs(first, other) for other in others)


@pytest.mark.parametrize(
    ("text", "item", "reason"),
    [
        ("cat.n.01 purr.v.01 Purrer -1", 2, "Purrer is no role"),
        ("cat.n.01 purr.x.01", 1, "a sense in clausal form"),
        ('cat.n.01 Name ""', 1, "no empty constant"),
        ("cat.n.01 Name +1 word.n.01", 1, "must be a constant"),
        ("say.v.01 Proposition +1 rain.v.01", 1, "a proposition is a box"),
        ("say.v.01 Proposition <0", 1, "loop"),
        ("cat.n.01 REF -0", 1, "REF is no role"),
    ],
)
def test_what_clauses_cannot_say_is_rejected_at_its_item(text, item, reason):
    with pytest.raises(RejectedError, match=reason) as caught:
        sbn_to_drs(sbn(text))
    assert caught.value.findings[0].item == item


CAT = 'b REF x | b cat "n.01" x'
RAIN, SNOW = 'c REF e | c rain "v.01" e', 'd REF f | d snow "v.01" f'


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("b REF x", "entity.n.01"),
        (f'{CAT} | b pet "n.01" x', "cat.n.01 pet.n.01 EQU -1"),
        (f'{CAT} | b NEGATION c | c red "a.01" x', "cat.n.01 NEGATION <1 red.a.01 EQU -1"),
        (f'{CAT} | b NEGATION c | c Name x "tib"', 'cat.n.01 NEGATION <1 entity.n.01 EQU -1 Name "tib"'),
        (f'{CAT} | b Owner "speaker" x', "cat.n.01 entity.n.01 EQU speaker Owner -1"),
        ('b person "n.01" "hearer"', "person.n.01 EQU hearer"),
        (
            'b REF t | b time "n.08" t | b TPR "now" t | b MonthOfYear t "06"',
            "time.n.08 TSU now MonthOfYear 6",
        ),
        (f"b NOT c | {RAIN}", "NEGATION <1 rain.v.01"),
        (f"b IMP c d | {RAIN} | {SNOW}", "CONDITION <1 rain.v.01 CONSEQUENCE <1 snow.v.01"),
        (f"b DIS c d | {RAIN} | {SNOW}", "NEGATION <1 NEGATION <1 rain.v.01 NEGATION <2 snow.v.01"),
        (f"b DRS c | b DRS d | b CONTRAST c d | {RAIN} | {SNOW}", "rain.v.01 CONTRAST <1 snow.v.01"),
        (f"b REF p | b PRP p c | {RAIN}", "entity.n.01 Proposition >1 CONTINUATION <0 rain.v.01"),
        # A presupposition is written as far out as it goes, but never above a referent that it needs.
        (f"{CAT} | b PRESUPPOSITION c | a NEGATION c | {RAIN}", "cat.n.01 NEGATION <1 rain.v.01"),
        (f"a NEGATION c | {RAIN} | {CAT} | b PRESUPPOSITION c", "cat.n.01 NEGATION <1 rain.v.01"),
        (
            f"{CAT} | b Of x e | b PRESUPPOSITION d | a NEGATION c | {RAIN} | c NEGATION d | {SNOW}",
            "NEGATION <1 cat.n.01 Of +1 rain.v.01 NEGATION <1 snow.v.01",
        ),
        # Each box that introduces a referent has its own.
        (
            'b NEGATION c | c REF x | c cat "n.01" x | b POSSIBILITY d | d REF x | d dog "n.01" x',
            "NEGATION <1 cat.n.01 POSSIBILITY <2 dog.n.01",
        ),
        (
            f'b REF t | b time "n.08" t | b EQU t "now" | b NEGATION c | {RAIN} | c Time e t',
            "NEGATION <1 time.n.08 EQU now rain.v.01 Time -1",
        ),
    ],
)
def test_rules_from_clauses(text, expected):
    assert as_sbn(text) == expected


@pytest.mark.parametrize(
    "constant", ["-7", "+1", "<1", "dog.n.01", "%", "NEGATION", "Agent", "a`b", "+", "2-1"]
)
def test_a_constant_is_read_back_as_a_constant(constant):
    [role] = sbn(as_sbn(f'{CAT} | b Value x "{constant}"')).roles
    assert role.constant == constant


def test_alignments_give_the_order_of_words_and_the_case_of_names():
    text = f'{CAT} | b REF y | b city "n.01" y | b Name y "cape~town"'
    tokens = [[("cats", Anchor(10, 14))]] * 2 + [[("Cape~Town", Anchor(0, 9))]] * 3
    assert as_sbn(text, Hints(tokens)) == 'city.n.01 Name "Cape Town" cat.n.01'


def test_indices_of_release_4_are_written_where_they_read_back():
    pmb4 = Hints([], pmb4=True)
    said = f'b REF s | b say "v.01" s | b Proposition s c | b ATTRIBUTION c | {RAIN}'
    assert as_sbn(said, pmb4) == "say.v.01 Proposition +1 ATTRIBUTION -1 rain.v.01"
    assert as_sbn(said) == "say.v.01 Proposition >1 CONTINUATION <0 rain.v.01"
    negated = f"b NEGATION c | {RAIN} | {SNOW}"
    assert as_sbn(f"{negated} | b RESULT d", pmb4) == "NEGATION -1 rain.v.01 RESULT -1 snow.v.01"
    assert as_sbn(f"{negated} | c RESULT d", pmb4) == "NEGATION -1 rain.v.01 RESULT <1 snow.v.01"
    assert as_sbn(f"{negated} | b NEGATION d", pmb4) == "NEGATION -1 rain.v.01 NEGATION <2 snow.v.01"


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (f"b NEGATION c | b RESULT c | {RAIN}", "only one connector leads to a box"),
        (f"b DRS c | b DRS d | b RESULT c d | b CONTRAST d c | {RAIN} | {SNOW}", "loop"),
        ('b REF x | b a`b "n.01" x', "no concept that is spelled"),
        ("b NEGATION c", "no concept"),
    ],
)
def test_what_sbn_cannot_say_is_rejected(text, reason):
    with pytest.raises(RejectedError, match=reason):
        as_sbn(text)


def there_and_back(original, release, pmb4=False):
    translated = drs_to_sbn(check_drs(original, release)[0], Hints([], pmb4))
    return sbn_to_drs(sbn(str(translated.sbn)))


@pytest.mark.parametrize("release", ["2.2", "4.0"])
@pytest.mark.parametrize("seed", SEEDS)
def test_any_drs_keeps_its_roles_and_concepts(seed, release):
    original = rename(random_drs(seed, release=release, size=6), seed)
    back = there_and_back(original, release)

    def names(drs):
        return {clause[1] for clause in drs.clauses} & {
            "Agent",
            "Time",
            "PartOf",
            "NEQ",
            "TPR",
            "cat",
            "zorp",
        }

    assert names(back) == names(original)
    assert len(back.tops) == 1


@pytest.mark.parametrize("seed", SEEDS)
def test_a_drs_with_nothing_to_lose_comes_back_the_same(seed):
    plain = {"EQU": "Goal", "NEQ": "Path", "PartOf": "SubOf", '"new york"': '"york"'}
    drss = (random_drs(1000 * seed + n, concepts_at_home=True) for n in range(1000))
    drawn = next(d for d in drss if not {"DIS", "PRESUPPOSITION"} & {clause[1] for clause in d.clauses})
    original = shuffle(DRS(tuple(tuple(plain.get(f, f) for f in clause) for clause in drawn.clauses)), seed)
    back = there_and_back(original, "4.0", pmb4=True)
    assert same_drs(original, DRS(tuple(c for c in back.clauses if c[1] not in ("entity", "ATTRIBUTION"))))


def random_sbn(seed):
    """Well-formed, but with no regard for scope."""
    generator = random.Random(seed)
    choose = generator.choice
    names = ["cat.n.01", "entity.n.01", "male.n.02", "person.n.01", "time.n.08", "terra_incognita.n.01"]
    count, box, tokens = generator.randint(1, 12), 0, []
    for number in range(count):
        while generator.random() < 0.3:
            box += 1
            connector = choose(["NEGATION", "CONTINUATION", "CONJUNCTION", "ATTRIBUTION"])
            tokens += [connector, f"<{generator.randint(0, box)}"]
        tokens.append(choose(names))
        for _ in range(generator.randint(0, 3)):
            role = choose(["Agent", "PartOf", "Of", "Role", "EQU", "ANA", "TSU"])
            index = f"{generator.randrange(count) - number:+}"
            tokens += [role, choose([index, index, "now", "speaker", '"-7"'])]
    return sbn(" ".join(tokens))


@pytest.mark.parametrize("seed", SEEDS)
def test_any_sbn_of_known_labels_gives_a_drs_with_one_top(seed):
    given = random_sbn(seed)
    translated = sbn_to_drs(given)
    assert len(translated.tops) == 1
    assert {role.name for role in given.roles} - {"EQU", "ANA", "TSU"} <= {c[1] for c in translated.clauses}


def with_constants_as_labels(graph):
    nodes = [
        Node(node.id, repr((node.label, sorted(zip(node.properties or (), node.values or (), strict=True)))))
        for node in graph.nodes
    ]
    return Graph(tuple(nodes), graph.edges, graph.tops)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_graph_in_any_order_gives_the_sbn_with_that_graph(seed):
    graph, generator = sbn_graph(random_sbn(seed)), random.Random(seed)
    nodes, edges = (tuple(generator.sample(parts, len(parts))) for parts in (graph.nodes, graph.edges))
    back = sbn_graph(sbn(str(graph_to_sbn(replace(graph, nodes=nodes, edges=edges)).sbn)))
    assert isomorphic(with_constants_as_labels(graph), with_constants_as_labels(back))


NODES = Node(0, "box"), Node(1, "box"), Node(2, "cat.n.01"), Node(3, "purr.v.01")
MEMBERS = Edge(0, 2, "member"), Edge(1, 3, "member")


def test_inverted_edges_are_turned_round():
    edges = (
        Edge(2, 0, "member-of", "member"),
        Edge(3, 1, "member-of", "member"),
        Edge(1, 0, "NEGATION-of", "NEGATION"),
        Edge(2, 3, "Theme-of", "Theme"),
        Edge(2, 3, "Part-of", "Part"),
    )
    written = graph_to_sbn(Graph(NODES, edges, (3,), "sbn")).sbn
    assert str(written) == "cat.n.01 PartOf +1 NEGATION <1 purr.v.01 Theme -1"


@pytest.mark.parametrize(
    ("nodes", "edges", "reason"),
    [
        ([Node(4, "dog.n.01")], [], r"node 4 \(dog.n.01\): .* member of none"),
        ([Node(4, "dog")], [Edge(0, 4, "member")], r"node 4 \(dog\): SBN has no concept"),
        ([Node(4, "dog.n.01", ("Name",), ('a"b',))], [Edge(0, 4, "member")], "holds a quote"),
        ([], [Edge(1, 2, "member")], "edge member from node 1 .* one box only"),
        ([], [Edge(0, 3, "Theme")], "only a concept has roles"),
        ([], [Edge(2, 3, "RESULT")], "SBN has no role"),
        ([], [Edge(0, 1, "RESULT"), Edge(0, 1, "NEGATION")], "only one connector"),
        ([], [Edge(0, 1, "RESULT"), Edge(1, 0, "RESULT")], "loop"),
    ],
)
def test_a_graph_of_no_sbn_is_rejected_by_its_node_or_edge(nodes, edges, reason):
    with pytest.raises(RejectedError, match=reason):
        graph_to_sbn(Graph((*NODES, *nodes), (*MEMBERS, *edges), (0,), "sbn"))


def test_deep_documents_need_no_recursion():
    depth = 3000
    given = sbn("cat.n.01 " + " ".join(f"NEGATION <1 purr.v.01 Agent -{n + 1}" for n in range(depth)))
    assert drs_to_sbn(sbn_to_drs(given)).sbn == given.sbn
    assert graph_to_sbn(sbn_graph(given)).sbn == given.sbn


@pytest.mark.parametrize(
    "name",
    [
        "sbn/pmb-4.0.0/en.gold.sbn",
        "sbn/pmb-5.0.0/de.gold.tsv",
        "sbn/pmb-5.0.0/en.gold.tsv",
        "sbn/pmb-5.0.0/long.gold.tsv",
        "sbn/pmb-5.1.0/train.blocks.sbn",
        "paired/pmb-4.0.0.sbn",
    ],
)
def test_all_gold_sbn_reaches_clauses_and_the_encodings(shared, name):
    checked = [check_sbn(document.content)[0] for document in drskit.read(shared / "data" / name)]
    assert checked.count(None) == (2 if "train" in name else 0)
    for document in filter(None, checked):
        translated = sbn_to_drs(document)
        assert len(translated.tops) == 1
        assert encode_drs(translated, ENCODINGS["mrp2020"]).nodes  # the encoding with the least room


def without_presupposition(drs):
    """Each box that is only presupposed is merged into the first box that presupposes it."""
    links = [c for c in drs.clauses if c[1] == "Proposition" or (len(c) == 3 and c[1] != "REF")]
    related = {box for c in links if c[1] != "PRESUPPOSITION" for box in (c[0], c[-1])}
    hosts = {c[0]: c[2] for c in reversed(links) if c[1] == "PRESUPPOSITION" and c[0] not in related}
    merged = []
    for box, *rest in drs.clauses:
        while box in hosts:
            box = hosts[box]
        merged.append((box, *rest))
    return DRS(tuple(clause for clause in dict.fromkeys(merged) if clause[1] != "PRESUPPOSITION"))


def without_copies(checked):
    """The graph, with each concept that is EQU to an earlier one merged into that."""
    graph, originals = sbn_graph(checked), {}
    for edge in graph.edges:
        if edge.label == "EQU" and edge.target < edge.source:
            originals[edge.source] = originals.get(edge.target, edge.target)
    edges = [
        replace(e, source=originals.get(e.source, e.source), target=originals.get(e.target, e.target))
        for e in graph.edges
        if (e.label != "member" or e.target not in originals)
        and (e.label != "EQU" or e.source not in originals)
    ]
    nodes = tuple(node for node in graph.nodes if node.id not in originals)
    return replace(graph, nodes=nodes, edges=tuple(edges))


@pytest.mark.parametrize("half", [0, 1])
@pytest.mark.parametrize(
    ("raised", "floors"), [(False, (90, 98.4, 98.4, 99.2)), (True, (90.5, 99.2, 99.1, 99.6))]
)
def test_both_ways_come_close_to_the_pmb(shared, half, raised, floors):
    """Run with -s to see the figures of docs/translation.md."""
    documents = list(drskit.read(shared / "data/paired/pmb-4.0.0.clf"))[half::2]
    gold_drss = [check_drs(document.content, "4.0")[0] for document in documents]
    gold_sbns = [check_sbn(d.content)[0] for d in drskit.read(shared / "data/paired/pmb-4.0.0.sbn")][half::2]
    drss = [sbn_to_drs(gold, raise_tenses=raised) for gold in gold_sbns]
    sbns = [
        drs_to_sbn(g, Hints(alignments(d), True, raised)) for g, d in zip(gold_drss, documents, strict=True)
    ]

    def f(view, gold, ours, **settings):
        return round(100 * drskit.score([*map(view, gold)], [*map(view, ours)], **settings).f1, 2)

    figures = (
        f(lambda drs: DRS(drs.clauses), gold_drss, drss, release="4.0"),
        f(without_presupposition, gold_drss, drss, release="4.0"),
        f(lambda checked: checked.sbn, gold_sbns, sbns),
        f(without_copies, gold_sbns, sbns, metric="smatch"),
    )
    print(f"{raised=} {half=}", figures)
    assert all(figure >= floor for figure, floor in zip(figures, floors, strict=True))
