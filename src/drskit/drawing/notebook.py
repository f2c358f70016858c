"""What Jupyter shows for a DRS, an SBN, a graph or a document."""

from drskit.core.errors import DrskitError, excerpt
from drskit.drawing.show import show
from drskit.formats.document import Content, Document
from drskit.graphs.graph import Graph

_MAX_LINES = 200


def mime_bundle(value: Content | Document) -> dict[str, str]:
    """Boxes, or the graph of a graph. What cannot be drawn is shown as text, with the reason."""
    content = value.content if isinstance(value, Document) else value
    try:
        return show(
            value, view="graph" if isinstance(content, Graph) else None, sentence=True
        )._repr_mimebundle_()
    except DrskitError as error:
        lines = [*str(error).split("\n")[:_MAX_LINES], "", *str(content or "").split("\n")[:_MAX_LINES]]
        return {"text/plain": "\n".join(excerpt(line, 2000) for line in lines)}
