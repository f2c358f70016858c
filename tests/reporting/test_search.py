"""A search finds whole words, and shows what it found."""

import re

from reporting.browsing import expect, listed

import drskit

SENTENCES = [
    "I do n't know .",
    "Nothing is noted .",
    "No , not the hot~dog .",
    "Dogs don’t tell the time",
    "I can not go (now)",
    "猫が好き",
]


def search(page, words):
    page.fill("#search", words)
    return listed(page)


def test_words_of_sentences(open_report):
    gold = ["dog.n.01 time.n.08 EQU now bark.v.01 Agent -2"] * 5 + ["cat.n.01 purr.v.01 Co-Agent -1"]
    page = open_report(gold, ["no.n.01 Agent"] * 5 + ["elk.n.01"], text=SENTENCES)
    found = {
        "no": [3],
        "not": [3, 5],
        "dog": [3],
        "time": [4],
        "(now)": [5],
        "don't": [1, 4],
        "n't": [1, 4],
        "Now": [5],  # not the constant
        "cannot": [5],
        "I know": [1],
        "猫": [6],
        "argument": [],  # a word of our message
        "Agent": [1, 2, 3, 4, 5],
        "dog.n.01": [1, 2, 3, 4, 5],
        "elk": [6],
        '"not"': [3, 5],
        "don": [],
        "\\[*": [],
    }
    assert {words: search(page, words) for words in found} == found
    search(page, "don't")
    assert page.locator("summary mark").all_text_contents() == ["do n't", "don’t"]
    search(page, "purr.v.01")
    expect(page.locator("summary small")).to_have_text("purr.v.01(e1)")


def test_operators_that_are_drawn_as_signs(open_report):
    gold = ["NEGATION <1 rain.v.01", "time.n.08 TPR now"]
    page = open_report(gold, gold)
    assert (search(page, "NEGATION"), search(page, "TPR")) == ([1], [2])


def test_matched_facts_of_other_graphs(open_report):
    graphs = ["(a / _the_q)", "(a / _the_q_x)", "(a / pron)"]
    page = open_report(graphs, graphs)
    assert search(page, "_the_q") == [1]
    expect(page.locator("summary mark")).to_have_text("_the_q")


def test_real_corpora(open_report, shared):
    sbn = shared / "data/sbn/pmb-5.0.0"
    sentences = [document.sentence for document in drskit.read(sbn / "en.gold.tsv")]
    page = open_report(sbn / "en.gold.tsv", sbn / "en.byt5.sbn")
    for word in "not", "dog", "no":
        search(page, word)
        count = sum(bool(re.search(rf"\b{word}\b", sentence, re.IGNORECASE)) for sentence in sentences)
        expect(page.locator("#found")).to_have_text(f"{count} of 1,132 documents")

    clausal, mrp = shared / "data/clausal/pmb-3.0.0", shared / "data/mrp"
    page = open_report(clausal / "gold.txt", clausal / "boxer.txt")
    lines = (clausal / "gold.raw").read_text().splitlines()
    assert search(page, "don't") == [
        number for number, line in enumerate(lines, 1) if "don't" in line.lower()
    ]
    page = open_report(mrp / "lpps.gold.mrp", mrp / "lpps.eds.peking.mrp", framework="eds")
    search(page, "_the_q")
    expect(page.locator("#found")).to_have_text("57 of 100 documents")
