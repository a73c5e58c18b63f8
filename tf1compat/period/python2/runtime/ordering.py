"""Python 2 ordered any two values: None first, then numbers, then the rest by the name of their type."""

import builtins
import functools
import numbers
import operator
from collections.abc import Callable, Iterable
from typing import Any

from tf1compat.period.python2.runtime.strings import as_text

__all__ = ["Ordered", "greater", "greater_equal", "less", "less_equal"]


def _is_about_order(error: TypeError) -> bool:
    return "not supported between instances" in str(error)


def _rank(value: Any) -> tuple[int, str]:
    if value is None:
        return 0, ""
    return (1, "") if isinstance(value, numbers.Number) else (2, type(as_text(value)).__name__)


def _arbitrary_order(left: Any, right: Any) -> int:
    if isinstance(left, complex) or isinstance(right, complex):
        raise TypeError("no ordering relation is defined for complex numbers")
    if _rank(left) != _rank(right):
        return cmp(_rank(left), _rank(right))
    if isinstance(left, (str, bytes)):
        return cmp(as_text(left), as_text(right))
    if isinstance(left, (list, tuple)):
        return next(filter(None, map(cmp, left, right)), cmp(len(left), len(right)))
    if isinstance(left, dict):
        return cmp((len(left), sorted(left.items())), (len(right), sorted(right.items())))
    return cmp(id(left), id(right))


def cmp(left: Any, right: Any) -> int:
    try:
        return 0 if left is right or left == right else -1 if left < right else 1
    except TypeError as error:
        if not _is_about_order(error):
            raise
    return _arbitrary_order(left, right)


def _total(compare: Callable[[Any, Any], Any]) -> Callable[[Any, Any], Any]:
    def compare_any(left: Any, right: Any) -> Any:
        try:
            return compare(left, right)
        except TypeError as error:
            if not _is_about_order(error) or any(getattr(side, "ndim", None) for side in (left, right)):
                raise
        return compare(_arbitrary_order(left, right), 0)

    return compare_any


less, less_equal, greater, greater_equal = map(_total, (operator.lt, operator.le, operator.gt, operator.ge))


class Ordered:
    """An operand of a chained comparison, or a sort key."""

    def __init__(self, value: Any) -> None:
        self.value = value

    def __lt__(self, other: "Ordered") -> Any:
        return less(self.value, other.value)

    def __le__(self, other: "Ordered") -> Any:
        return less_equal(self.value, other.value)

    def __gt__(self, other: "Ordered") -> Any:
        return greater(self.value, other.value)

    def __ge__(self, other: "Ordered") -> Any:
        return greater_equal(self.value, other.value)


def sorted(iterable: Iterable[Any], cmp: Any = None, key: Any = None, reverse: bool = False) -> list[Any]:
    items = list(iterable)
    keys = items if key is None else list(map(key, items))
    keys = keys if cmp is None else list(map(functools.cmp_to_key(cmp), keys))
    try:
        order = builtins.sorted(range(len(items)), key=keys.__getitem__, reverse=bool(reverse))
    except TypeError as error:
        if not _is_about_order(error):
            raise
        order = builtins.sorted(range(len(items)), key=lambda index: Ordered(keys[index]), reverse=bool(reverse))
    return [items[index] for index in order]


def sort(items: list[Any], cmp: Any = None, key: Any = None, reverse: bool = False) -> None:
    items[:] = sorted(items, cmp, key, reverse)


def _extreme(choose: Callable[..., Any], arguments: tuple[Any, ...], key: Any) -> Any:
    items = list(arguments[0]) if len(arguments) == 1 else arguments
    try:
        return choose(items, key=key)
    except TypeError as error:
        if not _is_about_order(error):
            raise
    return choose(items, key=lambda item: Ordered(key(item) if key else item))


def min(*arguments: Any, key: Any = None) -> Any:
    return _extreme(builtins.min, arguments, key)


def max(*arguments: Any, key: Any = None) -> Any:
    return _extreme(builtins.max, arguments, key)
