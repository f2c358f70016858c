"""Coverage-guided fuzzing: python fuzz/readers.py clf|sbn|mrp|penman|decoder [libFuzzer's flags]

Needs atheris. Whatever the input, only drskit's own errors may come out, and what is written must read back.
The Python sources run in place of the compiled modules, so that atheris sees their branches; with
COMPILED=1 the compiled ones run.
"""

import os
import sys
import tempfile
from contextlib import suppress
from importlib import import_module
from importlib.machinery import FileFinder, SourceFileLoader
from pathlib import Path

import atheris

ROOT = Path(__file__).resolve().parent.parent
PACKAGE = ROOT / "src" / "drskit"
ALWAYS_COMPILED = ("matching", "scoring")  # These rely on C types, and read no input.
FORMATS = ("clf", "sbn", "mrp", "penman")
LABELS = [None, "in", "ref", "a1", "a2", "DIS", "IMP", "DRS", "PRP", "RESULT", "PRESUPPOSITION", "Agent"]
LABELS += ["Name", '"now"', "cat.n.01", "animal.n.01", "box", "member", "Part-of"]

with atheris.instrument_imports(include=["drskit"]):
    for folder in PACKAGE.iterdir():
        if folder.is_dir() and folder.name not in ALWAYS_COMPILED and not os.environ.get("COMPILED"):
            sys.path_importer_cache[str(folder)] = FileFinder(str(folder), (SourceFileLoader, [".py"]))
    for path in sorted(PACKAGE.glob("*/[a-z]*.py")):
        if path.parent.name not in ("matching", "cli", "reporting", "analysis", "drawing"):
            import_module(f"drskit.{path.parent.name}.{path.stem}")
    import drskit


def exercise(documents):
    for to in FORMATS:
        with suppress(drskit.DrskitError):
            done = drskit.convert(documents, to=to, repair=True)
            if done.written and to != "mrp" and not done.rejections and not done.notes:
                # A graph does not say which release its clauses belong to.
                verdicts = (drskit.check(done.text, to, release=release) for release in (None, "2.2", "4.0"))
                assert any(all(found.severity != "error" for found in one) for one in verdicts), done.text
    for settings in ({}, {"profile": "published"}, {"encoding": "bb"}, {"metric": "clause"}):
        with suppress(drskit.DrskitError):
            score = drskit.score(documents, documents, limit=100_000, **settings)
            assert score.upper_bound == score.gold == score.system or score.rejected, settings


def fuzz_reader(data):
    text = data.decode(errors="replace") + "\n"
    with suppress(drskit.DrskitError):
        drskit.check(text)
        drskit.convert(text, anchors=True)
    with suppress(drskit.DrskitError):
        exercise(list(drskit.read(text, TARGET))[:3])
    # A prediction never raises.
    assert 0 <= drskit.Scorer(format=TARGET, repair=True, limit=100_000)(SEEDS[0], text).f1 <= 1


def fuzz_decoder(data):
    """Each three bytes are one change to a sound graph."""
    if len(data) < 2:
        return
    encoding = list(drskit.ENCODINGS)[data[0] % len(drskit.ENCODINGS)]
    graph = drskit.encode(GOLD[data[1] % len(GOLD)], encoding)
    nodes, edges = list(graph.nodes), list(graph.edges)
    for change, first, second in zip(data[2::3], data[3::3], data[4::3], strict=False):
        label, node = LABELS[change // 4 % len(LABELS)], first % len(nodes)
        if change % 4 == 0:
            nodes[node] = drskit.Node(node, label)
        elif change % 4 == 1:
            nodes.append(drskit.Node(len(nodes), label))
        elif change % 4 == 2:
            edges.append(drskit.Edge(node, second % len(nodes), label))
        elif edges:
            del edges[first % len(edges)]
    changed = drskit.Graph(tuple(nodes), tuple(edges), graph.tops)
    drskit.convert(changed, to="clf", lenient=True)
    with suppress(drskit.RejectedError):
        drs = drskit.decode(changed, encoding)
        again = drskit.convert(drs, encoding=f"{encoding},redundant=keep").text
        assert not again or drskit.score(changed, again).kinds["edges"].f1 == 1


TARGET = sys.argv.pop(1)
GOLD = list(drskit.read(ROOT / "examples" / "gold.clf"))
SEEDS = [drskit.convert(one, to=TARGET, anchors=TARGET == "mrp").text for one in GOLD if TARGET in FORMATS]
if TARGET == "sbn":
    SEEDS += [
        drskit.convert(GOLD[2:4], to="sbn", to_layout=name).text for name in ("tsv", "blocks", "multiline")
    ]

with tempfile.TemporaryDirectory() as corpus:
    for number, seed in enumerate(SEEDS):
        Path(corpus, str(number)).write_text(seed, encoding="utf-8")
    atheris.Setup([*sys.argv, corpus], fuzz_decoder if TARGET == "decoder" else fuzz_reader)
    atheris.Fuzz()
