"""NumPy scalars that combine by NumPy 1's rules: they widen among themselves, and never widen an array."""

import operator
from collections.abc import Callable
from typing import Any

import numpy as np

_ARITHMETIC = "add sub mul truediv floordiv mod pow".split()
_COMPARISONS = "lt le gt ge eq ne".split()
_RANK = {"b": 0, "u": 1, "i": 1, "f": 2, "c": 3}
_PLAIN = (np.float16, np.float32, np.float64, np.int8, np.int16, np.int32, np.int64, np.uint8, np.uint16)
_TODAYS = frozenset({*_PLAIN, np.uint32, np.uint64})
_LIMITS = {np.dtype(code): (np.iinfo(code).min, np.iinfo(code).max) for code in "bBhHiIlL"}
_LIMITS |= {np.dtype(np.float16): (-(2**7), 2**8 - 1), np.dtype(np.float32): (-(2**15), 2**16 - 1)}


class _EqualToBase(type):
    """Keeps `type(loss) == np.float32` true."""

    def __eq__(cls, other: object) -> bool:
        return other is cls or other is cls.__base__

    def __hash__(cls) -> int:
        return hash(cls.__base__)


def as_old_scalar(value: Any) -> Any:
    """Anything but a NumPy number comes back as it is."""
    kind = _OLD_KINDS.get(type(value))
    return value if kind is None else kind(value)


def _widened(value: Any) -> Any:
    kind = type(value)
    if kind is float:
        return np.float64(value)
    return np.int64(value) if kind is int and -(2**63) <= value < 2**63 else value


def _operator(plain: type, name: str, is_reflected: bool = False) -> Callable[..., Any]:
    function = getattr(operator, name)

    def operate(self: Any, other: Any) -> Any:
        own = plain(self.item())
        if isinstance(other, np.ndarray) and other.ndim:
            own = _beside(other, own)
        else:
            other = other.dtype.type(other.item()) if isinstance(type(other), _EqualToBase) else _widened(other)
        return as_old_scalar(function(other, own) if is_reflected else function(own, other))

    return operate


def _beside(array: np.ndarray, scalar: Any) -> Any:
    """Within the array's kind of number, only the scalar's value counts."""
    if _RANK.get(array.dtype.kind, -1) < _RANK[scalar.dtype.kind]:
        return scalar
    return _fitting(array, scalar.item())


def _fitting(array: np.ndarray, value: Any) -> Any:
    """An integer that the array's type could not hold widened it."""
    limits = _LIMITS.get(array.dtype)
    if limits is None or type(value) is not int or limits[0] <= value <= limits[1] or not -(2**63) <= value < 2**64:
        return value
    is_signed = array.dtype.kind == "i" and value < 2**63
    return np.min_scalar_type(-value - 1 if is_signed and value > 0 else value).type(value)


def promoted(left: Any, right: Any) -> tuple[Any, Any]:
    """The operands of any arithmetic, in the types that give NumPy 1's result."""
    if type(left) is type(right) is np.ndarray and bool(left.ndim) != bool(right.ndim):
        left, right = (left, right[()]) if left.ndim else (left[()], right)  # With no dimension, it was a scalar.
    if type(left) in _TODAYS:
        return (_beside(right, left), right) if _is_array(right) else (left, _widened(right))
    if type(right) in _TODAYS:
        return (left, _beside(left, right)) if _is_array(left) else (_widened(left), right)
    if type(right) is int and _is_array(left):
        return left, _fitting(left, right)
    return (_fitting(right, left), right) if type(left) is int and _is_array(right) else (left, right)


def _is_array(value: Any) -> bool:
    return isinstance(value, np.ndarray) and value.ndim > 0


def _apply_ufunc(self: Any, ufunc: np.ufunc, method: str, *inputs: Any, **keywords: Any) -> Any:
    array = next((item for item in inputs if isinstance(item, np.ndarray) and item.ndim), None)
    operands = []
    for item in inputs:
        if isinstance(type(item), _EqualToBase):
            item = item.dtype.type(item.item())
            operands.append(item if array is None else _beside(array, item))
        else:
            operands.append(_widened(item) if array is None else item)
    return as_old_scalar(getattr(ufunc, method)(*operands, **keywords))


def _old_kind(plain: type) -> type:
    members: dict[str, Any] = {f"__{name}__": _operator(plain, name) for name in (*_ARITHMETIC, *_COMPARISONS)}
    members |= {f"__r{name}__": _operator(plain, name, is_reflected=True) for name in _ARITHMETIC}
    members.update(
        __slots__=(),
        __module__="numpy",
        __hash__=plain.__hash__,
        __repr__=plain.__str__,
        __array_ufunc__=_apply_ufunc,
        __neg__=lambda self: np.negative(self),
        __abs__=lambda self: np.absolute(self),
    )
    return _EqualToBase(plain.__name__, (plain,), members)


_OLD_KINDS: dict[type, type] = {plain: _old_kind(plain) for plain in _PLAIN}
