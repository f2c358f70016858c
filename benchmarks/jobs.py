"""The rows of the benchmark. To time something new, add a Job to JOBS.

A command runs in a scratch folder that has links to the real `data` and to `benchmarks`.
"""

from dataclasses import dataclass


@dataclass(frozen=True)
class StatedRival:
    """A tool that cannot be installed from a package, with its CPU time as measured once, in yardsticks."""

    name: str
    yardsticks: float


@dataclass(frozen=True)
class InstalledRival:
    """A tool that is timed in the same run."""

    name: str
    command: str


@dataclass(frozen=True)
class Job:
    """One row. `inputs` is the function in inputs.py, with any arguments, that writes the command's files."""

    name: str
    command: str
    rival: StatedRival | InstalledRival | None = None
    inputs: str | None = None
    cores: int = 1


def score(arguments: str) -> str:
    return f"python -m drskit score {arguments} --json"


def joined(name: str) -> str:
    return f"data/clausal/joined/{name}.gold.txt data/clausal/joined/{name}.system.txt"


def long_text(length: int, parser: str, encoding: str | None) -> Job:
    name = f"A text of {length} sentences, {PARSERS[parser]}, " + (f"`{encoding}`" if encoding else "clauses")
    option = f" --encoding {encoding}" if encoding else ""
    return Job(name, score(f"gold.txt system.txt{option}"), inputs=f"joined {parser} {length}")


def on_one_core_and_two(name: str, command: str) -> list[Job]:
    return [
        Job(f"{name}, 100 times over", command, inputs="copies"),
        Job(f"{name}, 100 times over, on two cores", command, inputs="copies", cores=2),
    ]


PARSERS = {"boxer": "Boxer", "simspar": "SIM-SPAR"}
GOLD, BOXER = "data/clausal/pmb-3.0.0/gold.txt", "data/clausal/pmb-3.0.0/boxer.txt"
SBN_GOLD, BYT5 = "data/sbn/pmb-5.0.0/en.gold.tsv", "data/sbn/pmb-5.0.0/en.byt5.sbn"
LONG_GOLD, AMS = "data/penman/long.gold.penman", "data/penman/long.ams.penman"
SMATCH = InstalledRival("smatch", "python -m smatch -f system.penman gold.penman")

JOBS = [
    Job(
        "Main job: convert to `mrp2020` and score",
        score(f"{GOLD} {BOXER} --encoding mrp2020"),
        rival=StatedRival("DRS2Graph and mtool", yardsticks=135),
    ),
    Job(
        "Convert the gold file to `mrp2020`",
        f"python -m drskit convert {GOLD} -o gold.mrp",
        rival=StatedRival("DRS2Graph", yardsticks=4.5),
    ),
    Job("Convert the gold file to first-order logic", f"python -m drskit convert {GOLD} -o gold.fol"),
    Job("Find two clauses in the gold file", f"python -m drskit find 'a NEGATION b; b Agent e x' {GOLD}"),
    Job("Entailment between gold and Boxer, 885 pairs", f"python -m drskit entails {GOLD} {BOXER}"),
    Job("Score clauses", score(f"{GOLD} {BOXER}"), rival=StatedRival("Counter", yardsticks=18)),
    Job("Score SBN", score(f"{SBN_GOLD} {BYT5}"), rival=StatedRival("the PMB 5 scorer", yardsticks=3.1)),
    Job("Score SBN with a `Scorer`, pair by pair", f"python benchmarks/training_loop.py {SBN_GOLD} {BYT5}"),
    Job(
        "Score EDS graphs",
        score("data/mrp/lpps.gold.mrp data/mrp/lpps.eds.peking.mrp --framework eds"),
        rival=StatedRival("mtool", yardsticks=23),
    ),
    Job("Score sentences in Penman", score("gold.penman system.penman"), rival=SMATCH, inputs="sentences"),
    Job("Score long texts in Penman", score("gold.penman system.penman"), rival=SMATCH, inputs="long_texts"),
    Job("Texts of 25 sentences, SIM-SPAR, `mrp2020`", score(f"{joined('25.simspar')} --encoding mrp2020")),
    Job("Texts of 25 sentences, SIM-SPAR, `bb`", score(f"{joined('25.simspar')} --encoding bb")),
    Job("Texts of 100 sentences, Boxer, `mrp2020`", score(f"{joined('100.boxer')} --encoding mrp2020")),
    long_text(100, "simspar", "mrp2020"),
    *(long_text(250, parser, "mrp2020") for parser in PARSERS),
    *(long_text(800, parser, encoding) for encoding in (None, "mrp2020") for parser in PARSERS),
    Job("Write the report", f"python -m drskit report {GOLD} {BOXER} -o report.html"),
    Job(
        "Write the report, 100 times over",
        "python -m drskit report gold.txt system.txt -o report.html",
        inputs="copies",
    ),
    *on_one_core_and_two("Main job", score("gold.txt system.txt --encoding mrp2020")),
    *on_one_core_and_two("Convert", "python -m drskit convert gold.txt -o gold.mrp"),
    *on_one_core_and_two("Check", "python -m drskit check gold.txt"),
]
