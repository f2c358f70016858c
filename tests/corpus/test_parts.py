"""Large files are read in chunks, and workers read their own parts. Neither may show in a result."""

import random
from itertools import count

import pytest
from generators import random_drs

import drskit

REMARK = "% " + "a long remark, " * 600  # It makes few documents enough for workers to start.
BETWEEN = ["\n", "\n\n\n", " \t\n", "\u3000\n", "\n% only a comment\n\n", "\n```\n\n", "\n\ufeff"]


def untidy_corpus(seed, documents=3_000):
    """The text of a file, and the line on which each of its documents starts."""
    chance = random.Random(seed)
    pieces, starts, line = [], [], 1
    for number in range(documents):
        body = chance.choice(
            [f"{random_drs(number % 50)}", "b1 REF\n", "%%% rejected: no parse\n", "b1 REF ø\n"]
        )
        remark = REMARK[: chance.randrange(7_000, len(REMARK))]
        piece = f"%%% Zoë {number}\n{remark}\n{body}{chance.choice(BETWEEN)}"
        pieces.append(piece)
        starts.append(line)
        line += piece.count("\n")
    return "".join(pieces), starts


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_workers_find_the_documents_that_one_process_finds(write, line_end):
    text, starts = untidy_corpus(len(line_end))
    path = write("corpus.txt", text.replace("\n", line_end))
    assert [document.origin.passage.line for document in drskit.read(path)] == starts
    assert drskit.check(path, jobs=2) == drskit.check(path)
    assert drskit.convert(path, jobs=2) == drskit.convert(path)


def test_workers_keep_the_raw_text_of_a_document(write):
    path = write("corpus.txt", untidy_corpus(0)[0])
    text = [f"Sentence {number}." for number in range(3_000)]
    together = drskit.convert(path, text=text, jobs=2)
    assert together == drskit.convert(path, text=text)
    assert "Zoë" not in together.text


def test_a_file_that_is_replaced_under_the_workers_is_refused(write):
    text, _ = untidy_corpus(0)
    path, other = write("corpus.txt", text), write("other.txt", text.replace("Zoë 2900", "Kim 2900"))
    calls = count()

    def replace_file(done, total):
        if next(calls) == 0:
            other.replace(path)

    with pytest.raises(drskit.FileError, match=r"corpus\.txt changed while it was being read"):
        drskit.check(path, jobs=2, progress=replace_file)


def test_an_overlong_document_costs_only_itself(write):
    short = f"{random_drs(0)}\n" * 300
    long = f"b1 REF x1 {REMARK}\n" * 2_500
    path = write("corpus.txt", f"% dev set, first part\n\n{short}{long}\n{short}")
    together = drskit.convert(path, jobs=2)
    assert together == drskit.convert(path)
    assert (301, "too-large") in [(finding.document, finding.code) for finding in together.rejections]


def test_the_name_of_a_link_says_whether_its_file_is_packed(write, tmp_path):
    link = tmp_path / "link.txt"
    link.symlink_to(write("unpacked.gz", untidy_corpus(0)[0]))
    assert drskit.check(link, jobs=2) == drskit.check(link)
