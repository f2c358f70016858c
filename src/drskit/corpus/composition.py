"""Unicode can spell an accented letter as one character (NFC) or as two. Scores must not depend on it."""

from typing import Any

from msgspec import Struct, structs

from drskit.formats.document import Document


def is_composed(document: Document) -> bool:
    origin = document.origin
    # JSON may write any character as an escape, so then the text does not show it.
    text = repr(document.content) if origin is None or "\\u" in origin.passage.text else origin.passage.text
    if text.isascii():
        return True
    from unicodedata import is_normalized

    return is_normalized("NFC", text)


def composed(value: Any) -> Any:
    """A meaning, or any part of one, with all its strings in NFC."""
    if isinstance(value, str) and not value.isascii():
        from unicodedata import normalize

        return normalize("NFC", value)
    if isinstance(value, tuple):
        return tuple(map(composed, value))
    return type(value)(*map(composed, structs.astuple(value))) if isinstance(value, Struct) else value
