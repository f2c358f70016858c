"""Fills the templates in ``page/``, and puts the style sheet and the scripts inside the page."""

from base64 import b64encode
from collections.abc import Iterable, Iterator
from hashlib import sha256
from importlib import resources

from drskit.analysis.comparison import Comparison
from drskit.core.tables import percent
from drskit.reporting.figures import Figures

# They become one module, so each may use those before it.
_SCRIPTS = ("elements.js", "view.js", "tables.js", "boxes.js", "search.js", "comparison.js", "documents.js")
_STYLES = ("report.css", "documents.css", "print.css")


def render(
    comparison: Comparison, figures: Figures, tags: list[str], documents: Iterable[str]
) -> Iterator[str]:
    """The page, piece by piece. `tags` and `documents` come from a `DocumentWriter`."""
    from jinja2 import Environment, FunctionLoader, StrictUndefined

    environment = Environment(
        loader=FunctionLoader(_asset),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals.update(comparison=comparison, figures=figures, percent=percent)
    style, script = "".join(map(_asset, _STYLES)), "".join(map(_asset, _SCRIPTS))
    return environment.get_template("report.html").generate(
        tags=tags,
        documents=documents,
        style=style,
        script=script,
        policy=f"default-src 'none'; style-src '{_digest(style)}'; script-src '{_digest(script)}'; "
        "img-src data:; base-uri 'none'; form-action 'none'",
    )


def _asset(name: str) -> str:
    return (resources.files("drskit.reporting") / "page" / name).read_text(encoding="utf-8")


def _digest(text: str) -> str:
    """The hash by which the page's security policy allows this style or script, and no other."""
    return "sha256-" + b64encode(sha256(text.encode()).digest()).decode()
