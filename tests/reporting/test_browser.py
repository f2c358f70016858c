"""The report in a real browser. Every test also fails on a console message or a network request."""

import shutil

import pytest

import drskit

sync_api = pytest.importorskip("playwright.sync_api")
expect = sync_api.expect

QUIET = """--disable-gpu --disable-quic --no-first-run --disable-background-networking
    --disable-component-update --disable-sync""".split()


@pytest.fixture(scope="module")
def browser():
    if (chromium := shutil.which("chromium")) is None:
        pytest.skip("chromium is not on the PATH")
    with sync_api.sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=QUIET)


@pytest.fixture
def open_report(browser, tmp_path):
    page, path = browser.new_page(), tmp_path / "report.html"
    complaints, requests = [], []
    page.on("console", lambda message: complaints.append(message.text))
    page.on("pageerror", lambda error: complaints.append(error))
    page.on("request", lambda request: requests.append(request.url))

    def open_report(*inputs, **keywords):
        drskit.report(*inputs, output=path, resamples=100, **keywords)
        page.goto(path.as_uri())
        return page

    yield open_report
    page.close()
    assert (complaints, requests) == ([], [path.as_uri()])


@pytest.fixture
def page(open_report, examples):
    return open_report(examples / "gold.clf", examples / "system.clf", examples / "gold.clf")


def listed(page):
    return [int(number) for number in page.locator("summary .number").all_text_contents()]


def test_filtering_searching_and_ordering_documents(page):
    assert listed(page) == list(range(1, 13))
    page.select_option("#error", label="operators")
    assert 7 in listed(page)
    assert 3 not in listed(page)
    page.select_option("#error", label="rejected or missing")
    assert listed(page) == [8]
    page.select_option("#system", label="gold.clf")
    assert listed(page) == []
    page.select_option("#error", label="every document")
    for words, numbers in (("KETTLE whistled", [3]), ("senate.n.01(x2)", [1]), ("#1", [1]), ("zebra", [])):
        page.fill("#search", words)
        assert listed(page) == numbers
    page.fill("#search", "")
    page.select_option("#system", label="all")
    page.select_option("#order", label="lowest F first")
    assert listed(page)[0] == 8


def test_sorting_and_filtering_a_table(page):
    page.click("#labels >> xpath=../following-sibling::button")
    sizes = page.locator("#labels tbody td:nth-child(3)")
    assert sizes.count() > 12
    for descending in (True, False):
        page.locator("#labels").get_by_role("button", name="Gold").click()
        shown = [int(size) for size in sizes.all_text_contents()]
        assert shown == sorted(shown, reverse=descending)
    page.select_option("[data-filters=labels]", "concepts")
    assert set(page.locator("#labels tbody td:nth-child(2)").all_text_contents()) == {"concepts"}


def test_a_confusion_leads_to_its_documents(page, examples):
    found = drskit.breakdown(examples / "gold.clf", examples / "system.clf").confusions
    confusion = next(one for one in found if one.mistake.kind == "role")
    page.select_option("[data-filters=mistakes]", "role")
    page.locator("#mistakes").get_by_role("button", name=str(confusion.mistake), exact=True).click()
    assert listed(page) == confusion.documents
    first = page.locator("article").first
    expect(first).to_be_in_viewport()
    expect(first.locator(".box .missing", has_text=confusion.mistake.gold)).to_be_visible()
    expect(first.locator(".box .extra", has_text=confusion.mistake.system)).to_be_visible()
    signs = "line => getComputedStyle(line, '::before').content"
    assert "−" in first.locator(".box .missing").first.evaluate(signs)
    assert "+" in first.locator(".box .extra").first.evaluate(signs)


def test_a_rejected_document_opens_by_keyboard_on_a_narrow_screen(page, examples):
    [rejection] = drskit.score(examples / "gold.clf", examples / "system.clf").rejections
    page.set_viewport_size({"width": 360, "height": 700})
    page.fill("#search", "#8")
    for key in ("Tab", "Tab", "Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(page.locator(".reason")).to_contain_text(rejection.message)
    expect(page.locator("pre mark")).to_have_text(
        (examples / "system.clf").read_text().split("\n")[rejection.line - 1]
    )
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_a_long_list_comes_in_parts_and_other_graphs_as_facts(open_report):
    page = open_report(["(w / want-01 :ARG0 (b / boy))"] * 50, ["(w / want-01 :ARG1 (b / boy))"] * 50)
    assert len(listed(page)) == 40
    page.click("#more")
    assert len(listed(page)) == 50
    page.keyboard.press("Enter")
    expect(page.locator(".facts .extra")).to_have_text("ARG1(n0, n1)")


def test_users_text_stays_text(open_report, write):
    name = "</script><img>&amp;<!--\\%_{{7*7}}猫"
    sentence = f'{name} said "hi"'
    gold = write("gold.sbn", f'{sentence}\tcat.n.01 Name "Tom"\nAgain\tcat.n.01\n')
    system = write("a&amp;{{7}}.sbn", f'cat.n.01 Name "{name}"\ncat.n.01 {name}\n')
    page = open_report(gold, system)
    for summary in page.locator("summary").all():
        summary.click()
    expect(page.locator(".sentence").first).to_have_text(sentence)
    expect(page.locator(".box .extra")).to_have_text(f"Name(x₁, {name})")
    expect(page.locator("pre")).to_have_text(f"cat.n.01 {name}")
    expect(page.locator("#mistakes")).to_contain_text(name)
    expect(page.locator("h1")).to_contain_text(system.name)
    assert (page.locator("img").count(), page.locator("script").count()) == (0, 2)
