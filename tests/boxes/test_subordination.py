"""The order of boxes, against an oracle that builds the whole relation, pair by pair."""

import random
from collections import Counter
from itertools import product

import pytest

import drskit

NESTING = {"NOT", "IMP", "DIS", "PRP", "DRS"}


def boxes_of(clause):
    return [field for field in clause if field.startswith("b")]


def closure(pairs):
    while more := {(p, s) for (p, q), (r, s) in product(pairs, pairs) if q == r} - pairs:
        pairs = pairs | more
    return pairs


def subordination(clauses, nestings):
    above = nestings | {(c[0], c[2]) for c in clauses if c[1] in ("NEGATION", "PRESUPPOSITION")}
    introduced = {(c[0], c[2]) for c in clauses if c[1] == "REF"}
    for box, referent in uses(clauses) - introduced:
        above |= {(home, box) for home, other in introduced if other == referent}
    while True:
        closed = closure(above)
        lifted = {
            (q, p) for p, c in nestings for q, d in closed if d == c and q != p and (p, q) not in closed
        }
        if closed | lifted == above:
            return above
        above = closed | lifted


def uses(clauses):
    return {(c[0], field) for c in clauses if c[1] != "REF" for field in c if field.startswith("x")}


def verdict(clauses, release):
    """The code of the first rule that fails, or else the set of top boxes."""
    boxes = {box for clause in clauses for box in boxes_of(clause)}
    nestings = {(c[0], inner) for c in clauses if c[1] in NESTING for inner in boxes_of(c)[1:]}
    nestings |= {(c[2], c[3]) for c in clauses if c[1] == "IMP"}
    segments = {(c[0], c[2]) for c in clauses if c[1] == "DRS"}
    if segments != {(c[0], box) for c in clauses if c[1] == "RESULT" for box in c[2:]}:
        return "segment-mismatch"
    above = subordination(clauses, nestings)
    if any(p == q for p, q in above):
        return "subordination-loop"
    if release == "2.2":
        outermost = boxes - {inner for _, inner in nestings}
        tops = {box for box in outermost if all((other, box) in above for other in outermost - {box})}
        if len(tops) != 1:
            return "no-main-box"
    else:
        linked = closure(above | {(q, p) for p, q in above})
        if any((p, q) not in linked for p in boxes for q in boxes - {p}):
            return "disconnected"
        asserted = boxes - {c[0] for c in clauses if c[1] == "PRESUPPOSITION"}
        tops = {box for box in asserted if not any((other, box) in above for other in asserted)}
    if {referent for _, referent in uses(clauses)} - {c[2] for c in clauses if c[1] == "REF"}:
        return "unbound-referent"
    return tops


def random_clauses(generator, release):
    boxes = [f"b{number}" for number in range(generator.randint(3, 7))]
    referents = ["x1", "x2", "x3"]
    names = ["NOT", "NOT", "IMP", "DIS", "PRP", "Agent", "Agent", "Agent", "REF"]
    names += ["RESULT"] if release == "2.2" else ["NEGATION", "PRESUPPOSITION"]
    clauses = [(generator.choice(boxes), "REF", x) for x in referents if generator.random() < 0.9]
    for name in generator.choices(names, k=generator.randint(2, 7)):
        # Links that mostly point one way leave room for the subtler faults.
        p, q, r = sorted(generator.sample(boxes, 3), reverse=generator.random() < 0.1)
        x = generator.choice(referents)
        arguments = {"PRP": (x, q), "Agent": (x, '"now"'), "REF": (x,)}.get(name, (q,))
        if name in ("IMP", "DIS", "RESULT"):
            arguments = q, r
        clauses.append((generator.choice(boxes) if name in ("Agent", "REF") else p, name, *arguments))
        if name == "RESULT":
            clauses += [(p, "DRS", segment) for segment in (q, r) if generator.random() < 0.9]
    return clauses


def drskit_verdict(clauses, release):
    # A constant in each box lets the tops be told by name in the graph.
    boxes = sorted({box for clause in clauses for box in boxes_of(clause)})
    marked = drskit.DRS((*clauses, *((box, "mark", '"n.01"', f'"{box}"') for box in boxes)))
    try:
        graph = drskit.encode(drskit.parse(marked, release=release), "l18-star")
    except drskit.RejectedError as error:
        return error.findings[0].code
    labels = {node.id: node.label for node in graph.nodes}
    return {labels[e.target][1:-1] for e in graph.edges if e.source in graph.tops and e.label == "mark.n.01"}


@pytest.mark.parametrize(
    ("release", "faults"), [("2.2", {"segment-mismatch", "no-main-box"}), ("4.0", {"disconnected"})]
)
def test_verdicts_and_tops_equal_those_of_the_oracle(release, faults):
    generator = random.Random(release)
    seen = Counter()
    for _ in range(3000):
        clauses = random_clauses(generator, release)
        expected = verdict(clauses, release)
        assert drskit_verdict(clauses, release) == expected, clauses
        seen[expected if isinstance(expected, str) else "well-formed"] += 1
    assert seen.keys() == faults | {"well-formed", "subordination-loop", "unbound-referent"}
    assert min(seen.values()) >= 30
