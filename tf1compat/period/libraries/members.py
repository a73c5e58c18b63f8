"""Gives a library's class a member that only old code sees. Its instances come from the library, so no view can."""

import ctypes
import functools
import sys
from collections.abc import Callable
from typing import Any

from tf1compat.period.callers import is_old_caller

_ABSENT = object()
_IMMUTABLE = 1 << 8  # Py_TPFLAGS_IMMUTABLETYPE
_WORDS_BEFORE_FLAGS = 21  # In a PyTypeObject.
_MAPPING_MIXINS = ("collections.abc", "_collections_abc", "h5py._hl.base")


class _ByCaller:
    def __init__(self, name: str, load: Callable[[], Any], stock: Any) -> None:
        self._name = name
        self._old = functools.cache(load)
        self.stock = stock

    def __get__(self, instance: Any, owner: type) -> Any:
        member = (
            self._old() if is_old_caller(sys._getframe().f_back, ("tf1compat.period", *_MAPPING_MIXINS)) else self.stock
        )
        if member is _ABSENT:
            raise AttributeError(f"{owner.__name__!r} object has no attribute {self._name!r}")
        return member.__get__(instance, owner)


def stock(owner: type, name: str) -> Any:
    """The library's own member, for an old one that builds on it."""
    member = next((vars(base)[name] for base in owner.__mro__ if name in vars(base)), _ABSENT)
    return member.stock if isinstance(member, _ByCaller) else member


def add_member(owner: type, name: str, load: Callable[[], Any]) -> None:
    member = _ByCaller(name, load, stock(owner, name))
    if not owner.__flags__ & _IMMUTABLE:
        setattr(owner, name, member)
        return
    # A class written in C refuses new members by one flag. CPython keeps its slots in step once that is lifted.
    flags = ctypes.c_ulong.from_address(id(owner) + _WORDS_BEFORE_FLAGS * ctypes.sizeof(ctypes.c_void_p))
    if flags.value == owner.__flags__:
        flags.value &= ~_IMMUTABLE
        try:
            setattr(owner, name, member)
        finally:
            flags.value |= _IMMUTABLE
