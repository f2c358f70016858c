"""Seeded generators of SBN and of graphs."""

import random

from drskit import Edge, Graph, Node

CONCEPTS = ["cat.n.01", "time.n.08", "see.v.01", "tall.a.01", "café.n.01", "1/2.n.01", "'s.v.01"]
ROLES = ["Agent", "Theme", "PartOf", "AttributeOf", "EQU", "TOP", "Co-Theme"]
CONSTANTS = [
    "now",
    "?",
    "+",
    "15:00",
    '"Ann Lee"',
    '"50 % off"',
    '"THE SOURCE code"',
    '"a\\b (c) ~1"',
    "'196X'",
]
LABELS = [
    None,
    "cat",
    '"now"',
    "a b",
    "x/y",
    "_",
    "_top",
    "a~e.1",
    "%41",
    "(",
    "50%",
    "#",
    "猫",
    "a:b",
    "b\\",
]


def random_sbn(seed, size=6):
    """A well-formed SBN on one line, with cycles, parallel edges and detached boxes."""
    generator = random.Random(seed)
    count, boxes = generator.randint(1, size), generator.randint(0, 3)
    opened_at = sorted(generator.randrange(count) for _ in range(boxes))
    tokens, box = [], 0
    for concept in range(count):
        for _ in range(opened_at.count(concept)):
            box += 1
            back = generator.randint(0, box)
            tokens += [generator.choice(["NEGATION", "CONTRAST"]) if back else "CONTINUATION", f"<{back}"]
        tokens.append(generator.choice(CONCEPTS))
        for _ in range(generator.randint(0, 3)):
            to_box = generator.randint(0, boxes) - box
            tokens += generator.choice(
                [
                    (generator.choice(ROLES), f"{generator.randrange(count) - concept:+}"),
                    (generator.choice(ROLES), generator.choice(CONSTANTS)),
                    ("Proposition", f"{'<' if to_box < 0 else '>'}{abs(to_box)}"),
                ]
            )
    return " ".join(tokens)


def random_graph(seed, framework):
    """A graph with awkward labels, detached parts, and any number of tops."""
    generator = random.Random(seed)
    ids = range(generator.randint(1, 7))
    nodes = [Node(node, generator.choice(LABELS)) for node in ids]
    edges = {
        Edge(
            generator.choice(ids), generator.choice(ids), generator.choice([*LABELS, "ARG0-of", "mod"])
        ): True
        for _ in range(generator.randint(0, 9))
    }
    tops = generator.sample(ids, generator.randint(0, min(2, len(ids))))
    return Graph(tuple(nodes), tuple(edges), tuple(tops), framework)
