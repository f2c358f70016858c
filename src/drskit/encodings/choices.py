"""The design choices that make an encoding, and the 13 combinations that have names."""

from typing import Literal, get_args

from msgspec import Struct, structs

from drskit.core.errors import SettingsError, require_choice

ArgumentsChoice = Literal["fork", "chain", "chain-args"]
PredicateChoice = Literal["node", "edge"]
ConceptChoice = Literal["reified-node", "reified-edge", "edge", "label"]
MembershipChoice = Literal["explicit", "typed", "implicit", "typed-implicit"]
RedundantChoice = Literal["drop", "keep"]

MEMBERSHIP_LABELS = ("in", "ref", "con", "bin")
"""The label of an edge from a box to what is in it, and the three typed labels that may replace it."""


class Encoding(Struct, frozen=True):
    """A way to write a DRS as a graph: one value for each design choice.

    The defaults make ``mrp2020``. docs/encodings.md shows each value on an example.

    Args:
        arguments: How the node of a role is joined to its two arguments: ``fork``, ``chain`` or
            ``chain-args``.
        predicate: Whether the name of a role labels its ``node``, or the ``edge`` from its box.
        concept: Where the name of a concept goes: ``reified-node``, ``reified-edge``, ``edge``, or the
            ``label`` of its referent.
        membership: Which edges lead from a box to what is in it: ``explicit``, ``typed``, ``implicit`` or
            ``typed-implicit``.
        redundant: Whether to ``drop`` or ``keep`` a concept that another concept of its referent implies.

    Raises:
        SettingsError: A value is unknown, or implicit membership is combined with ``predicate="edge"``.

    Example:
        >>> from drskit import Encoding
        >>> print(Encoding(concept="edge", membership="explicit"))
        chain-node-edge
    """

    arguments: ArgumentsChoice = "chain"
    predicate: PredicateChoice = "node"
    concept: ConceptChoice = "label"
    membership: MembershipChoice = "implicit"
    redundant: RedundantChoice = "drop"

    def __post_init__(self) -> None:
        for choice, values in Encoding.__annotations__.items():
            require_choice(choice, getattr(self, choice), get_args(values))
        if self.implicit and self.predicate == "edge":
            raise SettingsError(
                "implicit membership drops the edge to a predicate, which predicate=edge needs for its name"
            )

    @property
    def implicit(self) -> bool:
        """Whether the edge from a box to a role is left out where the role's first argument shows the box."""
        return self.membership in ("implicit", "typed-implicit")

    @property
    def membership_labels(self) -> tuple[str, str, str]:
        """The labels of the edges from a box to a referent, a concept node and a predicate node."""
        return ("ref", "con", "bin") if self.membership.startswith("typed") else ("in", "in", "in")

    @property
    def argument_labels(self) -> tuple[str | None, str | None]:
        """The labels of the edges to the first and the second argument of a role."""
        return (None, None) if self.arguments == "chain" else ("a1", "a2")

    @property
    def plain(self) -> "Encoding":
        """This encoding with redundant concepts dropped. Its graphs have the same shape."""
        return structs.replace(self, redundant="drop")

    def __str__(self) -> str:
        """The text that `find_encoding` turns back into this encoding."""
        plain = self.plain
        name = next((name for name, named in ENCODINGS.items() if named == plain), None) or (
            f"arguments={self.arguments},predicate={self.predicate},"
            f"concept={self.concept},membership={self.membership}"
        )
        return name if self == plain else f"{name},redundant=keep"


ENCODINGS = {
    "bb-typed": Encoding("fork", "node", "reified-node", "typed"),
    "bb": Encoding("fork", "node", "reified-node", "explicit"),
    "l18": Encoding("fork", "edge", "reified-edge", "explicit"),
    "l18-star": Encoding("fork", "edge", "edge", "explicit"),
    "fork-node-edge": Encoding("fork", "node", "edge", "explicit"),
    "chain-node-edge": Encoding("chain", "node", "edge", "explicit"),
    "chain-node-edge-args": Encoding("chain-args", "node", "edge", "explicit"),
    "fork-edge-label": Encoding("fork", "edge", "label", "explicit"),
    "fork-node-label": Encoding("fork", "node", "label", "explicit"),
    "chain-node-label": Encoding("chain", "node", "label", "explicit"),
    "chain-node-label-args": Encoding("chain-args", "node", "label", "explicit"),
    "mrp2020": Encoding("chain", "node", "label", "implicit"),
    "mrp2020-args": Encoding("chain-args", "node", "label", "implicit"),
}
"""The 13 encodings of the paper, by name."""

MRP2020 = ENCODINGS["mrp2020"]


def find_encoding(wanted: str | Encoding | None) -> Encoding:
    """The encoding for a name (``bb``), choices (``concept=edge``) or both (``bb,redundant=keep``).

    Choices that are left out are those of the named encoding, or of ``mrp2020``.
    """
    if isinstance(wanted, Encoding):
        return wanted
    parts = [part.strip() for part in (wanted or "mrp2020").split(",")]
    name = "mrp2020" if "=" in parts[0] else parts.pop(0)
    require_choice("encoding", name, tuple(ENCODINGS))
    choices = structs.asdict(ENCODINGS[name])
    for part in parts:
        choice, _, value = part.partition("=")
        require_choice("design choice", choice, Encoding.__struct_fields__)
        choices[choice] = value
    return Encoding(**choices)
