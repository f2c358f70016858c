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
    """The first `labels` columns are text, and are set flush left; the rest are figures."""

    header: list[str]
    rows: list[list[str]]
    labels: int = 1
    title: str = ""

    def render(self, style: str = "text") -> str:
        require_choice("style", style, STYLES)
        if style == "html":
            return self._html()
        escape = {"text": markup.printable, "markdown": markup.markdown, "latex": markup.latex}[style]
        header, *rows = self._padded([[escape(cell) for cell in row] for row in (self.header, *self.rows)])
        title = escape(self.title)
        if style == "latex":
            columns = "l" * self.labels + "r" * (len(header) - self.labels)
            head, *body = (" & ".join(row) + r" \\" for row in (header, *rows))
            lines = [f"\\begin{{tabular}}{{{columns}}}", r"\hline", head, r"\hline", *body, r"\hline"]
            return "\n".join([f"% {title}"] * bool(title) + lines + [r"\end{tabular}"])
        if style == "markdown":
            rule = [
                "-" * max(len(cell) - 1, 2) + ("-" if column < self.labels else ":")
                for column, cell in enumerate(header)
            ]
            return "\n".join(
                [title, ""] * bool(title) + [f"| {' | '.join(row)} |" for row in (header, rule, *rows)]
            )
        return "\n".join([title] * bool(title) + ["  ".join(row).rstrip() for row in (header, *rows)])

    def _html(self) -> str:
        def row(cells: list[str], tag: str) -> str:
            sides = ["left"] * self.labels + ["right"] * (len(cells) - self.labels)
            shown = zip(sides, map(markup.html, cells), strict=True)
            return (
                "<tr>"
                + "".join(f'<{tag} style="text-align:{side}">{cell}</{tag}>' for side, cell in shown)
                + "</tr>"
            )

        caption = f"<caption>{markup.html(self.title)}</caption>" if self.title else ""
        body = "".join(row(cells, "td") for cells in self.rows)
        return f"<table>{caption}<thead>{row(self.header, 'th')}</thead><tbody>{body}</tbody></table>"

    def _padded(self, rows: list[list[str]]) -> list[list[str]]:
        widths = [max(map(markup.cells, column)) for column in zip(*rows, strict=True)]

        def pad(column: int, cell: str) -> str:
            space = " " * (widths[column] - markup.cells(cell))
            return cell + space if column < self.labels else space + cell

        return [[pad(column, cell) for column, cell in enumerate(row)] for row in rows]


def render_all(tables: list[Table], style: str, signature: str) -> str:
    """Tables one below the other, and the signature of their scores."""
    require_choice("style", style, STYLES)
    return "\n\n".join([*(table.render(style) for table in tables), _FOOTERS[style].format(signature)])
