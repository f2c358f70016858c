"""Boxes: where each goes, and that every clause is shown once, with nothing in its way."""

import re
from itertools import combinations
from random import Random
from xml.etree import ElementTree

import pytest
from generators import random_drs
from sbn_generators import random_sbn

import drskit
from drskit.core.markup import cells
from drskit.corpus.checking import check_document
from drskit.drawing.diagram import DrawnBox, flat
from drskit.drawing.nesting import MAX_DEPTH, nested

SVG = "{http://www.w3.org/2000/svg}"


def clauses(text):
    return text.replace("; ", "\n") + "\n"


def drawn(text, **options):
    return drskit.show(clauses(text), **options).text()


def outline(text):
    """The nested view as one line, with only the boxes and their operators."""
    diagram = nested(check_document(drskit.parse(clauses(text))).require().boxes())

    def spell(part):
        if not isinstance(part, DrawnBox):
            return part.text
        inner = "; ".join(" ".join(map(spell, parts)) for parts in part.complexes)
        return f"{part.name}[{inner}]" if inner else part.name

    pieces = []
    for segment in diagram.segments:
        pieces += [f"({spell(box)} {caption.text})" for box, caption in segment.background]
        pieces += [f"{segment.source}-{segment.relation.text}->"] if segment.relation else []
        pieces.append(spell(segment.box))
    return " ".join(pieces + [line.text for line in diagram.relations])


def items_shown(diagram):
    parts = list(diagram.relations)
    for segment in diagram.segments:
        parts += [
            segment.box,
            *filter(None, [segment.relation]),
            *(p for pair in segment.background for p in pair),
        ]
    for part in parts:
        if isinstance(part, DrawnBox):
            parts += [*part.referents, *part.conditions, *(p for row in part.complexes for p in row)]
    return sorted(item for part in parts if not isinstance(part, DrawnBox) for item in part.items)


def test_referents_stand_above_conditions():
    assert drawn("time.n.08 TPR now NEGATION <1 rain.v.01 Time -1") == (
        "┌─────────────────────┐\n"
        "│ t₁               b₀ │\n"
        "├─────────────────────┤\n"
        "│ time.n.08(t₁)       │\n"
        "│ t₁ ≺ now            │\n"
        "│   ┌───────────────┐ │\n"
        "│   │ e₁         b₁ │ │\n"
        "│ ¬ ├───────────────┤ │\n"
        "│   │ rain.v.01(e₁) │ │\n"
        "│   │ Time(e₁, t₁)  │ │\n"
        "│   └───────────────┘ │\n"
        "└─────────────────────┘\n"
    )


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("b1 POSSIBILITY b2; b2 NECESSITY b3", "b1[◇ b2[□ b3]]"),
        ("b1 CONDITION b2; b2 CONSEQUENCE b3", "b1[b2 ⇒ b3]"),
        ("b1 DIS b2 b3", "b1[b2 ∨ b3]"),
        ("b1 IMP b2 b3; b3 NOT b4", "b1[b2 ⇒ b3[¬ b4]]"),
        ("b1 REF p1; b1 PRP p1 b2", "b1[p₁: b2]"),
        ("b1 CONTRAST b2; b2 RESULT b3", "b1 b1-CONTRAST-> b2 b2-RESULT-> b3"),
        ("b1 NEGATION b2; b2 CONTRAST b3", "b1[¬ b2[b₂ CONTRAST b3]]"),
        ("b1 NEGATION b2; b2 CONTRAST b3; b3 RESULT b4", "b1[¬ b2[b₂ CONTRAST b3; b₃ RESULT b4]]"),
        ("NEGATION -1 rain.v.01 CONTRAST -1 snow.v.01", "b0[¬ b1] b0-CONTRAST-> b2"),
        ("rain.v.01 CONSEQUENCE <1 stay.v.01", "k1[b0 ⇒ b1]"),
        ("k1 CONSEQUENCE b2; b2 CONSEQUENCE b3", "k2[k1 ⇒ k3[b2 ⇒ b3]]"),
        ("NEGATION <1 rain.v.01 CONSEQUENCE <1 go.v.01", "k1[b0[¬ b1] ⇒ b2]"),
        ("CONDITION <1 NEGATION <1 rain.v.01 CONSEQUENCE <1 go.v.01", "b0[b1[¬ b2] ⇒ b3]"),
        ("b1 RESULT b2; b2 CONSEQUENCE b3; b2 CONTRAST b4", "b1 b1-RESULT-> k1[b2 ⇒ b3] k1-CONTRAST-> b4"),
        ("NEGATION <1 NEGATION <1 run.v.01 CONJUNCTION <2 dog.n.01 POSSIBILITY <1", "b0[¬ b1[¬ b2; ◇ b4]]"),
        ("b1 NEGATION b2; b1 CONTRAST b2", "b1[¬ b2] CONTRAST(b₁, b₂)"),
        ("b3 PRESUPPOSITION b2; b1 NEGATION b2", "(b3 presupposed by b₂) b1[¬ b2]"),
        ("b3 PRESUPPOSITION b1; b3 PRESUPPOSITION b2; b1 NEGATION b2", "(b3 presupposed by b₁, b₂) b1[¬ b2]"),
        (
            "b1 NEGATION b2; b2 REF x1; b2 NEGATION b3; b4 REF x2; b4 Of x2 x1; b4 PRESUPPOSITION b3",
            "b1[¬ b2[¬ b3[∂ b4]]]",
        ),
        ('b2 REF x1; b1 NOT b3; b3 Name x1 "ada"', "(b2 presupposed by b₃) b1[¬ b3]"),
        ("say.v.01 Proposition >1 CONTINUATION <0 rain.v.01", "b0[Proposition(e₁): b1]"),
        ("rain.v.01 CONTINUATION <0 say.v.01 Proposition <1", "b1[Proposition(e₂): b0]"),
        ("rain.v.01 NEGATION <1 say.v.01 Proposition <1", "b0[¬ b1]"),
    ],
)
def test_where_boxes_go(text, expected):
    assert outline(text) == expected


def test_a_conjunction_goes_on_in_the_box_that_it_names():
    sbn = "NEGATION <1 NEGATION <1 run.v.01 Theme +1 CONJUNCTION <2 dog.n.01 CONJUNCTION <1 old.a.01"
    [segment] = nested(drskit.boxes_of(sbn)).segments
    [(_, restriction)] = segment.box.complexes
    assert [phrase.text for phrase in restriction.referents] == ["x₁", "s₁"]
    assert [phrase.text for phrase in restriction.conditions] == [
        "∧ b₃:",
        "dog.n.01(x₁)",
        "∧ b₄:",
        "old.a.01(s₁)",
    ]


@pytest.mark.parametrize("start", ["NEGATION <1", "say.v.01 Proposition >1 CONTINUATION <0"])
def test_an_inner_discourse_grows_no_wider(start):
    def width(statements):
        return max(map(len, drawn(start + " rain.v.01 CONTINUATION <1" * statements).splitlines()))

    assert width(20) == width(60)


@pytest.mark.parametrize("seed", range(10))
def test_any_connectors_show_each_item_once(seed):
    random = Random(seed)
    names = "NEGATION CONDITION CONSEQUENCE CONJUNCTION CONTINUATION ATTRIBUTION".split()
    for _ in range(30):
        connectors = [f"{random.choice(names)} <{random.randint(1, min(n, 3))}" for n in range(1, 12)]
        sbn = " cat.n.01 ".join(["", *connectors, ""])
        concepts_twice = sorted([*range(23), *range(0, 23, 2)])  # as a referent and as a condition
        assert items_shown(nested(drskit.boxes_of(sbn))) == concepts_twice
        assert drskit.show([sbn], view="scoped").dot().count("cat.n.01") == 12


def test_the_flat_view_lists_the_relations(examples):
    text = drskit.show(examples / "gold.clf", view="flat", width=200).text()
    assert text.split("\n")[0].count("┌") == 5
    assert text.endswith(
        "PRESUPPOSITION(b₁, b₂)\nCONTRAST(b₂, b₄)\nPRESUPPOSITION(b₃, b₄)\nNEGATION(b₄, b₅)\n"
    )


@pytest.mark.parametrize("view", [nested, flat])
@pytest.mark.parametrize("release", ["2.2", "4.0"])
def test_every_clause_is_shown_once(view, release):
    for seed in range(150):
        drs = check_document(
            drskit.parse(random_drs(seed, release=release, size=7), release=release)
        ).require()
        assert items_shown(view(drs.boxes())) == list(range(len(drs.clauses)))


@pytest.mark.parametrize("view", [nested, flat])
def test_every_item_of_sbn_is_shown(view):
    for seed in range(150):
        sbn = check_document(drskit.parse(random_sbn(seed))).require()
        unlinked = {connector.item for connector in sbn.connectors if connector.parent is None}
        assert set(items_shown(view(sbn.boxes()))) == set(range(len(sbn.sbn.items))) - unlinked


def extents(svg):
    """Of the frames and the labels, where a character is 0.6 em wide."""
    root = ElementTree.fromstring(svg)
    frames, labels = [], []
    for frame in root.findall(f"{SVG}g/{SVG}rect"):
        x, y, width, height = (float(frame.get(key)) for key in ("x", "y", "width", "height"))
        frames.append((x, y, x + width, y + height))
    for label in root.iter(f"{SVG}text"):
        x, y, size = float(label.get("x")), float(label.get("y")), float(label.get("font-size", 10))
        labels.append((x, y - 0.8 * size, x + 0.6 * size * cells("".join(label.itertext())), y + 0.2 * size))
    _, _, width, height = map(float, root.get("viewBox").split())
    return (0, 0, width, height), frames, labels


def apart(a, b):
    return a[2] <= b[0] or b[2] <= a[0] or a[3] <= b[1] or b[3] <= a[1]


def holds(a, b):
    return a[0] <= b[0] and a[1] <= b[1] and b[2] <= a[2] and b[3] <= a[3]


@pytest.mark.parametrize("view", ["nested", "flat"])
@pytest.mark.parametrize("width", [20, 100])
def test_nothing_overlaps(view, width):
    for seed in range(40):
        for source in random_drs(seed, size=6), random_drs(seed, release="2.2"), random_sbn(seed):
            picture = drskit.show([source], view=view, width=width)
            sheet, frames, labels = extents(picture.svg())
            assert all(holds(sheet, part) for part in frames + labels)
            assert all(apart(a, b) for a, b in combinations(labels, 2))
            assert all(apart(a, b) or holds(a, b) for a, b in combinations(frames, 2))
            assert all(apart(frame, label) or holds(frame, label) for frame in frames for label in labels)
            text = picture.text()
            assert [text.count(corner) for corner in "┌┐├┤└┘"] == [len(frames)] * 6


def test_frames_close_around_wide_characters_and_accents():
    lines = drawn('city.n.01 Name "北京" Title "cafe\u0301"').splitlines()
    assert lines[4:6] == ["│ Name(x₁, 北京)  │", "│ Title(x₁, cafe\u0301) │"]
    assert len(lines[0]) == 19


def test_rows_keep_to_the_width(examples):
    assert max(map(len, drskit.show(examples / "gold.clf").text().splitlines())) > 40
    assert max(map(len, drskit.show(examples / "gold.clf", width=40).text().splitlines())) <= 40


@pytest.mark.parametrize("connector", ["NEGATION", "CONTINUATION"])
def test_a_long_chain_is_drawn_whole_and_stays_narrow(connector):
    text = drawn("cat.n.01" + f" {connector} <1" * 3000)
    assert text.count("┌") == 3001
    assert max(map(len, text.splitlines())) < 100 + MAX_DEPTH


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("cat.n.01" + " NEGATION <1" * 20_000, "more than 10,000 clauses or SBN items"),
        (f'cat.n.01 Name "{"a" * 600}"', "more than 500 characters in the label"),
    ],
    ids=["boxes", "label"],
)
def test_what_makes_no_picture_is_refused(text, reason):
    with pytest.raises(drskit.RejectedError, match=f"document 1: .*{reason}"):
        drawn(text)


@pytest.mark.parametrize("encoding", ["mrp2020", "bb", "l18"])
def test_a_graph_is_drawn_as_the_boxes_of_its_drs(examples, encoding):
    def words(source):
        return sorted(re.findall(r"[A-Za-z.0-9]{3,}|[¬≺=]", drskit.show(source).text()))

    drs = next(drskit.read(examples / "gold.clf"))
    assert words(drskit.encode(drs, encoding)) == words(drs)


def test_the_graph_of_an_sbn_is_drawn_as_its_own_boxes():
    sbn = 'male.n.02 Name "Ada Lee" NEGATION <1 sleep.v.01 Agent -1'
    assert drskit.show(drskit.encode(sbn)).text() == drawn(sbn)
