"""The design choices that make an encoding, and the 13 combinations that have names."""

from typing import Literal, get_args

from msgspec import Struct, structs

from drskit.core.errors import SettingsError, require_choice

ArgumentsChoice = Literal["fork", "chain", "chain-args"]
PredicateChoice = Literal["node", "edge"]
ConceptChoice = Literal["reified-node", "reified-edge", "edge", "label"]
MembershipChoice = Literal["explicit", "typed", "implicit", "typed-implicit"]
RedundantChoice = Literal["drop", "keep"]


class Encoding(Struct, frozen=True):
    """One value for each design choice; docs/encodings.md shows what each does."""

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
        return self.membership in ("implicit", "typed-implicit")

    @property
    def membership_labels(self) -> tuple[str, str, str]:
        """The labels of the edges from a box to a referent, a concept node and a predicate node."""
        return ("ref", "con", "bin") if self.membership.startswith("typed") else ("in", "in", "in")

    @property
    def argument_labels(self) -> tuple[str | None, str | None]:
        return (None, None) if self.arguments == "chain" else ("a1", "a2")

    @property
    def plain(self) -> "Encoding":
        """This encoding with redundant concepts dropped. Its graphs have the same shape."""
        return structs.replace(self, redundant="drop")

    def __str__(self) -> str:
        """The text that `find_encoding` turns back into this encoding."""
        plain = self.plain
        choices = ",".join(f"{choice}={getattr(self, choice)}" for choice in self.__struct_fields__[:-1])
        name = next((name for name, preset in ENCODINGS.items() if preset == plain), choices)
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
"""The encodings of the paper, by name."""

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
