"""NumPy's helpers for those who wrote libraries on it: about scalar types, for both Pythons, and for tests."""

import unittest
from typing import Any

import numpy as np

integer_types = (int,)
_WIDEST = {"i": np.int64, "u": np.uint64, "f": np.longdouble, "c": np.clongdouble}


def obj2sctype(rep: Any, default: Any = None) -> Any:
    if isinstance(rep, type) and issubclass(rep, np.generic):
        return rep
    try:
        return (rep.dtype if isinstance(rep, np.ndarray) else np.dtype(rep)).type
    except (TypeError, ValueError):
        return default


def maximum_sctype(t: Any) -> Any:
    kind = obj2sctype(t)
    return t if kind is None else _WIDEST.get(np.dtype(kind).kind, kind)


def issubsctype(arg1: Any, arg2: Any) -> bool:
    return issubclass(obj2sctype(arg1), obj2sctype(arg2))


def asbytes(s: Any) -> bytes:
    return s if isinstance(s, bytes) else str(s).encode("latin-1")


def asstr(s: Any) -> str:
    return s.decode("latin-1") if isinstance(s, bytes) else str(s)


def inner1d(a: Any, b: Any) -> Any:
    return np.einsum("...i,...i->...", a, b)


def skipif(skip_condition: Any, msg: str | None = None) -> Any:
    return unittest.skipIf(skip_condition() if callable(skip_condition) else skip_condition, msg or "")


def slow(t: Any) -> Any:
    t.slow = True
    return t
