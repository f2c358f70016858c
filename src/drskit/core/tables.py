"""A table of results, for a terminal, Markdown, LaTeX or HTML."""

from msgspec import Struct

from drskit.core import markup
from drskit.core.errors import require_choice

_FOOTERS = {
    "text": "Signature: {}",
    "markdown": "Signature: `{}`",
    "latex": "% Signature: {}",
    "html": "<p><small>Signature: <code>{}</code></small></p>",
}
STYLES = tuple(_FOOTERS)


def percent(low: float, high: float | None = None) -> str:
    """A score, or the interval that holds it where the search has not proven it."""
    return f"{100 * low:.2f}" if high is None or high == low else f"[{100 * low:.2f}, {100 * high:.2f}]"


class Table(Struct, frozen=True):
    """Rows of cells. The first `labels` columns are text, set flush left, and the rest are figures."""

    header: list[str]
    rows: list[list[str]]
    labels: int = 1
    title: str = ""

    def render(self, style: str = "text") -> str:
        """The table as ``text``, ``markdown``, ``latex`` or ``html``."""
        require_choice("style", style, STYLES)
        if style == "html":
            return self._html()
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


def render_all(tables: list[Table], style: str, signature: str) -> str:
    """Tables one below the other, and the signature of their scores."""
    require_choice("style", style, STYLES)
    return "\n\n".join([*(table.render(style) for table in tables), _FOOTERS[style].format(signature)])
