"""Reading a signature file, by which Counter and DRS2Graph are told their operators."""

import re

import msgspec

from drskit.core.errors import FileError, excerpt
from drskit.corpus.files import PathLike, read_lines
from drskit.drs.operators import OwnVocabulary

_NESTING_CLASSES = ("DRS", "PPS")
"""In a signature file, the classes of operators that put one box inside another."""


def read_signature(path: PathLike | None) -> OwnVocabulary | None:
    """Read a YAML signature file of Counter or DRS2Graph: argument types, then a class, then operators."""
    if path is None:
        return None
    try:
        table = msgspec.yaml.decode("\n".join(read_lines(path)), type=dict[str, dict[str, list[str] | None]])
    except msgspec.DecodeError as error:
        raise FileError(f"{path} is no signature file: {excerpt(str(error), 200)}") from None
    declarations = []
    for types, classes in table.items():
        if not types.startswith("b"):
            continue  # Units of measure constrain nothing.
        if not re.fullmatch("b(x|b|bb|xb|[xtc]{2})", types):
            raise FileError(f"{path}: no clause has the argument types {excerpt(types)}")
        for name, operators in classes.items():
            declarations.append((" ".join(operators or ()), types[1:], name in _NESTING_CLASSES))
    return OwnVocabulary(tuple(declarations))
