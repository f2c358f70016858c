"""Equality and the hash up to renaming, against brute force and networkx."""

import os
import subprocess
import sys
from itertools import combinations, permutations
from random import Random

import pytest
from generators import random_drs, rename, shuffle
from isomorphism import same_drs

from drskit import DRS, boxes_of, encode
from drskit.matching.renaming import UpToRenaming


def test_facts_are_equal_just_when_some_renaming_makes_them_so():
    def least_renaming(facts):
        return min(sorted({(key, new[a], new[b]) for key, a, b in facts}) for new in permutations(range(4)))

    random = Random(1)
    sets = [[(random.choice("ppq"), *random.choices(range(4), k=2)) for _ in range(3)] for _ in range(300)]
    pairs = list(combinations([(UpToRenaming(facts), least_renaming(facts)) for facts in sets], 2))
    assert sum(first[1] == second[1] for first, second in pairs) > 100
    assert all((first[0] == second[0]) == (first[1] == second[1]) for first, second in pairs)


def test_equality_does_not_rest_on_the_hash():
    def cycles(*lengths):
        return UpToRenaming(
            ("next", (c, n), (c, (n + 1) % k)) for c, k in enumerate(lengths) for n in range(k)
        )

    assert hash(cycles(9)) == hash(cycles(4, 5))
    assert cycles(9) != cycles(4, 5) == cycles(5, 4)


@pytest.mark.parametrize("seed", range(30))
def test_names_order_repeats_and_encoding_do_not_matter(seed):
    drs = random_drs(seed, concepts_at_home=True)
    other = shuffle(rename(DRS(drs.clauses + drs.clauses[:3]), seed), seed)
    assert len({boxes_of(drs), boxes_of(other), boxes_of(encode(drs, "bb"))}) == 1


def test_a_changed_drs_is_equal_just_when_networkx_says_so():
    for seed in range(40):
        clauses = random_drs(seed).clauses
        roles = [clause for clause in clauses if len(clause) == 4 and clause[1] in ("Agent", "Theme", "Time")]
        variants = [DRS((*clauses, (role[0], "Pivot", *role[2:]))) for role in roles]
        for first, second in combinations([DRS(clauses), *variants], 2):
            assert (boxes_of(first) == boxes_of(rename(second, seed))) == same_drs(first, second)


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("car.n.01", "automobile.n.01"),
        ('cat.n.01 Name "Kim"', 'cat.n.01 Name "kim"'),
        ("cat.n.01", "cat.n.01 cat.n.01"),
        ("cat.n.01", "cat.n.01 CONTINUATION <0"),
        ("cat.n.01 NEGATION <1 dog.n.01", "dog.n.01 NEGATION <1 cat.n.01"),
    ],
)
def test_what_differs(first, second):
    assert boxes_of(first) != boxes_of(second)


def test_a_difference_deep_in_a_chain_is_found():
    def chain(before, after):
        return boxes_of("cat.n.01" + " CONTRAST <1" * before + " NEGATION <1" + " CONTRAST <1" * after)

    assert chain(150, 151) != chain(151, 150)


def test_the_hash_is_the_same_in_another_process():
    sbn = 'cat.n.01 Name "Kim" NEGATION <1 eat.v.01 Agent -1'
    program = f"import drskit; print(hash(drskit.boxes_of({sbn!r})))"
    printed = subprocess.check_output(
        [sys.executable, "-c", program], env=os.environ | {"PYTHONHASHSEED": "7"}
    )
    assert int(printed) == hash(boxes_of(sbn))
