"""What a model leaves behind is rejected by name, and a repair takes the answer out of it."""

import json
import unicodedata

import pytest
from sbn_generators import random_sbn

import drskit

SBN = 'city.n.01 Name "New York City" time.n.08 EQU now sleep.v.01 Time -1 Co-Agent -2'
DRS = 'b1 REF x1\nb1 city "n.01" x1\nb1 Name x1 "new~york"'
PENMAN = '(a / sleep-01 :polarity - :ARG0 (b / city :op1 "New York"))'
MRP = '{"id": "1", "framework": "amr", "tops": [0], "nodes": [{"id": 0, "label": "city"}]}'
FORMATS = {SBN: "sbn", DRS: "clf", PENMAN: "penman", MRP: "mrp"}
TOKENS = "</s> <pad> <s> <unk> <|im_end|> <|endoftext|> <eos> <extra_id_0> [PAD] [/INST]".split()

ROWS = [
    *[(gold, gold + token, token, ["token"]) for gold in FORMATS for token in TOKENS],
    *[(gold, f"<pad> {gold} </s>", "<pad>", ["token", "token"]) for gold in FORMATS],
    *[(gold, f"\x1b[1;32m{gold}\x1b[0m", "ESC[1;32m", ["colour"] * 2) for gold in FORMATS],
    (SBN, SBN.replace("now", "now\x1b(B\x1b[m"), "colour code", ["colour"] * 2),
    (SBN, SBN.replace("now", "now</s>"), "</s>", ["token"]),
    (SBN, SBN.replace("-1", "\u20131"), "en dash", ["character"]),
    (SBN, SBN.replace("-", "\u2212"), "minus sign", ["character"] * 3),
    (SBN, f"{SBN}.", "full stop", ["character"]),
    (SBN, f"{SBN}.</s>", "full stop", ["character", "token"]),
    ("time.n.08 EQU now", "time.n.08 EQU now,", "comma", ["character"]),
    (SBN, SBN.replace("now", "now\u200b"), "U+200B", ["character"]),
    (SBN, SBN.replace('"New York City"', "\u201cNew York City\u201d"), "\u201c", ["character"]),
    (DRS, DRS.replace('"n.01"', "\u201cn.01\u201d"), "\u201c", ["character"]),
    (PENMAN, PENMAN.replace("-", "\u2013"), "en dash", ["character"] * 2),
    (SBN, SBN.replace('"', ""), "quotes", ["name"]),
    ('cat.n.01 Name "Tom Jones" run.v.01', "cat.n.01 Name Tom Jones run.v.01", "quotes", ["name"]),
    ('cat.n.01 Name "Rio de Sol" EQU now', "cat.n.01 Name Rio de Sol EQU now", "quotes", ["name"]),
    (DRS, DRS.replace('"new~york"', "new york"), "quote", ["name"]),
    (PENMAN, PENMAN.replace('"', ""), "", ["name"]),
    *[(gold, f"Here is the answer: {gold}", "", ["prose"]) for gold in FORMATS],
    *[(gold, f"<think>a dog.n.01?</think>{gold}", "<think>", ["wrapping"]) for gold in FORMATS],
    *[(gold, f"So: <answer>{gold}</answer> Done.", "<answer>", ["wrapping"]) for gold in FORMATS],
    *[(gold, f"Sure! ```{gold}``` That is all.", "", ["wrapping"]) for gold in FORMATS],
    *[(gold, f"{gold} Hope this helps!", "", ["prose"]) for gold in (SBN, PENMAN, MRP)],
    (SBN, f"{SBN} This says that city.n.01 is asleep.", "", ["prose"]),
    (DRS, f"{DRS}\nHope this helps!\nAsk me more.", "", ["prose"]),
]


@pytest.mark.parametrize(("gold", "output", "named", "repairs"), ROWS)
def test_debris_is_rejected_and_repaired(run, write, gold, output, named, repairs):
    format = FORMATS.get(gold, "sbn")
    plain = drskit.Scorer()(gold, output)
    assert plain.f1 == 0
    assert named in plain.rejected
    repaired = drskit.Scorer(repair=True)(gold, output)
    assert (repaired.f1, list(repaired.repairs)) == (1, repairs)
    files = write(f"gold.{format}", gold + "\n"), write(f"output.{format}", output + "\n")
    score = json.loads(run("score", *files, "--from", format, "--repair", "--json").stdout)
    assert (score["f1"], sum(score["repairs"].values())) == (1, len(repairs))


@pytest.mark.parametrize("gold", FORMATS)
def test_prose_around_a_fence_of_several_lines(gold):
    output = f"<think>\nHm.\n</think>\n\nHere it is:\n\n```text\n{gold}\n```\n\nIt has a cat.n.01.<|im_end|>"
    assert drskit.Scorer(repair=True)(gold, output).f1 == 1


@pytest.mark.parametrize(
    "text",
    [
        'sign.n.01 Name "<s> \u201cA\u201d \u20131 [PAD]" NEGATION <1 say.v.01 Proposition <1 % </s>',
        "company.n.01 Name Inc.",
        "time.n.08 EQU now % It is now.",
        "cat.n.01 Name Tom Title -0 Name ? Owner speaker score.n.03 EQU 2\u20131",
        'b1 REF x1 % <unk> [0...1]\nb1 Name x1 "</s>"',
        '# ::snt <s>\n(a / sign :op1 "\\"</s>")',
        *map(random_sbn, range(30)),
    ],
)
def test_a_well_formed_document_is_never_changed(text):
    pair = drskit.Scorer(repair=True)(text, text)
    assert (pair.f1, pair.repairs) == (1, ())


def test_check_locates_debris_and_advises_no_repair():
    (finding,) = drskit.check("cat.n.01\ncat.n.01 EQU now</s>\n")
    assert (finding.code, finding.line, finding.column) == ("special-token", 2, 17)
    assert "`repair`" not in finding.message


@pytest.mark.parametrize("gold", FORMATS)
def test_decomposed_letters_equal_composed_ones(gold):
    composed = gold.replace("city", "caf\xe9").replace("ork", "\xf6rk")
    decomposed = unicodedata.normalize("NFD", composed)
    if gold == MRP:
        decomposed = json.dumps(json.loads(decomposed))
    assert drskit.Scorer()(composed, decomposed).f1 == drskit.Scorer()(decomposed, composed).f1 == 1


def test_conversion_keeps_decomposed_letters():
    assert drskit.convert(["cafe\u0301.n.01"], to="sbn").text == "cafe\u0301.n.01\n"
