"""Members of the builtin types that are gone or that changed."""

import collections.abc
import functools
from collections.abc import Callable
from typing import Any

from tf1compat.period.python2.runtime import ordering, strings

__all__ = ["attribute", "listed"]
_VIEWS = (collections.abc.KeysView, collections.abc.ValuesView, collections.abc.ItemsView)
_FUNCTION_PARTS = "closure code defaults dict doc globals name".split()
_RENAMED = {
    **{f"func_{part}": f"__{part}__" for part in _FUNCTION_PARTS},
    **{f"view{part}": part for part in ("keys", "values", "items")},
    "has_key": "__contains__",
    "im_func": "__func__",
    "im_self": "__self__",
    "next": "__next__",
    "xreadlines": "__iter__",
}
_ITERATORS = ("iterkeys", "itervalues", "iteritems")


def _join(separator: str, parts: Any) -> Any:
    parts = list(parts)
    try:
        return separator.join(parts)
    except TypeError:
        return strings.native(strings.Bytes(strings.as_bytes(separator)).join(parts))


def _translate(text: str, table: Any, deleted: str = "") -> str:
    kept = text.translate(dict.fromkeys(map(ord, deleted))) if deleted else text
    return kept if table is None else kept.translate(table)


_METHODS: dict[str, tuple[Any, Callable[..., Any]]] = {
    "decode": ((str, bytes), strings.decode),
    "encode": ((str, bytes), strings.encode),
    "format": (str, strings.format_text),
    "join": (str, _join),
    "sort": (list, ordering.sort),
    "translate": (str, _translate),
}
CHANGED = {*_RENAMED, *_ITERATORS, *_METHODS, "message"}


def attribute(owner: Any, name: str) -> Any:
    if name in _METHODS:
        kinds, method = _METHODS[name]
        is_stock = isinstance(owner, kinds) and type(owner).__module__.startswith(("builtins", "numpy", "tf1compat"))
        return functools.partial(method, owner) if is_stock else getattr(owner, name)
    try:
        return getattr(owner, name)
    except AttributeError:
        if name in _RENAMED and hasattr(owner, _RENAMED[name]):
            return getattr(owner, _RENAMED[name])
        if name in _ITERATORS and hasattr(owner, name[4:]):
            return lambda *arguments: iter(getattr(owner, name[4:])(*arguments))
        if name == "message" and isinstance(owner, BaseException):
            return owner.args[0] if len(owner.args) == 1 else ""
        raise


def listed(result: Any) -> Any:
    return list(result) if isinstance(result, _VIEWS) else result
