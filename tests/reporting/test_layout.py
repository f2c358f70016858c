"""Nothing is cut off: in half a window, on a phone, or on paper."""

import shutil
import subprocess

import pytest
from reporting.browsing import cells, expect

LONG_NAME = "checkpoint_{}_of_a_model_with_a_name_that_is_sixty_letters.clf"

STICKING_OUT = """parts => parts.filter(part => {
    const inner = part.getBoundingClientRect();
    const outer = part.parentElement.closest('.box, .side, main').getBoundingClientRect();
    return inner.right > outer.right + 1 || inner.left < outer.left - 1;
}).map(part => part.textContent)"""


def sticking_out(page, selector):
    assert page.locator(selector).count()
    return page.locator(selector).evaluate_all(STICKING_OUT)


@pytest.fixture
def five_systems(open_report, examples, write):
    systems = [write(LONG_NAME.format(number), (examples / "system.clf").read_text()) for number in range(5)]
    return open_report(examples / "gold.clf", *systems)


@pytest.mark.parametrize("width", [375, 1280])
def test_deep_boxes_fit_their_side(open_report, width):
    sbn = (
        "NEGATION <1 internationalisation.n.01 Co-Participant speaker NEGATION <1 POSSIBILITY <1 " * 5
        + "cat.n.01"
    )
    page = open_report([sbn], [sbn.replace("speaker", "hearer")])
    page.set_viewport_size({"width": width, "height": 800})
    page.click("summary")
    assert sticking_out(page, ".line, .box") == []


def test_real_long_texts_fit_their_side(open_report, shared):
    folder = shared / "data/sbn/pmb-5.0.0"
    page = open_report(folder / "long.gold.tsv", folder / "long.drsmlm.sbn")
    page.goto(page.url + "#documents?open=" + "-".join(map(str, range(1, 139))))
    expect(page.locator("article")).to_have_count(138)
    assert sticking_out(page, ".line, .box, .sentence") == []


@pytest.mark.parametrize("width", [375, 800, 1280])
def test_all_results_are_in_reach(five_systems, width):
    page = five_systems
    page.set_viewport_size({"width": width, "height": 800})
    page.select_option("#order", "ahead")
    page.locator("summary").first.click()
    assert page.evaluate("document.documentElement.scrollWidth") == width
    assert sticking_out(page, "#tests td, summary .system, select") == []
    for frame in page.locator(".scroll").all():
        scrolls = frame.evaluate("frame => frame.scrollWidth > frame.clientWidth")
        expect(frame.locator("xpath=preceding-sibling::*[1]")).to_be_visible(visible=scrolls)


def test_everything_is_printed(five_systems, tmp_path):
    if not shutil.which("pdftotext"):
        pytest.skip("pdftotext is not on the PATH")
    page = five_systems
    labels = cells(page, "labels")[2:]
    page.pdf(path=tmp_path / "report.pdf", format="A4")
    text = subprocess.check_output(["pdftotext", "-layout", tmp_path / "report.pdf", "-"], text=True)
    lines = [" ".join(line.split()) for line in text.splitlines()]
    assert len(labels) > 12
    assert all(any(line.endswith(" ".join(row[2:])) for line in lines) for row in labels)
    assert "Show all" not in text

    page.emulate_media(media="print")
    page.set_viewport_size({"width": 700, "height": 1000})  # A4 less its margins
    assert sticking_out(page, "table") == []
    expect(page.locator("nav")).to_be_hidden()
    expect(page.locator(".legend .system").first).to_have_css("print-color-adjust", "exact")


def test_the_whole_list_of_documents_is_printed(open_report):
    page = open_report(["cat.n.01"] * 50, ["cat.n.01"] * 50)
    page.pdf()
    expect(page.locator("summary")).to_have_count(50)
