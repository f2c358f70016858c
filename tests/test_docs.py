"""The examples in the README, the docs and the docstrings, run as they stand."""

import ast
import doctest
import os
import re
import shutil
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import build_reference
import pytest

import drskit

ROOT = Path(__file__).resolve().parent.parent
SOURCE = ROOT / "src"
PAGES = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", *sorted((ROOT / "docs").glob("*.md"))]
MODULES_WITH_EXAMPLES = [path for path in sorted(SOURCE.rglob("*.py")) if b">>> " in path.read_bytes()]
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def blocks(page, language):
    return re.findall(
        rf"^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"), re.DOTALL | re.MULTILINE
    )


def pages_with(language):
    return pytest.mark.parametrize(
        "page", [page for page in PAGES if blocks(page, language)], ids=lambda p: p.name
    )


@pytest.fixture(autouse=True)
def in_a_fresh_checkout(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")
    monkeypatch.setenv("PYTHONUTF8", "1")


@pages_with("console")
def test_commands(page):
    for example in re.split(r"^\$ ", "".join(blocks(page, "console")), flags=re.MULTILINE)[1:]:
        command, _, shown = example.partition("\n")
        done = subprocess.run(
            command, shell=True, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8"
        )
        assert doctest.OutputChecker().check_output(shown, done.stdout, FLAGS), f"$ {command}\n{done.stdout}"


@pages_with("pycon")
def test_python(page):
    examples = doctest.DocTestParser().get_doctest(
        "\n".join(blocks(page, "pycon")), {"drskit": drskit}, page.name, None, 0
    )
    assert doctest.DocTestRunner(optionflags=FLAGS).run(examples).failed == 0


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


@pytest.mark.parametrize("path", MODULES_WITH_EXAMPLES, ids=lambda path: path.relative_to(SOURCE).as_posix())
def test_docstring_examples(path):
    # Docstrings are taken from the source, because doctest does not find them all in a compiled module.
    module = import_module(".".join(path.relative_to(SOURCE).with_suffix("").parts).removesuffix(".__init__"))
    # A compiled module does not keep what it imports at the C level, so its package's names are added.
    names = {"drskit": drskit} | vars(import_module(module.__package__)) | vars(module)
    runner = doctest.DocTestRunner(optionflags=FLAGS)
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
            text = str(node.value.value)
            runner.run(
                doctest.DocTestParser().get_doctest(text, names, path.name, str(path), node.lineno - 1)
            )
    assert runner.tries > 0
    assert runner.failures == 0


def test_the_reference_is_current():
    assert (ROOT / "docs/reference.md").read_text(encoding="utf-8") == build_reference.reference(), (
        "run `make reference`"
    )


def test_every_public_name_has_a_docstring():
    assert [name for name in drskit.__all__ if not getattr(drskit, name).__doc__] == []


def test_every_public_function_has_an_example():
    functions = build_reference.groups()["Functions"]
    assert len(functions) > 10
    assert [name for name, function in functions.items() if ">>> " not in function.__doc__] == []


def test_every_code_of_a_finding_is_documented():
    pattern = r'(?:Finding|rejection|_fail|_warn|_report_boxes)\(\s*"([a-z-]+)"'
    modules = [
        path
        for part in ("drs", "sbn", "graphs", "formats", "corpus")
        for path in (ROOT / "src/drskit" / part).glob("*.py")
    ]
    codes = {code for path in modules for code in re.findall(pattern, path.read_text(encoding="utf-8"))}
    documented = (ROOT / "docs/checking.md").read_text(encoding="utf-8")
    assert len(codes) > 20
    assert sorted(code for code in codes if f"`{code}`" not in documented) == []
