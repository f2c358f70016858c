"""What the browser tests look at."""

import pytest

expect = pytest.importorskip("playwright.sync_api").expect


def listed(page):
    return [int(number) for number in page.locator("summary .number").all_text_contents()]


def opened(page):
    return [int(number) for number in page.locator("[open] .number").all_text_contents()]


def cells(page, table):
    """The text of each row of a table, as a list of its cells."""
    rows = (
        "rows => rows.map(row => [...row.cells].map(cell => cell.textContent.trim().replace(/\\s+/g, ' ')))"
    )
    return page.locator(f"#{table} tr").evaluate_all(rows)
