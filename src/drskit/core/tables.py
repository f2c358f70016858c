"""A table of results, for a terminal, Markdown, LaTeX, HTML, CSV or a data frame."""

import io
import re

from msgspec import Struct

from drskit.core import markup
from drskit.core.errors import require_choice

_FOOTERS = {
    "text": "Signature: {}",
    "markdown": "Signature: `{}`",
    "latex": "% Signature: {}",
    "csv": "# Signature: {}",
    "html": "<p><small>Signature: <code>{}</code></small></p>",
}
STYLES = tuple(_FOOTERS)


def percent(low: float, high: float | None = None) -> str:
    """A score, or the interval that holds it where the search has not proven it."""
    return f"{100 * low:.2f}" if high is None or high == low else f"[{100 * low:.2f}, {100 * high:.2f}]"


class Table(Struct, frozen=True):
    """One table of a result, as its `tables` method gives it.

    Attributes:
        header: The name of each column.
        rows: The cells, as text.
        labels: How many columns, from the left, hold text. The rest hold figures.
        title: What it shows, if that needs saying.

    Example:
        >>> Table(["label", "gold"], [["Agent", "1,200"]]).records()
        [{'label': 'Agent', 'gold': 1200}]
    """

    header: list[str]
    rows: list[list[str]]
    labels: int = 1
    title: str = ""

    def records(self) -> list[dict[str, str | int | float]]:
        """Return flat rows for ``pandas.DataFrame``. Figures are numbers, but an interval stays text."""
        return [dict(zip(self.header, row, strict=True)) for row in self._flat_rows()]

    def render(self, style: str = "text") -> str:
        """Return the table as one string.

        Args:
            style: ``text``, ``markdown``, ``latex``, ``csv`` or ``html``.

        Raises:
            SettingsError: The style is unknown.
        """
        require_choice("style", style, STYLES)
        if style == "html":
            return self._html()
        if style == "csv":
            return self._csv()
        escape = {"text": markup.printable, "markdown": markup.markdown, "latex": markup.latex}[style]
        header, *rows = self._padded([[escape(cell) for cell in row] for row in (self.header, *self.rows)])
        title = escape(self.title)
        if style == "latex":
            heading, lines = f"% {title}\n", self._latex(header, rows)
        elif style == "markdown":
            heading, lines = f"{title}\n\n", self._markdown(header, rows)
        else:
            heading, lines = f"{title}\n", ["  ".join(row).rstrip() for row in (header, *rows)]
        return (heading if title else "") + "\n".join(lines)

    def _flat_rows(self) -> list[list[str | int | float]]:
        """A first cell that is empty stands for the one above it."""
        rows: list[list[str | int | float]] = []
        for cells in self.rows:
            row: list[str | int | float] = [*cells[: self.labels], *map(_number, cells[self.labels :])]
            rows.append([row[0] or rows[-1][0], *row[1:]] if rows and self.labels else row)
        return rows

    def _csv(self) -> str:
        import csv

        text = io.StringIO()
        rows = [map(_no_formula, self.header), *(map(_no_formula, row) for row in self._flat_rows())]
        title = [[f"# {markup.printable(self.title)}"]] if self.title else []
        csv.writer(text, lineterminator="\n").writerows([*title, *rows])
        return text.getvalue().rstrip("\n")

    def _latex(self, header: list[str], rows: list[list[str]]) -> list[str]:
        columns = "l" * self.labels + "r" * (len(header) - self.labels)
        head, *body = (" & ".join(row) + r" \\" for row in (header, *rows))
        return [
            rf"\begin{{tabular}}{{{columns}}}",
            r"\hline",
            head,
            r"\hline",
            *body,
            r"\hline",
            r"\end{tabular}",
        ]

    def _markdown(self, header: list[str], rows: list[list[str]]) -> list[str]:
        rule = [
            "-" * max(len(cell) - 1, 2) + ("-" if column < self.labels else ":")
            for column, cell in enumerate(header)
        ]
        return [f"| {' | '.join(row)} |" for row in (header, rule, *rows)]

    def _html(self) -> str:
        caption = f"<caption>{markup.html(self.title)}</caption>" if self.title else ""
        head = self._html_row(self.header, "th")
        body = "".join(self._html_row(cells, "td") for cells in self.rows)
        return f"<table>{caption}<thead>{head}</thead><tbody>{body}</tbody></table>"

    def _html_row(self, cells: list[str], tag: str) -> str:
        row = ""
        for column, cell in enumerate(cells):
            side = "left" if column < self.labels else "right"
            row += f'<{tag} style="text-align:{side}">{markup.html(cell)}</{tag}>'
        return f"<tr>{row}</tr>"

    def _padded(self, rows: list[list[str]]) -> list[list[str]]:
        """The rows with the cells of each column made equally wide."""
        widths = [max(map(markup.cells, column)) for column in zip(*rows, strict=True)]

        def pad(column: int, cell: str) -> str:
            space = " " * (widths[column] - markup.cells(cell))
            return cell + space if column < self.labels else space + cell

        return [[pad(column, cell) for column, cell in enumerate(row)] for row in rows]


def _number(cell: str) -> str | int | float:
    if not re.fullmatch(r"[-+]?[0-9][0-9,]*(\.[0-9]+)?", cell):
        return cell
    return float(cell.replace(",", "")) if "." in cell else int(cell.replace(",", ""))


def _no_formula(cell: str | int | float) -> str | int | float:
    """A spreadsheet would run text that starts like a formula."""
    if not isinstance(cell, str):
        return cell
    text = markup.printable(cell)
    return (
        f"'{text}" if re.match(r"\s*[=+@]|\s*-.", text) and not re.fullmatch(r"[-0-9. to]+", text) else text
    )


def render_all(tables: list[Table], style: str, signature: str | None) -> str:
    """Tables one below the other, and the signature of their scores."""
    require_choice("style", style, STYLES)
    footer = [_FOOTERS[style].format(signature)] if signature else []
    return "\n\n".join([*(table.render(style) for table in tables), *footer])


class Tabular:
    """A result that is shown as tables, with its `signature` below them if it has one."""

    __slots__ = ()

    def tables(self) -> list[Table]:
        """Return its tables."""
        raise NotImplementedError

    def table(self, style: str = "text") -> str:
        """Return all tables as one string.

        Args:
            style: ``text``, ``markdown``, ``latex``, ``csv`` or ``html``.

        Raises:
            SettingsError: The style is unknown.
        """
        return render_all(self.tables(), style, getattr(self, "signature", None))

    def __str__(self) -> str:
        return self.table()

    def _repr_html_(self) -> str:
        return self.table("html")
