"""NumPy functions that are gone, or that gave other results before NumPy 2."""

import contextlib
import functools
import os
import pickle
import warnings
from collections.abc import Callable
from typing import Any

import numpy as np

from tf1compat.period.libraries import ragged
from tf1compat.period.libraries.adapting import renaming
from tf1compat.period.libraries.versions import had_before
from tf1compat.period.rewriting.arrays import only_element

NINF, PZERO, NZERO = -np.inf, 0.0, -0.0
sctypes = {
    "int": [np.int8, np.int16, np.int32, np.int64],
    "uint": [np.uint8, np.uint16, np.uint32, np.uint64],
    "float": [np.float16, np.float32, np.float64, np.longdouble],
    "complex": [np.complex64, np.complex128, np.clongdouble],
    "others": [bool, object, bytes, str, np.void],
}
cast = {
    key: functools.partial(lambda dtype, value: np.asarray(value).astype(dtype), np.dtype(kind))
    for kind in set(np.sctypeDict.values())
    for key in (kind, np.dtype(kind), np.dtype(kind).name, np.dtype(kind).char)
}
cast.update({kind: cast[np.dtype(kind)] for kind in (int, float, bool, complex)})  # type: ignore[misc]
# `from numpy import *` left these builtins alone.
_NEW_IN_STAR = {"abs", "bool", "long", "max", "min", "pow", "round"}
_OLD_IN_STAR = """Inf Infinity NAN NINF NaN PINF alen alltrue asfarray asscalar complex_ cumproduct float_ in1d
infty mat msort product rank round_ sometrue string_ trapz unicode_""".split()
star_names = [*(name for name in np.__all__ if name not in _NEW_IN_STAR), *_OLD_IN_STAR]


def _starts_with_number(value: Any) -> bool:
    while isinstance(value, list | tuple) and value:
        value = value[0]
    return isinstance(value, float | int | np.number)


def _only_elements(value: Any) -> Any:
    """Among numbers, an array of one element was another."""
    return list(map(_only_elements, value)) if isinstance(value, list | tuple) else only_element(value)


def _construct(function: Callable[..., Any], value: Any, dtype: Any, *arguments: Any, **keywords: Any) -> Any:
    try:
        return function(value, dtype, *arguments, **keywords)
    except ValueError as error:
        if not ragged.is_about_ragged(error):
            raise
        if dtype is not None or _starts_with_number(value):
            with contextlib.suppress(ValueError):
                return function(_only_elements(value), dtype, *arguments, **keywords)
        if dtype is not None:
            raise
    except OverflowError:
        if dtype is None or np.dtype(dtype).kind not in "iu":
            raise
        return function(np.array(value, np.int64).astype(dtype), dtype, *arguments, **keywords)
    return function(value, object, *arguments, **keywords)


def array(object: Any, dtype: Any = None, copy: Any = True, order: Any = "K", **keywords: Any) -> Any:
    return _construct(np.array, object, dtype, copy=True if copy else None, order=order, **keywords)


def asarray(a: Any, dtype: Any = None, order: Any = None, **keywords: Any) -> Any:
    return _construct(np.asarray, a, dtype, order, **keywords)


def asanyarray(a: Any, dtype: Any = None, order: Any = None, **keywords: Any) -> Any:
    return _construct(np.asanyarray, a, dtype, order, **keywords)


def full(shape: Any, fill_value: Any, dtype: Any = None, order: Any = "C") -> Any:
    fill_value = np.array(fill_value) if type(fill_value) is int else fill_value  # One out of range wrapped around.
    return np.full(shape, fill_value, float if dtype is None and had_before("numpy", 1, 12) else dtype, order)


def load(
    file: Any,
    mmap_mode: Any = None,
    allow_pickle: bool = True,
    fix_imports: bool = True,
    encoding: Any = "ASCII",
    **keywords: Any,
) -> Any:
    return np.load(file, mmap_mode, allow_pickle, fix_imports, encoding, **keywords)


def save(file: Any, arr: Any, allow_pickle: bool = True, fix_imports: bool = True) -> None:
    """`fix_imports` only chose module names for Python 2, which cannot read today's pickled arrays either way."""
    np.save(file, asanyarray(arr), allow_pickle)


def fromstring(string: Any, dtype: Any = float, count: int = -1, sep: str = "") -> Any:
    if sep:
        return np.fromstring(string, dtype, count, sep=sep)
    data = string.encode("utf-8", "surrogateescape") if isinstance(string, str) else string
    return np.frombuffer(data, dtype, count).copy()


def linspace(start: Any, stop: Any, num: Any = 50, *arguments: Any, **keywords: Any) -> Any:
    if had_before("numpy", 1, 16):  # An end that was an array of one element added no axis.
        start, stop = (np.ravel(end)[0] if np.shape(end) == (1,) else end for end in (start, stop))
    return np.linspace(start, stop, int(num), *arguments, **keywords)


def logspace(start: Any, stop: Any, num: Any = 50, *arguments: Any, **keywords: Any) -> Any:
    return np.logspace(start, stop, int(num), *arguments, **keywords)


def expand_dims(a: Any, axis: Any) -> Any:
    """An axis beyond either end meant that end."""
    a = np.asanyarray(ragged.as_objects(a))
    return np.expand_dims(a, axis if isinstance(axis, tuple | list) else max(min(axis, a.ndim), -a.ndim - 1))


def nonzero(a: Any) -> Any:
    is_own = hasattr(a, "nonzero") and not isinstance(a, np.ndarray | np.generic)  # Such as a sparse matrix's.
    return a.nonzero() if is_own else np.nonzero(np.atleast_1d(a))


def solve(a: Any, b: Any) -> Any:
    """Beside a stack of matrices, `b` with one axis less was a stack of vectors."""
    if np.ndim(b) == np.ndim(a) - 1 > 1:
        return np.linalg.solve(a, np.expand_dims(b, -1))[..., 0]
    return np.linalg.solve(a, b)


def loadtxt(
    fname: Any, dtype: Any = float, comments: Any = "#", delimiter: Any = None, *more: Any, **named: Any
) -> Any:
    """Converters were given bytes, and a delimiter could be any text."""
    if isinstance(delimiter, str) and (len(delimiter) > 1 or delimiter == "\n"):
        is_path = isinstance(fname, str | os.PathLike)
        with open(fname, encoding=named.get("encoding")) if is_path else contextlib.nullcontext(fname) as file:
            lines = [line.decode("latin-1") if isinstance(line, bytes) else line for line in file]
        fname, delimiter = [line.rstrip("\r\n").replace(delimiter, "\0") for line in lines], "\0"
    return np.loadtxt(fname, dtype, comments, delimiter, *more, **{"encoding": "bytes", **named})


def genfromtxt(*arguments: Any, **keywords: Any) -> Any:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", np.exceptions.VisibleDeprecationWarning)
        return np.genfromtxt(*arguments, **{"encoding": "bytes", **keywords})


unravel_index = renaming(np.unravel_index, dims="shape")


def meshgrid(*vectors: Any, **keywords: Any) -> list[Any]:
    return list(np.meshgrid(*vectors, **keywords))


def unique(ar: Any, return_index: bool = False, return_inverse: bool = False, *more: Any, **keywords: Any) -> Any:
    found = np.unique(ragged.as_objects(ar), return_index, return_inverse, *more, **keywords)  # type: ignore[call-overload]
    return tuple(part.ravel() if index else part for index, part in enumerate(found)) if return_inverse else found


def delete(arr: Any, obj: Any, axis: int | None = None) -> Any:
    """In a list of places, those beyond the end were ignored. So were negative ones, and booleans were 0 and 1."""
    arr, is_early = asanyarray(arr), had_before("numpy", 1, 19)
    if not isinstance(obj, slice) and np.asarray(obj).dtype.kind in "fiu" + "b" * is_early:
        obj = np.asarray(obj).astype(np.intp)
        obj = obj[obj < (arr.size if axis is None else arr.shape[axis])] if obj.ndim else obj
        obj = obj[obj >= 0] if obj.ndim and is_early else obj
    return np.delete(arr, obj, axis)


def issubdtype(arg1: Any, arg2: Any) -> bool:
    """A type that was not NumPy's own stood for its whole family."""
    if not (isinstance(arg2, type) and issubclass(arg2, np.generic)):
        families = {"f": np.floating, "i": np.signedinteger, "u": np.unsignedinteger, "c": np.complexfloating}
        arg2 = families.get(np.dtype(arg2).kind, arg2)
    return np.issubdtype(arg1, arg2)


def asscalar(a: Any) -> Any:
    return a.item()


def asfarray(a: Any, dtype: Any = np.float64) -> Any:
    return np.asarray(a, dtype if np.dtype(dtype).kind in "fc" else np.float64)


def alen(a: Any) -> int:
    return len(a) if hasattr(a, "__len__") and np.ndim(ragged.as_objects(a)) else 1


def msort(a: Any) -> Any:
    return np.sort(a, axis=0)


def in1d(ar1: Any, ar2: Any, assume_unique: bool = False, invert: bool = False) -> Any:
    return np.isin(ar1, ar2, assume_unique, invert).ravel()


def find_common_type(array_types: Any, scalar_types: Any) -> Any:
    if not array_types:
        return np.result_type(*scalar_types) if scalar_types else None
    arrays = np.result_type(*array_types)
    scalars = np.result_type(*scalar_types) if scalar_types else arrays
    return np.result_type(arrays, scalars) if "buifc".find(scalars.kind) > "buifc".find(arrays.kind) else arrays


def set_printoptions(*arguments: Any, **keywords: Any) -> None:
    """Old code switched summaries off with `threshold=np.nan` or `"nan"`."""
    if str(keywords.get("threshold")) == "nan":
        keywords["threshold"] = np.inf
    np.set_printoptions(*arguments, **keywords)


def classic_divide(x1: Any, x2: Any, *arguments: Any, **keywords: Any) -> Any:
    """On Python 2, `divide` was the `/` of that dialect."""
    is_integral = np.asarray(x1).dtype.kind in "biu" and np.asarray(x2).dtype.kind in "biu"
    return (np.floor_divide if is_integral else np.true_divide)(x1, x2, *arguments, **keywords)


loads = pickle.loads
reshape = renaming(ragged.accepting_ragged(np.reshape), newshape="shape")
percentile = renaming(np.percentile, interpolation="method")
quantile = renaming(np.quantile, interpolation="method")
nanpercentile = renaming(np.nanpercentile, interpolation="method")
histogram = renaming(np.histogram, normed="density")
histogram2d = renaming(np.histogram2d, normed="density")


# Members of arrays and scalars.


def tostring(self: Any, order: Any = "C") -> bytes:
    return self.tobytes(order)


def itemset(self: Any, *arguments: Any) -> None:
    *index, value = arguments
    if len(index) == 1 and isinstance(index[0], tuple):
        index = list(index[0])
    if len(index) > 1:
        self[tuple(index)] = value
    else:
        self.flat[index[0] if index else 0] = value


def newbyteorder(self: Any, new_order: Any = "S") -> Any:
    return self.view(self.dtype.newbyteorder(new_order))
