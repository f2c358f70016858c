"""Checks that drskit works once installed: from a wheel built from the sdist, and from a git URL."""

import json
import os
import shutil
import subprocess
import sys
import tarfile
import venv
import zipfile
from pathlib import Path
from tempfile import TemporaryDirectory

ROOT = Path(__file__).resolve().parents[1]
MAIN_JOB = ["score", "gold.clf", "system.clf", "--encoding", "mrp2020", "--json"]


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    require(done.returncode == 0, f"{' '.join(map(str, command))} failed:\n{done.stdout}{done.stderr}")
    return done.stdout


def require(condition, problem):
    if not condition:
        sys.exit(f"packaging: {problem}")


def tracked(*folders):
    return set(run("git", "ls-files", "-z", *folders, cwd=ROOT).split("\0")) - {""}


def check_sdist(sdist):
    with tarfile.open(sdist) as archive:
        held = {name.partition("/")[2] for name in archive.getnames()}
    absent = tracked("src", "typings", "examples", "tests", "docs") - held
    require(not absent, f"the sdist lacks {sorted(absent)}")


def check_wheel(wheel):
    with zipfile.ZipFile(wheel) as archive:
        held = {f"src/{name}" for name in archive.namelist()}
    sources = tracked("src")
    require(sources <= held, f"the wheel lacks {sorted(sources - held)}")
    marked = {name.removesuffix(".py") for name in sources if (ROOT / name).read_bytes()[:9] == b"# cython:"}
    compiled = {name.partition(".")[0] for name in held if name.endswith(".so")}
    require(marked == compiled, f"the wheel should have {sorted(marked)} compiled, not {sorted(compiled)}")


def check_message_without_compiler(sdist, scratch):
    command = [sys.executable, "-m", "pip", "wheel", "--no-deps", "--no-build-isolation", sdist]
    environment = os.environ | {"CC": "no-such-compiler"}
    done = subprocess.run(command, capture_output=True, text=True, cwd=scratch, env=environment)
    told = done.returncode != 0 and "drskit needs a C compiler" in done.stderr
    require(told, f"a build without a compiler does not say what it needs:\n{done.stderr}")


def score_after_installing(requirement, folder):
    """The main job's result on the examples, in a new environment that has only what drskit asks for."""
    shutil.copytree(ROOT / "examples", folder)
    venv.create(folder / "venv")
    programs = folder / "venv" / "bin"
    run(sys.executable, "-m", "pip", "--python", programs / "python", "install", requirement)
    score = json.loads(run(programs / "drskit", *MAIN_JOB, cwd=folder))
    require(0 < score["f1"] < 1, f"the flawed example system scores {score['f1']}")
    require(score["proven"] == score["documents"], "some example pairs are unproven")
    return score


def main():
    os.environ.pop("PYTHONPATH", None)
    with TemporaryDirectory() as name:
        scratch = Path(name)
        run(sys.executable, "-m", "build", "--outdir", scratch, ROOT)  # the sdist, and the wheel from it
        [sdist], [wheel] = scratch.glob("*.tar.gz"), scratch.glob("*.whl")
        check_sdist(sdist)
        check_wheel(wheel)
        check_message_without_compiler(sdist, scratch)
        from_wheel = score_after_installing(wheel, scratch / "wheel")
        from_git = score_after_installing(f"git+{ROOT.as_uri()}", scratch / "git")
    require(from_wheel == from_git, f"the working tree gives {from_wheel}, the last commit {from_git}")
    print(f"packaging: the wheel and the git URL install, and both give F {from_wheel['f1']:.4f}")


if __name__ == "__main__":
    main()
