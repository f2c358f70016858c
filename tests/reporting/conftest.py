"""The report in a real browser, from a file. A test also fails on a console message or a network request."""

import shutil

import pytest

import drskit

QUIET = """--disable-gpu --disable-quic --no-first-run --disable-background-networking
    --disable-component-update --disable-sync""".split()


@pytest.fixture(scope="module")
def browser():
    sync_api = pytest.importorskip("playwright.sync_api")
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
        page.goto("about:blank")
        page.goto(path.as_uri())
        return page

    yield open_report
    page.close()
    assert complaints == []
    assert {url.partition("#")[0] for url in requests} == {path.as_uri()}


@pytest.fixture
def page(open_report, examples):
    return open_report(examples / "gold.clf", examples / "system.clf", examples / "gold.clf")
