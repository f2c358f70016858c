"""The rows of the benchmark. To time something new, add a Job to JOBS."""

import sys
from dataclasses import KW_ONLY, dataclass
from pathlib import Path

from measure import Made

HERE = Path(__file__).resolve().parent
SHARED = HERE.parents[1] / "shared"
DATA = SHARED / "data"
COMMAND = sys.executable, "-m", "drskit"


@dataclass(frozen=True)
class Job:
    """A command, its baseline and its targets.

    `against` is text that picks a row of baselines.md, or another job to be timed in the same run.
    The targets are the least `speedup` and `rate` (pairs a yardstick), and the most `yardsticks`,
    `megabytes` and `gap` (0 for all proven).
    """

    name: str
    command: tuple
    _: KW_ONLY
    against: "str | Job | None" = None
    cores: int = 1
    speedup: float | None = None
    rate: int | None = None
    yardsticks: int | None = None
    megabytes: int | None = None
    gap: float | None = None


def drskit(*arguments, jobs=1):
    return (*COMMAND, *arguments, "--jobs", str(jobs))


def score(*arguments, jobs=1):
    return drskit("score", *arguments, "--json", jobs=jobs)


def script(name, *arguments):
    return (sys.executable, HERE / name, *arguments)


def api(*arguments):
    return script("api.py", *arguments)


def made(name, *arguments):
    return Made(name, script("inputs.py", *arguments))


def dev(name):
    return DATA / f"clausal/pmb-3.0.0/{name}.txt"


def pair(system):
    return dev("gold"), dev(system)


def copies(count):
    return [made(f"copies{count}.{path.name}", "concatenated", *[path] * count) for path in pair("boxer")]


def joined(name):
    return [DATA / f"clausal/joined/{name}.{side}.txt" for side in SIDES]


def first(count, paths):
    return [made(f"first{count}.{path.name}", "first", path, str(count)) for path in paths]


def fresh(system, sentences, count):
    """Long documents from the middle of the dev set, which the ready-made ones hardly reach."""
    name, numbers = f"fresh.{sentences}.{system}", (str(sentences), str(count), "400")
    return [made(f"{name}.{side}.txt", "joined", *pair(system), side, *numbers) for side in SIDES]


def graphs(system):
    """Both sides as MRP files. `convert` would exit with 1, since it rejects some of a system's documents."""
    code = "import drskit, sys; drskit.convert(sys.argv[1], '-')"
    return [Made(f"{path.stem}.mrp", (sys.executable, "-c", code, path)) for path in pair(system)]


def long(name, files, *options, jobs=1, **targets):
    """A job on long documents, which prints every pair so that the worst gap is that of a pair."""
    return Job(name, score(*files, *options, "--per-document", "-", jobs=jobs), cores=jobs, **targets)


SIDES = ("gold", "system")
MRP2020, BB = ("--encoding", "mrp2020"), ("--encoding", "bb")
GOLD, BOXER = pair("boxer")
TWO_SYSTEMS = GOLD, BOXER, dev("opennmt")
EDS = DATA / "mrp/lpps.gold.mrp", DATA / "mrp/lpps.eds.peking.mrp"
BYT5 = DATA / "sbn/pmb-5.0.0/en.gold.tsv", DATA / "sbn/pmb-5.0.0/en.byt5.sbn"
PENMAN = [made(f"byt5.{side}.penman", "penman", *BYT5, side) for side in SIDES]
LONG_PENMAN = DATA / "penman/long.gold.penman", DATA / "penman/long.ams.penman"
TENS = [
    made(f"tens.{side}.txt", "concatenated", *paths)
    for side, *paths in zip(SIDES, joined("10.boxer"), joined("10.simspar"), strict=True)
]
BOOK = fresh("gold", 1000, 1)[0]

SMATCH = Job("smatch", (sys.executable, "-m", "smatch", "-f", PENMAN[1], PENMAN[0]))
SMATCHPP = Job(
    "smatchpp, ILP", (sys.executable, "-m", "smatchpp", "-a", PENMAN[1], "-b", PENMAN[0], "-solver", "ilp")
)
HARD = long("joined 25, simspar", joined("25.simspar"), *MRP2020, yardsticks=100, gap=0.01)
# In proportion: 100 times what the main job may take.
LARGE = Job("100 copies of the main job", score(*copies(100), *MRP2020), yardsticks=52, megabytes=150, gap=0)
LARGE_BB = Job("100 copies in bb", score(*copies(100), *BB), megabytes=150, gap=0)

# fmt: off
JOBS = [
    Job("main job", score(GOLD, BOXER, *MRP2020), against="the main job", speedup=300, megabytes=100, gap=0),
    Job("main job in bb", score(GOLD, BOXER, *BB), against="then score, `bb`", speedup=1000, gap=0),
    Job("clause metric", score(GOLD, BOXER), against="score clauses", speedup=50, gap=0),
    Job("convert", drskit("convert", GOLD, "-o", "out.mrp"), against="convert to", speedup=25),
    Job("check", drskit("check", GOLD)),
    Job("decode", drskit("convert", graphs("boxer")[0], "-o", "out.clf")),
    Job("MRP files, boxer", score(*graphs("boxer")), against="`mrp2020` | gold and boxer", gap=0),
    Job("MRP files, simspar", score(*graphs("simspar")), against="gold and simspar", gap=0),
    Job("MRP files, EDS", score(*EDS), against="score EDS", gap=0),
    Job("opennmt, converted to l18", score(*pair("opennmt"), "--encoding", "l18"), against="`l18`", gap=0),
    Job("SBN", score(*BYT5), against="score SBN", speedup=10, gap=0),
    SMATCH,
    SMATCHPP,
    Job("Penman against smatch", score(*PENMAN), against=SMATCH, gap=0),
    Job("Penman against smatchpp", score(*PENMAN), against=SMATCHPP, gap=0),
    Job("study", drskit("study", *TWO_SYSTEMS, "--profile", "published", "--json"), yardsticks=10, gap=0),
    Job("compare", drskit("compare", *TWO_SYSTEMS, "--json"), yardsticks=2),
    Job("SBN to clauses", drskit("convert", BYT5[0], "-o", "out.clf")),
    Job("clauses to SBN", drskit("convert", GOLD, "-o", "out.sbn")),
    Job("SBN to Penman", drskit("convert", BYT5[0], "-o", "out.penman")),
    Job("compat counter", (*COMMAND, "compat", "counter", "-f1", BOXER, "-f2", GOLD, "-ill", "dummy"),
        against="score clauses"),
    Job("show, boxes", (*COMMAND, "show", GOLD, "-o", "out.svg")),
    Job("show, graph", (*COMMAND, "show", GOLD, *MRP2020, "-o", "out.svg")),
    Job("breakdown", score(GOLD, BOXER, "--breakdown"), gap=0),
    Job("report", drskit("report", *TWO_SYSTEMS, "-o", "out.html"), yardsticks=6),

    Job("API: main job", api("score_files", GOLD, BOXER, "mrp2020"), gap=0),
    Job("API: clausal strings", api("score_clausal_strings", GOLD, BOXER), gap=0),
    Job("API: Scorer, a call for each SBN pair", api("scorer_calls", *BYT5), rate=4000),
    Job("API: Scorer, one batch", api("scorer_batch", *BYT5), rate=4000, gap=0),
    Job("API: Scorer, rewards of 8 candidates", api("scorer_rewards", *BYT5)),
    Job("API: Scorer, all pairs of 128", api("scorer_pairwise", BYT5[1])),
    Job("API: convert", api("convert_file", GOLD)),
    Job("API: check", api("check_file", GOLD)),

    long("long Penman texts", LONG_PENMAN, against="score long texts", yardsticks=3, gap=0),
    long("joined 10, both systems", TENS, *MRP2020, yardsticks=6, gap=0),
    long("joined 25, boxer", joined("25.boxer"), *MRP2020, yardsticks=10, gap=0),
    HARD,
    long("joined 100, boxer", joined("100.boxer"), *MRP2020, yardsticks=30, gap=0.01),
    long("joined 10, both systems, clause metric", TENS),
    long("joined 25, boxer, clause metric", joined("25.boxer")),
    long("joined 25, simspar, clause metric", joined("25.simspar")),
    long("joined 100, boxer, clause metric", joined("100.boxer")),
    # A pair that runs into the limit takes seconds, so the hardest sets are cut short.
    long("joined 10, boxer, bb", joined("10.boxer"), *BB),
    long("joined 10, simspar, bb, first 5", first(5, joined("10.simspar")), *BB),
    long("joined 25, boxer, bb, first 3", first(3, joined("25.boxer")), *BB),
    long("joined 25, simspar, bb, first 2", first(2, joined("25.simspar")), *BB),
    long("joined 100, boxer, bb, first 1", first(1, joined("100.boxer")), *BB),
    long("freshly joined 5, spar", fresh("spar", 5, 10), *MRP2020),
    long("freshly joined 15, bert, l18", fresh("bert", 15, 5), "--encoding", "l18"),
    long("freshly joined 50, opennmt", fresh("opennmt", 50, 3), *MRP2020),
    long("freshly joined 250, boxer", fresh("boxer", 250, 1), *MRP2020),
    long("freshly joined 250, boxer, clause metric", fresh("boxer", 250, 1)),

    Job("1,000 sentences, check", drskit("check", BOOK)),
    Job("1,000 sentences, convert", drskit("convert", BOOK, "-o", "out.mrp")),
    Job("10 copies of the main job", score(*copies(10), *MRP2020), gap=0),
    LARGE,
    Job("100 copies, two jobs", score(*copies(100), *MRP2020, jobs=2), cores=2, against=LARGE, speedup=1.7),
    LARGE_BB,
    Job("100 copies in bb, two jobs", score(*copies(100), *BB, jobs=2), cores=2, against=LARGE_BB,
        speedup=1.7),
    long("joined 25, simspar, two jobs", joined("25.simspar"), *MRP2020, jobs=2, against=HARD, speedup=1.7),
]
# fmt: on
