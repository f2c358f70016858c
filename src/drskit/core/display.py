"""Lets a value draw itself in Jupyter."""

from importlib import import_module


class Displayable:
    __slots__ = ()

    def _repr_mimebundle_(self, **_: object) -> dict[str, str]:
        # The one call that goes up the layers. Only a notebook makes it.
        bundle: dict[str, str] = import_module("drskit.drawing.show").mime_bundle(self)
        return bundle
