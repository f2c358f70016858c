"""The report as a file."""

import io
import json
import re
import tracemalloc
from concurrent.futures import ProcessPoolExecutor

import pytest
from generators import random_drs
from hypothesis import given, settings
from hypothesis import strategies as st
from sbn_generators import random_graph, random_sbn

import drskit


def page_of(*inputs, **keywords):
    output = io.StringIO()
    drskit.report(*inputs, output=output, resamples=100, **keywords)
    return output.getvalue()


def documents_of(page):
    parts = re.findall(r'<script class="documents" type="application/json">(.*?)</script>', page)
    return [document for part in parts for document in json.loads(part)]


def items_of(facts):
    return {item for _, *items in facts for item in items}


def lines_of(data):
    """Each line of a diagram: its text, and then its items."""
    if isinstance(data, list) and data and isinstance(data[0], str):
        return [data]
    parts = data.values() if isinstance(data, dict) else data if isinstance(data, list) else []
    return [line for part in parts for line in lines_of(part)]


def marked(document):
    """The texts that are marked in the boxes of gold, and in those of the first system."""
    result = document["results"][0]
    return [
        sorted(text for text, *items in lines_of(side["boxes"]) if set(items) & items_of(result[mark]))
        for side, mark in ((document["gold"], "missing"), (result["side"], "extra"))
    ]


def test_the_page_is_the_same_on_every_run(run, examples, monkeypatch):
    files = examples / "gold.clf", examples / "system.clf"
    pages = set()
    for hash_seed in "12":
        monkeypatch.setenv("PYTHONHASHSEED", hash_seed)
        pages.add(run("report", *files, "-o", "-", "--resamples", 100, process=True).stdout)
    with ProcessPoolExecutor(2) as pool:
        assert pages == {page_of(*files, executor=pool).replace("`repair`", "--repair")}


def test_it_returns_the_breakdowns(examples):
    files = examples / "gold.clf", examples / "system.clf"
    assert drskit.report(*files, output=io.StringIO()) == [drskit.breakdown(*files)]


def test_the_command_also_writes_json(run, examples, tmp_path):
    gold, system, lines = examples / "gold.clf", examples / "system.clf", tmp_path / "lines.jsonl"
    done = run("report", gold, system, gold, "-o", tmp_path / "a.html", "--json", "--per-document", lines)
    assert [one["name"] for one in json.loads(done.stdout)["systems"]] == [str(system), str(gold)]
    last = json.loads(lines.read_text().splitlines()[23])
    assert (last["name"], last["document"], last["facts"]["missing"]) == (str(gold), 12, [])


def test_no_file_is_harmed(run, write):
    gold, short = write("gold.sbn", "cat.n.01\ndog.n.01\n"), write("short.sbn", "cat.n.01\n")
    old = write("old.html", "the last report")
    assert run("report", gold, gold, "-o", gold).status == run("report", gold, short, "-o", old).status == 2
    assert (gold.read_text(), old.read_text()) == ("cat.n.01\ndog.n.01\n", "the last report")
    with pytest.raises(drskit.SettingsError):
        page_of(gold)


@pytest.mark.parametrize("format", ["sbn", "penman", "clf", "mrp"])
def test_every_format_is_drawn_with_the_names_of_gold_and_its_differences_marked(format, write, tmp_path):
    sides = {
        "gold": "cat.n.01 time.n.08 EQU now chase.v.01 Agent -2 Time -1 Theme +1 mouse.n.01",
        "system": "mouse.n.01 chase.v.01 Patient -1 Time +1 Agent +2 time.n.08 EQU now cat.n.01",
    }
    for name, text in sides.items():
        drskit.convert(write(f"{name}.txt", text + "\n"), tmp_path / f"{name}.{format}")
    [document] = documents_of(page_of(*(tmp_path / f"{name}.{format}" for name in sides)))
    [missing], [extra] = marked(document)
    assert missing.startswith("Theme(")
    assert extra == missing.replace("Theme", "Patient")
    texts = [
        [line[0] for line in lines_of(side)] for side in (document["gold"], document["results"][0]["side"])
    ]
    assert [text for text in texts[0] if text != missing] == [text for text in texts[1] if text != extra]
    plain = missing.translate(str.maketrans("₀₁₂₃₄₅₆₇₈₉", "0123456789"))
    assert document["results"][0]["missing"][0][0].startswith(plain)


@settings(max_examples=30)
@given(st.integers(0, 10**6), st.sampled_from([None, "mrp2020", "l18-star", "bb-typed"]))
def test_any_documents_give_a_page_in_which_differences_are_marked(seed, encoding):
    for make in (lambda n: random_drs(n, size=2, release="2.2" if seed % 2 else "4.0"), random_sbn):
        keywords = {} if make is random_sbn else {"encoding": encoding}
        [document] = documents_of(page_of([make(seed)], [make(seed + 1)], **keywords))
        result = document["results"][0]
        for mark in ("missing", "extra"):
            placed = [
                fact for fact, *_ in result[mark] if not re.fullmatch(r"\S+ is the top|box\(\S+\)", fact)
            ]
            assert items_of(result[mark]) or not placed


def test_a_graph_that_is_no_drs_is_a_list_of_facts():
    [document] = documents_of(page_of([random_graph(5, "eds")], [random_graph(5, "eds")]))
    assert all("no DRS" in side["note"] for side in (document["gold"], document["results"][0]["side"]))
    assert document["results"][0]["matched"]


def test_an_unproven_score_is_an_interval():
    sides = [random_drs(3, size=30)], [random_drs(5, size=30)]
    score, page = drskit.score(*sides, limit=1), page_of(*sides, limit=1)
    interval = f"[{100 * score.f1:.2f}, {100 * score.f1_upper:.2f}]"
    assert page.count(interval) == 3  # the score, its length and its document
    assert "best mappings found" in page


def test_a_real_corpus_stays_small(shared):
    folder = shared / "data/clausal/pmb-3.0.0"
    page = page_of(folder / "gold.txt", folder / "boxer.txt", folder / "opennmt.txt")
    assert len(documents_of(page)) == 885
    assert len(page.encode()) < 5_000_000


def test_a_failure_changes_neither_file(run, examples, write, tmp_path):
    lines = write("lines", "as it was")
    arguments = "report", examples / "gold.clf", examples / "system.clf", "--per-document", lines
    for failing in (["-o", tmp_path / "r.html", "--resamples", 0], ["-o", "/dev/full"], ["-o", lines]):
        assert (run(*arguments, *failing).status, lines.read_text()) == (2, "as it was")


def test_a_document_stuck_in_a_loop_is_cut_short_and_the_text_is_shown():
    [document] = documents_of(page_of(["cat.n.01"], ["cat.n.01 " * 9_000], text=["Cats don't."]))
    assert document["sentence"] == "Cats don't."
    assert "too large" in document["results"][0]["side"]["note"]
    assert len(document["results"][0]["extra"]) == 5_000


@pytest.mark.parametrize(
    ("system", "fault"),
    [
        ("cat.n.01 purr.v.01 Agent -1 dog.n.01 bark.v.01 Agent -7 Time -1", "Agent -7"),
        ("Agent -1 cat.n.01 purr.v.01 Agent -1", "Agent -1"),
        ("cat.n.01 purr.v.01 Agent +1 dog.n.01 bark.v.01 Agent +1", "Agent +1"),
        ("cat.n.01 % dog.n\n dog.n", "dog.n"),
        ("🐈.n.01 cat.n.01 <pad> dog.n.01", "<pad>"),
        ("cat.n.01 " * 5_000 + "purr.v", "purr.v"),
    ],
    ids=lambda text: text[-20:],
)
def test_the_fault_of_rejected_sbn_is_singled_out(system, fault):
    [document] = documents_of(page_of(["cat.n.01"], [system]))
    before, marked, after = document["results"][0]["side"]["text"]
    assert marked == fault
    assert system.endswith(before.removeprefix("... ") + marked + after)
    assert fault not in after or system.startswith(fault)


def test_documents_are_written_as_they_come(tmp_path):
    def peak(copies):
        documents = [random_sbn(seed) for seed in range(50)] * copies
        tracemalloc.start()
        drskit.report(
            documents, documents[::-1], output=tmp_path / "a.html", resamples=1, keep_documents=False
        )
        _, highest = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return highest, (tmp_path / "a.html").stat().st_size

    peak(1)  # loads the modules
    (few, small_page), (many, large_page) = peak(12), peak(36)
    assert many - few < (large_page - small_page) / 2
    assert [one["number"] for one in documents_of((tmp_path / "a.html").read_text())] == list(range(1, 1801))
