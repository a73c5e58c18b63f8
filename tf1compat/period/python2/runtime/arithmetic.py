"""Classic division, and rounding half away from zero."""

import datetime
import decimal
import math
import operator
from collections.abc import Callable
from typing import Any

from tf1compat.period.rewriting.arrays import promoted

__all__ = ["Dividends", "divide", "divide_in_place"]


def _is_integral(value: Any) -> bool:
    """As NumPy sees it. pandas always divided truly."""
    if isinstance(value, (list, tuple)):
        return len(value) > 0 and all(map(_is_integral, value))
    is_numpy = hasattr(type(value), "__array_interface__")
    return isinstance(value, int) or (is_numpy and value.dtype.kind in "biu")


def _divide(left: Any, right: Any, floor: Callable[..., Any], true: Callable[..., Any], *hooks: str) -> Any:
    for owner, other, hook in *((left, right, hook) for hook in hooks), (right, left, "__rdiv__"):
        if hasattr(type(owner), hook):
            result = getattr(owner, hook)(other)
            if result is not NotImplemented:
                return result
    is_whole = _is_integral(left) or isinstance(left, datetime.timedelta)
    return (floor if is_whole and _is_integral(right) else true)(*promoted(left, right))


def divide(left: Any, right: Any) -> Any:
    kind, other = type(left), type(right)
    if kind is int and other is int:
        return left // right
    if (kind is float or kind is int) and (other is float or other is int):
        return left / right
    return _divide(left, right, operator.floordiv, operator.truediv, "__div__")


def divide_in_place(left: Any, right: Any) -> Any:
    return _divide(left, right, operator.ifloordiv, operator.itruediv, "__idiv__", "__div__")


class _Dividend:
    def __init__(self, value: Any) -> None:
        self._value = value

    def __itruediv__(self, divisor: Any) -> Any:  # type: ignore[misc]
        return divide_in_place(self._value, divisor)


class Dividends:
    """Stands for `a` in `a[i] /= b` and `a.x /= b`, so that `a` and `i` are evaluated once."""

    def __init__(self, owner: Any) -> None:
        object.__setattr__(self, "owner", owner)

    def __getattribute__(self, name: str) -> _Dividend:
        return _Dividend(getattr(_owner(self), name))

    def __setattr__(self, name: str, value: Any) -> None:
        setattr(_owner(self), name, value)

    def __getitem__(self, key: Any) -> _Dividend:
        return _Dividend(_owner(self)[key])

    def __setitem__(self, key: Any, value: Any) -> None:
        _owner(self)[key] = value


def _owner(dividends: Dividends) -> Any:
    return object.__getattribute__(dividends, "owner")


_EXACT = decimal.Context(prec=decimal.MAX_PREC, rounding=decimal.ROUND_HALF_UP)


def round(number: Any, ndigits: int = 0) -> float:
    if isinstance(number, (str, bytes)):
        raise TypeError("a float is required")
    if not ndigits and type(number) is float and abs(number) < 2**52:
        whole = math.floor(abs(number))
        return math.copysign(whole + (abs(number) - whole >= 0.5), number)
    number = float(number.item() if getattr(number, "size", None) == 1 else number)
    if not math.isfinite(number):
        return number
    unit = decimal.Decimal(1).scaleb(-max(min(operator.index(ndigits), 400), -400))
    return float(decimal.Decimal(number).quantize(unit, context=_EXACT))
