import pytest
from generators import clf

import drskit

CAT, DOG = (clf(f'%%% A {name} . | b1 REF x1 | b1 {name} "n.01" x1') for name in ("cat", "dog"))


@pytest.fixture
def release(write, tmp_path):
    write("gold/p10/d0001/en.drs.clf", DOG)
    write("gold/p02/d0300/en.drs.clf", CAT)
    write("gold/p02/d0300/en.raw", "A cat.\n")
    write("gold/p02/d0300/en.tok.off", "0 1 1001 A\n")
    return tmp_path / "gold"


def test_documents_come_in_order_with_their_ids_and_raw_text(release):
    assert [(document.number, document.pmb_id, document.sentence) for document in drskit.read(release)] == [
        (1, "p02/d0300", "A cat."),
        (2, "p10/d0001", "A dog ."),
    ]


def test_a_folder_is_scored_like_a_file(release):
    assert drskit.score(release, CAT + DOG).f1 == 1
    assert drskit.score(release, drskit.convert(release, ids="pmb").text).f1 == 1


def test_a_finding_names_the_file_inside_the_folder(release, write):
    path = write("gold/p05/d0005/en.drs.clf", clf("b1 REF x1 | b1 Agent e1 x1"))
    [finding] = drskit.check(release)
    assert (finding.path, finding.document, finding.line) == (str(path), 2, 2)


def test_an_empty_file_holds_its_position(release, write):
    write("gold/p05/d0005/en.drs.clf", "")
    assert [(finding.document, finding.code) for finding in drskit.check(release)] == [(2, "empty")]


def test_any_other_folder_is_an_error(tmp_path):
    with pytest.raises(drskit.FileError, match="no folder of a PMB release"):
        drskit.check(tmp_path)
