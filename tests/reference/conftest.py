import csv

import pytest


@pytest.fixture(scope="session")
def table(shared):
    """Reads the rows of a table of expected results."""

    def table(name):
        with (shared / "expected" / name).open() as file:
            return list(csv.DictReader(file, delimiter="\t"))

    return table


@pytest.fixture(scope="session")
def pmb3(shared):
    """The path of the gold file of PMB 3.0.0, or of a system's output for it."""
    return lambda name: shared / "data/clausal/pmb-3.0.0" / f"{name}.txt"


@pytest.fixture(scope="session")
def drs2graph_rejects(table):
    """The documents of a file that DRS2Graph rejects for a reason with one of these words."""

    def rejects(name, *words):
        rows = [row for row in table("rejected.tsv") if row["file"] == name]
        return {int(row["document"]) for row in rows if any(word in row["reason"] for word in words)}

    return rejects
