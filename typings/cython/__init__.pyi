"""The part of Cython's pure-Python mode that drskit uses, as a type checker should see it."""

import builtins
from collections.abc import Callable
from typing import Any, Generic, Self, TypeAlias, TypeVar
from typing import final as final

_T = TypeVar("_T")

bint: TypeAlias = bool
int: TypeAlias = builtins.int
uchar: TypeAlias = builtins.int
ushort: TypeAlias = builtins.int
uint: TypeAlias = builtins.int
longlong: TypeAlias = builtins.int
ulonglong: TypeAlias = builtins.int
size_t: TypeAlias = builtins.int
Py_ssize_t: TypeAlias = builtins.int
Py_UCS4: TypeAlias = str
double: TypeAlias = float
void: TypeAlias = None

class pointer(Generic[_T]):  # noqa: N801
    def __getitem__(self, index: builtins.int) -> _T: ...
    def __setitem__(self, index: builtins.int, value: _T) -> None: ...
    def __add__(self, offset: builtins.int) -> Self: ...

p_int: TypeAlias = pointer[builtins.int]
p_uchar: TypeAlias = pointer[builtins.int]
p_ushort: TypeAlias = pointer[builtins.int]
p_longlong: TypeAlias = pointer[builtins.int]
p_ulonglong: TypeAlias = pointer[builtins.int]
p_void: TypeAlias = pointer[Any]
pp_void: TypeAlias = pointer[p_void]

NULL: pointer[Any]
compiled: bool

class _NoGil:
    def __call__(self, function: _T) -> _T: ...
    def __enter__(self) -> None: ...
    def __exit__(self, *exception: object) -> None: ...

nogil: _NoGil

def cfunc(function: _T) -> _T: ...
def ccall(function: _T) -> _T: ...
def cclass(cls: _T) -> _T: ...
def inline(function: _T) -> _T: ...
def exceptval(value: object = ..., *, check: bool = ...) -> Callable[[_T], _T]: ...
def cast(kind: type[_T], value: object) -> _T: ...
def declare(kind: type[_T], value: object = ..., *, visibility: str = ...) -> _T: ...
def sizeof(kind: object) -> builtins.int: ...
def address(value: object) -> pointer[Any]: ...
