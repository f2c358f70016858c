def PyUnicode_FindChar(text: str, character: str, start: int, end: int, direction: int) -> int: ...  # noqa: N802
def PyUnicode_Tailmatch(text: str, part: str, start: int, end: int, direction: int) -> int: ...  # noqa: N802
def PyUnicode_KIND(text: str) -> int: ...  # noqa: N802
