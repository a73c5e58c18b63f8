"""Python 2 ordered any two values: None first, then numbers, then the rest by the name of their type."""

import builtins
import functools
import numbers
import operator
from collections.abc import Callable, Iterable
from typing import Any

from tf1compat.period.python2.runtime.border import callee, iterated

__all__ = ["Ordered", "greater", "greater_equal", "less", "less_equal", "max_of_two", "min_of_two"]
_acts_for_caller_ = True


def is_about_order(error: TypeError) -> bool:
    return "not supported between instances" in str(error)


def _rank(value: Any) -> tuple[int, str]:
    if value is None:
        return 0, ""
    kind = next((base for base in (dict, list, tuple) if isinstance(value, base)), type(value))
    return (1, "") if isinstance(value, numbers.Number) else (2, kind.__name__)


def _arbitrary_order(left: Any, right: Any) -> int:
    if isinstance(left, complex) or isinstance(right, complex):
        raise TypeError("no ordering relation is defined for complex numbers")
    if _rank(left) != _rank(right):
        return cmp(_rank(left), _rank(right))
    if isinstance(left, (list, tuple)):
        return next(filter(None, map(cmp, left, right)), cmp(len(left), len(right)))
    if isinstance(left, dict):
        return cmp(len(left), len(right)) or cmp(_first_difference(left, right), _first_difference(right, left))
    return cmp(id(left), id(right))


def _first_difference(one: dict[Any, Any], other: dict[Any, Any]) -> list[tuple[Any, Any]]:
    return sorted([(key, value) for key, value in one.items() if key not in other or other[key] != value])[:1]


def cmp(left: Any, right: Any) -> int:
    try:
        return 0 if left is right or left == right else -1 if left < right else 1
    except TypeError as error:
        if not is_about_order(error):
            raise
    return _arbitrary_order(left, right)


def _across_kinds(error: TypeError, compare: Callable[[Any, Any], Any], left: Any, right: Any) -> Any:
    if not is_about_order(error) or any(getattr(side, "ndim", None) for side in (left, right)):
        raise error
    return compare(_arbitrary_order(left, right), 0)


# Spelled out, since a call of `operator.lt` would double the time of each comparison.
def less(left: Any, right: Any) -> Any:
    try:
        return left < right
    except TypeError as error:
        return _across_kinds(error, operator.lt, left, right)


def less_equal(left: Any, right: Any) -> Any:
    try:
        return left <= right
    except TypeError as error:
        return _across_kinds(error, operator.le, left, right)


def greater(left: Any, right: Any) -> Any:
    try:
        return left > right
    except TypeError as error:
        return _across_kinds(error, operator.gt, left, right)


def greater_equal(left: Any, right: Any) -> Any:
    try:
        return left >= right
    except TypeError as error:
        return _across_kinds(error, operator.ge, left, right)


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


def _sorted_by_value(iterable: Iterable[Any], reverse: bool = False) -> list[Any]:
    """With no key, the order in which a dict gives its keys does not matter."""
    items = list(iterable if isinstance(iterable, dict) else iterated(iterable))
    try:
        return builtins.sorted(items, reverse=bool(reverse))
    except TypeError as error:
        if not is_about_order(error):
            raise
    return builtins.sorted(items, key=Ordered, reverse=bool(reverse))


def sorted(iterable: Iterable[Any], cmp: Any = None, key: Any = None, reverse: bool = False) -> list[Any]:
    if cmp is None and key is None:
        return _sorted_by_value(iterable, reverse)
    items = list(iterated(iterable))
    keys = items if key is None else list(map(callee(key), items))
    keys = keys if cmp is None else list(map(functools.cmp_to_key(cmp), keys))
    try:
        order = builtins.sorted(range(len(items)), key=keys.__getitem__, reverse=bool(reverse))
    except TypeError as error:
        if not is_about_order(error):
            raise
        order = builtins.sorted(range(len(items)), key=lambda index: Ordered(keys[index]), reverse=bool(reverse))
    return [items[index] for index in order]


def sort(items: list[Any], cmp: Any = None, key: Any = None, reverse: bool = False) -> None:
    items[:] = sorted(items, cmp, key, reverse)


def _extreme(choose: Callable[..., Any], arguments: tuple[Any, ...], key: Any) -> Any:
    items = list(iterated(arguments[0])) if len(arguments) == 1 else arguments
    try:
        return choose(items, key=key)
    except TypeError as error:
        if not is_about_order(error):
            raise
    return choose(items, key=lambda item: Ordered(key(item) if key else item))


def min(*arguments: Any, key: Any = None) -> Any:
    return _extreme(builtins.min, arguments, key)


def max(*arguments: Any, key: Any = None) -> Any:
    return _extreme(builtins.max, arguments, key)


def min_of_two(first: Any, second: Any) -> Any:
    try:
        return second if second < first else first
    except TypeError:
        return min(first, second)


def max_of_two(first: Any, second: Any) -> Any:
    try:
        return second if second > first else first
    except TypeError:
        return max(first, second)
