"""Remembering the results of a function that is called for nearly every token."""

from collections.abc import Callable
from typing import TypeVar

Key = TypeVar("Key")
Value = TypeVar("Value")

_MOST_RESULTS = 1 << 15


class _Results(dict[Key, Value]):
    def __init__(self, function: Callable[[Key], Value]) -> None:
        self._function = function

    def __missing__(self, key: Key) -> Value:
        if len(self) >= _MOST_RESULTS:
            self.clear()
        result = self[key] = self._function(key)
        return result


def memoised(function: Callable[[Key], Value]) -> Callable[[Key], Value]:
    """Like `functools.lru_cache` for one argument, but compiled code finds a result again sooner."""
    return _Results(function).__getitem__
