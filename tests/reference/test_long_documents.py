"""Whole texts, against bounds from independent solvers."""

import csv

import pytest

import drskit


@pytest.mark.parametrize("name", ["10.boxer", "10.simspar", "25.boxer", "25.simspar"])
def test_joined_sentences_are_proven_within_the_known_bounds(shared, name):
    files = (shared / f"data/clausal/joined/{name}.{side}.txt" for side in ("gold", "system"))
    pairs = drskit.score(*files, encoding="mrp2020").per_document
    with (shared / f"expected/mrp/joined.{name}.tsv").open() as file:
        for pair, row in zip(pairs, csv.DictReader(file, delimiter="\t"), strict=True):
            assert (pair.gold, pair.system, pair.proven) == (int(row["gold"]), int(row["system"]), True)
            assert int(row["at_least"]) <= pair.matched <= int(row["at_most"])
