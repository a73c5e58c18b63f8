"""NumPy functions whose results had other types before NumPy 2."""

import functools
from typing import Any

import numpy as np

from tf1compat.backend.old_scalars import as_old_scalar, promoted


class _ScalarMaker:
    """A function that old code calls for a scale factor, as in `weights / np.sqrt(fan_in)`."""

    def __init__(self, name: str) -> None:
        self.__wrapped__ = getattr(np, name)
        self.__doc__ = self.__wrapped__.__doc__

    def __call__(self, *arguments: Any, **keywords: Any) -> Any:
        return as_old_scalar(self.__wrapped__(*arguments, **keywords))

    def __getattr__(self, name: str) -> Any:
        return getattr(self.__wrapped__, name)

    def __reduce__(self) -> Any:
        return type(self), (self.__name__,)

    def __repr__(self) -> str:
        return repr(self.__wrapped__)


class _Rounder(_ScalarMaker):
    """Rounding an integer gave a float."""

    def __call__(self, *arguments: Any, **keywords: Any) -> Any:
        result = self.__wrapped__(*arguments, **keywords)
        if isinstance(result, (np.ndarray, np.generic)) and result.dtype.kind in "biu":
            result = result.astype(np.result_type(result.dtype, np.float16))
        return as_old_scalar(result)


class _Arithmetic(_ScalarMaker):
    """A scalar did not widen an array, just as with an operator."""

    def __call__(self, x1: Any, x2: Any, *arguments: Any, **keywords: Any) -> Any:
        return super().__call__(*promoted(x1, x2), *arguments, **keywords)


sqrt, exp, log, log2, log10, prod = map(_ScalarMaker, "sqrt exp log log2 log10 prod".split())
ceil, floor, trunc = map(_Rounder, ("ceil", "floor", "trunc"))
add, subtract, multiply, power, maximum, minimum = map(
    _Arithmetic, "add subtract multiply power maximum minimum".split()
)


def clip(a: Any, a_min: Any, a_max: Any, *arguments: Any, **keywords: Any) -> Any:
    if isinstance(a, np.ndarray) and a.ndim and a.dtype.kind == "f":
        a_min, a_max = promoted(a, a_min)[1], promoted(a, a_max)[1]
    return np.clip(a, a_min, a_max, *arguments, **keywords)


def where(condition: Any, *choices: Any) -> Any:
    if len(choices) == 2:
        choices = promoted(*choices)
    return np.where(condition, *choices) if choices else np.nonzero(np.atleast_1d(condition))


def _in_double_precision(name: str) -> Any:
    @functools.wraps(getattr(np.fft, name))
    def transform(a: Any, *arguments: Any, **keywords: Any) -> Any:
        a = np.asarray(a)
        return getattr(np.fft, name)(a.astype(np.result_type(a, np.float64), copy=False), *arguments, **keywords)

    transform.__module__ = __name__
    return transform


globals().update(
    {
        name: _in_double_precision(name)
        for kind in ("fft", "ifft", "rfft", "irfft")
        for name in (kind, f"{kind}2", f"{kind}n")
    }
)
