"""The largest input that drskit reads. A document past a limit is rejected; the others are not affected."""

from drskit.core.errors import RejectedError, rejection

MAX_CHARACTERS = 10_000_000
"""In one document, and so in one line."""

MAX_ITEMS = 50_000
"""Clauses, or SBN concepts, roles and connectors, in one document: about 3,000 sentences."""

MAX_GRAPH_SIZE = 200_000
"""Nodes plus edges of one graph: room for any encoding of a real document of MAX_ITEMS clauses."""

MAX_NESTING = 100
"""Levels of nested boxes between the introduction of a referent and its use."""

MAX_NESTING_STEPS = 500_000
"""Links followed to settle the order of nested boxes. A real document needs a few for each clause."""

MAX_REPEATS = 100
"""Boxes that introduce one referent, and concepts of one referent in one box."""

MAX_FORMULA_SIZE = 5_000
"""Parts of a formula that goes to the prover: about 300 sentences."""

MAX_FORMULA_DEPTH = 200
"""Levels of a formula that goes to the prover, which recurses. A box takes about three."""


def too_large(what: str, limit: int, item: int | None = None) -> RejectedError:
    """The error that rejects a document with more than `limit` of something."""
    return rejection("too-large", f"more than {limit:,} {what}, which is past drskit's limit", item)
