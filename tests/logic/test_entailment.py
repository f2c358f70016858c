import csv
import json
import signal
import subprocess
import sys
import time

import pytest
from generators import random_drs, rename, shuffle

import drskit

EXAMPLES = [
    ("sparrow.n.01 sing.v.01 Agent -1", "bird.n.01 sing.v.01 Agent -1", "entailment"),
    ("bird.n.01 sing.v.01 Agent -1", "sparrow.n.01 sing.v.01 Agent -1", "neutral"),
    ("sofa.n.01", "couch.n.01", "entailment"),
    ("NEGATION <1 bird.n.01", "sparrow.n.01", "contradiction"),
    ("sparrow.n.01 NEGATION <1 bird.n.01", "sofa.n.01", "inconsistent"),
    ("POSSIBILITY <1 sparrow.n.01", "POSSIBILITY <1 bird.n.01", "entailment"),
    ("POSSIBILITY <1 sparrow.n.01", "sparrow.n.01", "neutral"),
    ("sparrow.n.01 NECESSITY <1 sing.v.01 Agent -1", "bird.n.01", "entailment"),
    ('cook.n.01 Name "Ida" poet.n.01 Name "Ida"', "cook.n.01 poet.n.01 EQU -1", "entailment"),
    ('cook.n.01 Name "Ida" poet.n.01 Name "Bo"', "cook.n.01 poet.n.01 EQU -1", "neutral"),
    ("cook.n.01 Name ? poet.n.01 Name ?", "cook.n.01 poet.n.01 EQU -1", "neutral"),
    ('assert.n.01 Name ") (assert false) |猫"', "true.a.01", "neutral"),
]
PREMISES, HYPOTHESES, VERDICTS = map(list, zip(*EXAMPLES, strict=True))

# Everyone is after something, nothing is after itself, and "after" is transitive: all models are infinite.
ENDLESS = """b0 REF z\nb0 CONDITION b1\nb1 REF x\nb1 CONSEQUENCE b2\nb2 REF y\nb2 TPR x y
b0 NEGATION b3\nb3 REF u\nb3 TPR u u\nb0 CONDITION b4\nb4 REF p\nb4 REF q\nb4 REF r
b4 TPR p q\nb4 TPR q r\nb4 CONSEQUENCE b5\nb5 TPR p r\n"""


def verdicts(*sources, **options):
    return [inference.verdict for inference in drskit.entails(*sources, **options)]


@pytest.mark.parametrize(("premise", "hypothesis", "wanted"), EXAMPLES)
def test_one_pair(premise, hypothesis, wanted):
    assert drskit.verdict(premise, hypothesis) == wanted


@pytest.mark.parametrize("to", ["sbn", "clf", "mrp", "penman"])
def test_the_command_takes_any_format_beside_another(run, write, to):
    premises = write("premises.txt", drskit.convert(PREMISES, to=to).text)
    done = run("entails", premises, write("hypotheses.txt", "\n".join(HYPOTHESES)), "--json")
    wanted = [{"document": number, "verdict": verdict} for number, verdict in enumerate(VERDICTS, 1)]
    assert (done.status, [json.loads(line) for line in done.stdout.splitlines()]) == (0, wanted)


def test_two_columns_of_one_table(run, write):
    table = write("pairs.csv", "if,then\nsofa.n.01,couch.n.01\nbird.n.01,sparrow.n.01\n")
    done = run("entails", table, table, "--premise-field", "if", "--field", "then")
    assert done.stdout == "1\tentailment\n2\tneutral\n"


def test_a_rejected_document_costs_only_its_pair(run, write):
    done = run("entails", write("p.txt", "cat.n.01\ncat.n\ncat.n.01\n"), write("h.txt", "cat.n.01\n" * 3))
    assert (done.status, done.stdout.split()[1::2]) == (0, ["entailment", "rejected", "entailment"])
    assert "p.txt:2: document 2" in done.stderr


def test_pmb_ids_and_sentences_do_not_reorder_the_pairs():
    bird, sparrow = "p00/d0001\tA bird.\tbird.n.01\n", "p00/d0002\tA sparrow.\tsparrow.n.01\n"
    assert verdicts(bird + sparrow, sparrow + bird) == ["neutral", "entailment"]


def test_other_ids_pair_the_documents():
    premises = "id,sbn\na,sparrow.n.01\nb,cat.n.01\nc,sofa.n.01\n"
    assert verdicts(premises, "id,sbn\nc,couch.n.01\na,bird.n.01\n") == [
        "entailment",
        "rejected",
        "entailment",
    ]
    with pytest.raises(drskit.PairingError, match="no premise has"):
        verdicts(premises, premises + "d,cat.n.01\n")


def test_past_the_limit_the_verdict_is_unknown():
    assert drskit.verdict(ENDLESS, "cat.n.01", limit=20_000) == "unknown"
    assert drskit.verdict(*EXAMPLES[0][:2], limit=1) == "unknown"


@pytest.mark.parametrize(
    "text", ["cat.n.01 NEGATION <1 " * 5_000 + "dog.n.01", "dog.n.01 " * 6_000], ids=["deep", "long"]
)
def test_a_formula_that_is_too_large_is_rejected(text):
    assert drskit.entails([text], ["cat.n.01"])[0].rejections[0].code == "too-large"


def test_verdicts_near_the_limit_depend_neither_on_order_nor_on_jobs():
    premises, hypotheses = PREMISES * 3, HYPOTHESES * 3
    found = verdicts(premises, hypotheses, limit=700)
    assert {"unknown"} < set(found)
    assert verdicts(premises[::-1], hypotheses[::-1], limit=700, jobs=2) == found[::-1]


@pytest.mark.parametrize("seed", range(25))
def test_a_drs_in_disguise_is_never_neutral_to_itself(seed):
    drs = random_drs(seed, size=2)
    found = drskit.verdict(drs, rename(shuffle(drs, seed), seed), limit=100_000)
    assert found in ("entailment", "inconsistent", "unknown")


def test_ctrl_c_stops_a_proof_with_no_limit(write):
    files = write("p.clf", ENDLESS), write("h.sbn", "cat.n.01\n")
    command = [sys.executable, "-m", "drskit", "entails", *files, "--limit", "none"]
    with subprocess.Popen(command, stderr=subprocess.PIPE) as process:
        time.sleep(2)
        process.send_signal(signal.SIGINT)
        try:
            assert process.wait(timeout=30) in (130, -signal.SIGINT)
        finally:
            process.kill()


def test_without_z3_one_message_says_how_to_get_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "z3", None)
    with pytest.raises(drskit.DrskitError, match=r"\[prover\]"):
        verdicts(PREMISES, HYPOTHESES)


@pytest.mark.parametrize("to", ["sbn", "clf"])
def test_the_expected_inferences(shared, to):
    with (shared / "expected/inference.tsv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
    sides = [drskit.convert([row[side] for row in rows], to=to).text for side in ("premise", "hypothesis")]
    assert verdicts(*sides) == [row["verdict"] for row in rows]


@pytest.mark.parametrize(
    "name", ["clausal/pmb-2.2.0/gold.txt", "clausal/pmb-4.0.0/gold.txt", "sbn/pmb-5.0.0/en.gold.tsv"]
)
def test_gold_entails_itself(shared, name):
    sample = list(drskit.read(shared / "data" / name))[::20]
    assert set(verdicts(sample, sample)) == {"entailment"}
