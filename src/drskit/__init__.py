"""Read, check, convert, score and draw Discourse Representation Structures.

The public names are listed in ``__init__.pyi``. Each is imported on first use, to keep start-up short.
"""

from functools import cache
from importlib import import_module

from drskit.core.version import VERSION

__version__ = VERSION


@cache
def _modules() -> dict[str, str]:
    """The module of each public name, as ``__init__.pyi`` imports it."""
    import re
    from pathlib import Path

    stub = Path(__file__).with_name("__init__.pyi").read_text(encoding="utf-8")
    return {name: module for module, name in re.findall(r"^from (\S+) import (\w+)", stub, re.MULTILINE)}


def __getattr__(name: str) -> object:
    if name == "__all__":
        return __dir__()
    if name not in _modules():
        raise AttributeError(f"module 'drskit' has no attribute {name!r}")
    globals()[name] = getattr(import_module(_modules()[name]), name)
    return globals()[name]


def __dir__() -> list[str]:
    return sorted(_modules())
