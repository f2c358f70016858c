"""Values and results draw themselves in Jupyter, and the package's names are all there."""

import pickle

import pytest

import drskit


@pytest.mark.parametrize("function", [drskit.score, drskit.breakdown, drskit.compare, drskit.study])
def test_a_result_is_a_table(examples, write, function):
    system = write("a<b>.clf", (examples / "system.clf").read_bytes())
    page = function(examples / "gold.clf", system)._repr_html_()
    assert "81.78" in page
    assert "<b>" not in page


def test_a_value_is_a_picture_and_still_pickles(examples):
    document = next(drskit.read(examples / "gold.clf"))
    for value in (document, document.content, drskit.parse("cat.n.01").content):
        assert "<svg" in value._repr_mimebundle_(include=None, exclude=None)["image/svg+xml"]
        assert pickle.loads(pickle.dumps(value)) == value
