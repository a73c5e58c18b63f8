"""What rewritten code calls to get NumPy 1's rules. None of it imports NumPy, which the program must do first."""

import operator
import sys
from collections.abc import Iterable
from typing import Any

__all__ = ["PLAIN", "Storing", "concrete", "differs_from_empty", "formatted", "is_array", "only_element", "promoted"]
__all__ += ["indexed_by_list", "summing", "truth"]
_acts_for_caller_ = True
PLAIN = frozenset({int, float, bool, str, list, tuple})
_CONCRETE = dict.fromkeys(("integer", "signedinteger"), "int64") | {"unsignedinteger": "uint64"}
_CONCRETE |= dict.fromkeys(("floating", "inexact", "number"), "float64") | {"complexfloating": "complex128"}
_OLD_TYPE_NAMES = {f"{kind}{bits}": f"{kind}{bits}".lower() for kind in ("Int", "UInt") for bits in (8, 16, 32, 64)}
_OLD_TYPE_NAMES |= {f"Float{bits}": f"float{bits}" for bits in (16, 32, 64)}
_OLD_TYPE_NAMES |= {"Bool": "bool", "bool8": "bool", "float_": "float64", "string_": "bytes", "unicode_": "str"}
_MOST_AXES = 32
_rules: Any = None


def is_array(value: Any) -> bool:
    return type(value) not in PLAIN and isinstance(value, getattr(sys.modules.get("numpy"), "ndarray", ()))


def promoted(left: Any, right: Any) -> tuple[Any, Any]:
    """The operands, in the types that give NumPy 1's result."""
    global _rules
    if type(left) in PLAIN and type(right) in PLAIN:
        return left, right
    if _rules is None:
        if not hasattr(sys.modules.get("numpy"), "ndarray"):
            return left, right
        from tf1compat.backend.old_scalars import promoted as _rules
    return _rules(left, right)


def only_element(value: Any) -> Any:
    """An array or a table's column of one element passed for a number."""
    if type(value) in PLAIN:
        return value
    if type(value).__name__ == "Series" and getattr(value, "shape", None) == (1,):
        return value.iloc[0]
    return value.flat[0] if is_array(value) and value.size == 1 and value.ndim else value


def formatted(template: str, values: Any) -> str:
    try:
        return template % values
    except TypeError:
        if isinstance(values, dict):
            return template % {name: only_element(value) for name, value in values.items()}
        return template % (tuple(map(only_element, values)) if isinstance(values, tuple) else only_element(values))


def truth(value: Any) -> Any:
    """An empty array was false."""
    return value if type(value) in PLAIN or not is_array(value) or value.size else False


def differs_from_empty(value: Any, is_equality: bool) -> Any:
    """`array != []` was simply true where the shapes did not fit."""
    if is_array(value) and value.shape[-1:] not in ((), (0,), (1,)):
        return not is_equality
    return value == [] if is_equality else value != []


def _sum(values: Iterable[Any], start: Any = 0) -> Any:
    rest = iter(values)
    for first in rest:
        return sum(rest, operator.add(*promoted(start, first)))
    return start


def summing(function: Any) -> Any:
    """The name `sum` may be NumPy's."""
    return _sum if function is sum else function


def concrete(dtype: Any) -> Any:
    """An abstract type stood for its widest ordinary member, and the types had further names."""
    if type(dtype) is str:
        return _OLD_TYPE_NAMES.get(dtype, dtype)
    is_numpys = isinstance(dtype, type) and dtype.__module__ == "numpy"
    return (
        getattr(sys.modules["numpy"], _CONCRETE[dtype.__name__]) if is_numpys and dtype.__name__ in _CONCRETE else dtype
    )


def indexed_by_list(value: Any) -> Any:
    """Stands for `array` in `array[index]`, where the index may be a list."""
    return _IndexedByList(value) if is_array(value) else value


class _IndexedByList:
    def __init__(self, array: Any) -> None:
        self._array = array

    def __getitem__(self, index: Any) -> Any:
        return self._array[_as_axes(index)]

    def __setitem__(self, index: Any, value: Any) -> None:
        try:
            self._array[_as_axes(index)] = value
        except (ValueError, OverflowError):
            Storing(self._array)[_as_axes(index)] = value


def _as_axes(index: Any) -> Any:
    """A short list that held a slice or a sequence was taken for a tuple."""
    if type(index) is not list or len(index) > _MOST_AXES:
        return index
    kinds = (slice, list, tuple, range, type(None), type(...), sys.modules["numpy"].ndarray)
    return tuple(index) if any(isinstance(item, kinds) for item in index) else index


class Storing:
    """Stands for an array in `array[index] = value`, after that has failed."""

    def __init__(self, array: Any) -> None:
        self._array = array

    def __setitem__(self, index: Any, value: Any) -> None:
        value = list(map(only_element, value)) if isinstance(value, list | tuple) else only_element(value)
        try:
            self._array[index] = value
        except OverflowError:
            self._array[index] = sys.modules["numpy"].array(value, "int64").astype(self._array.dtype)
