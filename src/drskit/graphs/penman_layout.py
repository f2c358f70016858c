"""Where one Penman graph ends and the next begins."""

import re
from collections import deque
from collections.abc import Iterator
from itertools import chain, islice

from msgspec import structs

from drskit.formats.blocks import split_blocks
from drskit.formats.document import Passage
from drskit.graphs.penman_reader import is_one_graph

_LINES_TO_TELL_LAYOUT = 1000
_ENDS_IN_ROLE = re.compile(r":[^\s():]+\s*$")
_REMARK = re.compile(r"\s*#(?!\s*rejected:)")


def split_graphs(lines: Iterator[str], path: str | None) -> Iterator[Passage]:
    """Blank lines separate the graphs, unless most graphs at the start of the file have none between them."""
    head = list(islice(lines, _LINES_TO_TELL_LAYOUT))
    blocks = [passage.text for passage in split_blocks(iter(head), path, "#")]
    if sum(map(_further_graphs, blocks)) >= max(len(blocks), 1):
        return _split_adjoining(chain(head, lines), path)
    return split_blocks(chain(head, lines), path, "#")


def _further_graphs(block: str) -> int:
    """How many graphs follow the first in a block with no blank line."""
    lines = [line for line in block.split("\n") if not _REMARK.match(line)]
    further = sum(map(_opens_graph, lines, ["", *lines])) - 1
    return further if further > 0 and not is_one_graph(block) else 0


def _opens_graph(line: str, previous: str) -> bool:
    """A bracket at the margin opens a graph even if the last one is unfinished, and so cannot swallow it."""
    return line.startswith("(") or (line.lstrip().startswith("(") and not _ENDS_IN_ROLE.search(previous))


def _continues_graph(line: str, previous: str, first: str) -> bool:
    if _opens_graph(line, previous):
        return False
    indented, branch = line[0].isspace(), line.lstrip()[0] in ":)"
    # After a first line that is a whole graph, only a plain continuation is not the next prediction.
    return (indented or branch) if first.count("(") > first.count(")") else (indented and branch)


def _split_adjoining(lines: Iterator[str], path: str | None) -> Iterator[Passage]:
    """Supplies the missing blank lines, and leaves them out of the line numbers."""
    supplied: deque[int] = deque()  # the line of the file that each comes before

    def parted() -> Iterator[str]:
        remarks: list[str] = []  # They go with the line that follows them.
        first = previous = ""
        for number, line in enumerate(lines, 1):
            if _REMARK.match(line):
                remarks.append(line)
                continue
            if not line.strip():
                first = previous = ""
            elif not line.startswith("```"):
                if first and not _continues_graph(line, previous, first):
                    supplied.append(number - len(remarks))
                    first = ""
                    yield ""
                first, previous = first or line, line
            yield from remarks
            remarks.clear()
            yield line
        yield from remarks

    shift = 0
    for passage in split_blocks(parted(), path, "#"):
        while supplied and supplied[0] + shift < passage.line:
            supplied.popleft()
            shift += 1
        yield structs.replace(passage, line=passage.line - shift)
