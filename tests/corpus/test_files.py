import gzip
import io
import tempfile

import pytest
from generators import clf

import drskit

TEXT = clf('%%% Zoë | b1 REF x1 | b1 Name x1 "zoë"', 'b1 REF x1 | b1 cat "n.01" x1')
DOCUMENTS = list(drskit.read(TEXT))


def test_every_kind_of_source_gives_the_same_documents(write):
    path = write("gold.txt", TEXT)
    sources = [
        path,
        str(path),
        write("gold.txt.gz", gzip.compress(TEXT.encode())),
        io.StringIO(TEXT),
        TEXT.strip().split("\n\n"),
        DOCUMENTS,
        (document.content for document in DOCUMENTS),
    ]
    for source in sources:
        assert list(drskit.read(source)) == DOCUMENTS


def test_an_open_file_need_not_come_from_open():
    with tempfile.NamedTemporaryFile("w+", encoding="utf-8") as file:
        file.write(TEXT)
        file.seek(0)
        assert list(drskit.read(file)) == DOCUMENTS


def test_an_open_file_that_cannot_be_decoded_is_a_file_error(write):
    path = write("latin.txt", TEXT.encode("latin-1"))
    with path.open(encoding="utf-8") as file, pytest.raises(drskit.FileError, match=r"latin\.txt"):
        drskit.check(file)


def test_standard_input_and_output(run):
    done = run("convert", "-", "--to", "clf", "-o", "-", stdin="\ufeff" + TEXT.replace("\n", "\r\n"))
    assert done == (0, TEXT, "")


def test_joined_files_may_each_have_a_byte_order_mark(write):
    assert list(drskit.read(write("joined.txt", ("\ufeff" + TEXT) * 2))) == DOCUMENTS * 2


def test_line_numbers_hold_far_into_a_file(write):
    [finding] = drskit.check(write("long.txt", (TEXT * 3000 + "b1 REF\n").replace("\n", "\r\n")))
    assert (finding.document, finding.line) == (6001, 21001)
    with pytest.raises(drskit.FileError, match=r"late\.txt:21001:"):
        drskit.check(write("late.txt", TEXT.encode() * 3000 + b"b1 REF x\xe9\n"))


def test_gzip_output_is_the_same_on_every_run(tmp_path):
    for name in ("a.clf.gz", "b.clf.gz"):
        drskit.convert(TEXT, tmp_path / name)
    written = (tmp_path / "a.clf.gz").read_bytes()
    assert gzip.decompress(written).decode() == TEXT
    assert written == (tmp_path / "b.clf.gz").read_bytes()
    assert written[4:8] == bytes(4)  # the time stamp


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("wide.txt", TEXT.encode("utf-16"), "not UTF-8"),
        ("bare-wide.txt", clf("b1 REF x1").encode("utf-16-le"), "not UTF-8"),
        ("plain.gz", TEXT.encode(), "gzip"),
        ("cut.gz", gzip.compress(TEXT.encode())[:-12], "cannot read"),
        ("empty.txt", b"", "no documents"),
        ("prose.txt", b"Once upon a time,\nthere was no meaning.\n", "cannot tell the format"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_unusable_file_is_named_with_the_cause(write, name, content, cause):
    with pytest.raises(drskit.FileError, match=cause) as raised:
        drskit.check(write(name, content))
    assert name in str(raised.value)


def test_the_content_tells_the_format_whatever_the_name(write):
    [graph, _] = drskit.read(write("graphs.clf", drskit.convert(TEXT).text))
    assert isinstance(graph.content, drskit.Graph)
    assert list(drskit.read(write("clauses.mrp", TEXT))) == DOCUMENTS


def test_a_named_format_overrides_the_content():
    assert {finding.code for finding in drskit.check(TEXT, "mrp")} == {"bad-json"}


def test_an_input_is_never_overwritten(write):
    path = write("gold.clf", TEXT)
    with pytest.raises(drskit.FileError, match="also an input"):
        drskit.convert(path, path, to="clf")
    assert path.read_text(encoding="utf-8") == TEXT


def test_a_late_failure_leaves_the_old_output_and_no_draft(write, tmp_path):
    source, output = write("in.txt", TEXT.encode() * 3000 + b"\xff"), write("out.mrp", "old")
    with pytest.raises(drskit.FileError):
        drskit.convert(source, output)
    assert output.read_text() == "old"
    assert set(tmp_path.iterdir()) == {source, output}


def test_a_list_of_paths_is_not_taken_for_documents(examples):
    paths = [str(examples / "system.clf"), str(examples / "gold.clf")]
    with pytest.raises(drskit.FileError, match="these name files"):
        drskit.compare(examples / "gold.clf", paths)
