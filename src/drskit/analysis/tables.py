"""A table of results, for a terminal, Markdown or LaTeX."""

from msgspec import Struct

from drskit import markup
from drskit.errors import require_choice

STYLES = ("text", "markdown", "latex")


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

    def _padded(self, rows: list[list[str]]) -> list[list[str]]:
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        return [
            [(str.ljust if at < self.labels else str.rjust)(cell, widths[at]) for at, cell in enumerate(row)]
            for row in rows
        ]


def render_all(tables: list[Table], style: str, signature: str) -> str:
    """Tables one below the other, and the signature of their scores."""
    require_choice("style", style, STYLES)
    footer = {"text": "Signature: {}", "markdown": "Signature: `{}`", "latex": "% Signature: {}"}[style]
    return "\n\n".join([*(table.render(style) for table in tables), footer.format(signature)])
