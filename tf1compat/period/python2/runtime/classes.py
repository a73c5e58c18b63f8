"""Builds a class from Python 2's special names."""

import operator
import sys
import types
from collections.abc import Callable
from typing import Any

__all__ = ["make_class", "new_instance"]
_RENAMED = {"next": "__next__", "__nonzero__": "__bool__"}
SPECIAL_NAMES = {"__metaclass__", "__cmp__", "__eq__", "__getslice__", *_RENAMED}


def _by_cmp(test: Callable[[Any, int], bool]) -> Callable[[Any, Any], Any]:
    def compare(self: Any, other: Any) -> Any:
        order = self.__cmp__(other)
        return order if order is NotImplemented else test(order, 0)

    return compare


def _with_slices(get_item: Any) -> Callable[[Any, Any], Any]:
    def __getitem__(self: Any, key: Any) -> Any:
        if not isinstance(key, slice) or key.step is not None:
            return get_item(self, key)
        bounds = key.start or 0, sys.maxsize if key.stop is None else key.stop
        return self.__getslice__(*(bound + len(self) if bound < 0 else bound for bound in bounds))

    return __getitem__


def _add_todays_names(members: dict[str, Any], bases: tuple[type, ...]) -> None:
    if callable(members.get("next")):
        members.setdefault("__next__", lambda self: self.next())
    if "__nonzero__" in members:
        members.setdefault("__bool__", lambda self: bool(self.__nonzero__()))
    if "__cmp__" in members:
        for name in "lt", "le", "eq", "ne", "gt", "ge":
            members.setdefault(f"__{name}__", _by_cmp(getattr(operator, name)))
    if "__eq__" in members:
        members.setdefault("__hash__", (*bases, object)[0].__hash__)
        if all(base.__ne__ is object.__ne__ for base in bases):
            members.setdefault("__ne__", lambda self, other: NotImplemented)  # It did not follow from `__eq__`.
    if "__getslice__" in members and "__getitem__" in members and not any(map(_has_items, bases)):
        members["__getitem__"] = _with_slices(members["__getitem__"])


def _has_items(base: type) -> bool:
    """A `__getslice__` that builds on its base's would find none today."""
    return hasattr(base, "__getitem__")


def new_instance(new: Any, *arguments: Any, **keywords: Any) -> Any:
    """`object.__new__` passed over the arguments that were meant for `__init__`."""
    return new(*arguments[:1]) if new is object.__new__ else new(*arguments, **keywords)


class _ClassMaker:
    """Given as the metaclass; it makes the class with the true one."""

    def __prepare__(self, name: str, bases: tuple[type, ...]) -> Any:
        return types.prepare_class(name, bases)[1]

    def __call__(self, name: str, bases: tuple[type, ...], members: dict[str, Any]) -> Any:
        default = None if bases else sys._getframe(1).f_globals.get("__metaclass__")
        wanted = members.get("__metaclass__", default)
        _add_todays_names(members, bases)
        return types.prepare_class(name, bases, {"metaclass": wanted} if wanted else {})[0](name, bases, members)


make_class = _ClassMaker()
