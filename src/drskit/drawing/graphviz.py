"""Running Graphviz, which comes with the ``graphviz`` extra.

It gets a process of its own: it can then be stopped, and neither its crashes nor its chatter reach the user.
"""

import subprocess
import sys
from importlib.util import find_spec

from drskit.core.errors import DrskitError, excerpt

MAX_SECONDS = 30

_MISSING = 3
_PROGRAM = f"""
import sys
try:
    from pygraphviz import AGraph
except ImportError:
    sys.exit({_MISSING})
graph = AGraph(string=sys.stdin.buffer.read().decode())
sys.stdout.buffer.write(graph.draw(prog=sys.argv[1], format=sys.argv[2]))
"""


def run_graphviz(dot: str, engine: str, format: str) -> bytes:
    missing = DrskitError("this picture needs Graphviz: pip install pygraphviz")
    if find_spec("pygraphviz") is None:
        raise missing
    command = [sys.executable, "-P", "-c", _PROGRAM, engine, format]
    try:
        done = subprocess.run(command, input=dot.encode(), capture_output=True, timeout=MAX_SECONDS)
    except subprocess.TimeoutExpired:
        raise DrskitError(
            f"Graphviz did not finish in {MAX_SECONDS} seconds; draw boxes, or write DOT"
        ) from None
    if done.returncode == _MISSING:
        raise missing
    if done.returncode or not done.stdout:
        last_words = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        raise DrskitError(f"Graphviz could not draw this picture: {excerpt(last_words, 200) or 'it crashed'}")
    return done.stdout
