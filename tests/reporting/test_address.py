"""The page's address holds the whole view."""

import pytest
from reporting.browsing import cells, expect, listed, opened


def view_of(page):
    controls = page.locator("input, select").evaluate_all("all => all.map(one => [one.value, one.checked])")
    return listed(page), opened(page), controls, cells(page, "labels"), page.locator(".box .chosen").count()


def choose_a_confusion(page):
    page.locator("#mistakes tbody button").first.click()


def open_two_documents(page):
    for index in 2, 10:
        page.locator("summary").nth(index).click()


def set_filters(page):
    page.fill("#search", "the")
    page.select_option("#error", label="any error")
    page.select_option("#system", label="system.clf")
    page.select_option("#order", label="lowest F first")
    page.check("#accepted")


def sort_a_table(page):
    page.select_option("[name=labels]", "roles")
    page.locator("#labels").get_by_role("button", name="Label").click()


@pytest.mark.parametrize("act", [choose_a_confusion, open_two_documents, set_filters, sort_a_table])
def test_a_view_survives_a_reload_a_copy_and_leaving(page, act):
    at_first = view_of(page)
    act(page)
    page.get_by_role("link", name="Scores").click()
    view, address = view_of(page), page.url
    assert view != at_first
    page.reload()
    assert view_of(page) == view
    page.goto("about:blank")
    page.go_back()
    assert view_of(page) == view
    page.goto("about:blank")
    page.goto(address)
    assert view_of(page) == view


def test_back_undoes_one_step_and_typing_is_one(page):
    views = [view_of(page)]
    for act in choose_a_confusion, lambda page: page.locator("#search").press_sequentially("zebra"):
        act(page)
        views.append(view_of(page))
    for view in reversed(views[:-1]):
        page.go_back()
        assert view_of(page) == view
    page.go_forward()
    assert view_of(page) == views[1]


def test_a_link_leads_to_a_document_far_down_the_list(open_report):
    page = open_report(["cat.n.01"] * 200, ["dog.n.01"] * 200)
    address = page.url
    page.goto("about:blank")
    for number in 150, 30:  # in a new tab, and then in the open one
        page.goto(f"{address}#documents?open={number}")
        assert opened(page) == [number]
        expect(page.locator("[open] article")).to_be_in_viewport()


def test_an_address_that_makes_no_sense_shows_the_page(page):
    page.goto(f"{page.url}#nowhere?system=9&order=constructor&open=x-99&labels=%&labels-sort=x&ahead=-1")
    page.reload()
    assert listed(page) == list(range(1, 13))


def test_a_document_stays_open_when_the_system_changes(page):
    page.locator("summary").nth(2).click()
    assert page.locator("article").count() == 2
    page.select_option("#system", label="gold.clf")
    assert opened(page) == [3]
    expect(page.locator("article")).to_contain_text("gold.clf")


def test_the_reader_returns_to_the_same_place(open_report):
    page = open_report(["cat.n.01"] * 200, ["dog.n.01"] * 200)
    confusion = page.locator("#mistakes tbody button").first
    confusion.click()
    page.click("#more")
    row = page.locator("summary").nth(70)
    row.scroll_into_view_if_needed()
    page.reload()
    expect(row).to_be_in_viewport()
    expect(confusion).not_to_be_in_viewport()
    page.go_back()
    expect(confusion).to_be_in_viewport()
