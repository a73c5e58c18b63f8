"""Members that are gone, that changed, or that hold bytes."""

import collections
import collections.abc
import functools
from collections.abc import Callable, Iterator
from types import FunctionType, MethodType
from typing import Any

from tf1compat.period.caching import cached_by_class
from tf1compat.period.callers import MARK
from tf1compat.period.python2.runtime import border, dicts, files, ordering, showing, strings
from tf1compat.period.python2.runtime.border import callee, native
from tf1compat.period.rewriting.members import member

__all__ = ["Fields", "attribute", "called_directly", "field", "join", "method", "unchanged_method"]
# For each name of a method, the classes in which it has turned out to need nothing of us.
called_directly: dict[str, set[type]] = collections.defaultdict(set)
_acts_for_caller_ = True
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
_LISTS = ("keys", "values", "items")
_ITERATORS: dict[str, Any] = {"iterkeys": dicts.iterkeys, "itervalues": dicts.itervalues, "iteritems": dicts.iteritems}
_ITERATORS |= {f"view{name}": functools.partial(dicts.view, name) for name in _LISTS}
# The names under which protocol buffers, HTTP responses and the values given to a hook hold bytes.
FIELDS = set(
    """content data encoded_audio_string encoded_image_string graph_def meta_graph_def raw_data results run_metadata
    s string_val tensor_content value bytes_value""".split()
)


def join(separator: str, parts: Any) -> str:
    return strings.join(separator, parts if type(parts) is list else border.iterated(parts))


_STAND_INS: dict[Any, Callable[..., Any]] = {
    **dicts.METHODS,
    files.File.read: files.File.read_str,
    files.File.readline: files.File.read_line_str,
    list.sort: ordering.sort,
    str.encode: strings.encode,
    str.format: showing.format_text,
    str.join: join,
    str.splitlines: strings.split_lines,
    str.translate: strings.translate,
}
CHANGED = {*_RENAMED, *_ITERATORS, *(stock.__name__ for stock in _STAND_INS), "decode", "fromkeys", "_asdict"}
CHANGED |= {"astype", "dtype", "im_class", "message", "__func__", "tobytes", "tostring"}


@cached_by_class
def _stand_in(kind: type, name: str) -> Callable[..., Any] | None:
    stock = getattr(kind, name, None)
    if stock is None:
        if name == "decode" and issubclass(kind, str):
            return strings.decode
        if name in _ITERATORS and dicts.is_unordered(kind) and getattr(kind, name[4:]) in _STAND_INS:
            return _ITERATORS[name]
        return dict.__contains__ if name == "has_key" and kind is dict else None
    if name == "_asdict" and issubclass(kind, tuple):
        return lambda record: collections.OrderedDict(stock(record))
    if stock is collections.OrderedDict.update:
        return dicts.update_ordered
    if issubclass(kind, dict) and not dicts.is_unordered(kind):
        return None
    return _STAND_INS.get(stock) if callable(stock) and isinstance(stock, collections.abc.Hashable) else None


def attribute(owner: Any, name: str) -> Any:
    stand_in = _stand_in(type(owner), name)
    if stand_in is not None:
        return MethodType(stand_in, owner)
    if type(owner).__name__ == "super":
        bases = owner.__self_class__.__mro__
        later = bases[bases.index(owner.__thisclass__) + 1 :]
        parent = next((base for base in later if name in vars(base) or base is dict), object)
        if inherited := _stand_in(parent, name):
            return MethodType(inherited, owner.__self__)
    if name == "fromkeys" and isinstance(owner, type) and issubclass(owner, dict):
        return functools.partial(dicts.from_keys, owner)
    if isinstance(owner, type) and (unbound := _stand_in(owner, name)):
        return unbound
    if (
        name in ("astype", "dtype", "tobytes", "tostring")
        and type(owner).__module__ == "numpy"
        and _is_of_kind_u(owner)
    ):
        from tf1compat.period.python2.runtime import string_arrays

        if name == "astype":
            return functools.partial(string_arrays.converted, owner)
        return string_arrays.old_dtype(owner) if name == "dtype" else string_arrays.as_stored(owner[...]).tobytes
    try:
        return member(owner, name)
    except AttributeError:
        if name in _RENAMED and hasattr(owner, _RENAMED[name]):
            return getattr(owner, _RENAMED[name])
        if name in _ITERATORS and hasattr(owner, name[4:]):
            return lambda *arguments: iter(attribute(owner, name[4:])(*arguments))
        if name == "message" and isinstance(owner, BaseException):
            return owner.args[0] if len(owner.args) == 1 else ""
        if name == "im_class" and hasattr(owner, "__self__"):
            return type(owner.__self__)
        if name in ("im_func", "__func__") and isinstance(owner, FunctionType):  # It was an unbound method.
            return owner
        raise


def by_name(owner: Any, name: str) -> Any:
    """For `getattr` and `hasattr`. Old code told a string from a list by its lack of `__iter__`."""
    if name == "__iter__" and type(owner) in (str, strings.Unicode):
        raise AttributeError(f"{type(owner).__name__!r} object has no attribute '__iter__'")
    if name in CHANGED:
        return attribute(owner, name)
    return field(owner, name) if name in FIELDS else member(owner, name)


def _is_of_kind_u(owner: Any) -> bool:
    return type(owner).__name__ == "ndarray" and owner.dtype.kind == "U"


def method(owner: Any, name: str) -> Any:
    """An attribute that is about to be called."""
    stand_in = _stand_in(type(owner), name)
    if stand_in is not None:
        return MethodType(stand_in, owner)
    if _is_direct(type(owner), name):
        return getattr(owner, name)
    function = callee(attribute(owner, name))
    return MethodType(_listing, function) if name in _LISTS and callable(function) else function


def unchanged_method(owner: Any, name: str) -> Any:
    return getattr(owner, name) if _is_direct(type(owner), name) else callee(member(owner, name))


@cached_by_class
def _is_direct(kind: type, name: str) -> bool:
    stock = getattr(kind, name, None)
    is_direct = MARK in getattr(stock, "__globals__", ()) if isinstance(stock, FunctionType) else False
    is_direct |= getattr(stock, "__objclass__", None) in (str, list, dict) and name not in CHANGED
    if is_direct:
        called_directly[name].add(kind)
    return is_direct


def _listing(function: Any, /, *arguments: Any, **keywords: Any) -> Any:
    result = function(*arguments, **keywords)
    return list(result) if isinstance(result, _VIEWS) else result


def _holds_bytes(message: Any, name: str) -> bool:
    described = getattr(getattr(type(message), "DESCRIPTOR", None), "fields_by_name", {}).get(name)
    return described is not None and described.type == described.TYPE_BYTES


def field(owner: Any, name: str) -> Any:
    value = member(owner, name)
    if type(value) is bytes or name == "results":
        return native(value)
    is_repeated = type(value).__name__.startswith("RepeatedScalar")
    return _RepeatedStrings(value) if is_repeated and _holds_bytes(owner, name) else value


class _RepeatedStrings(collections.abc.MutableSequence[Any]):
    def __init__(self, repeated: Any) -> None:
        self._repeated = repeated

    def __len__(self) -> int:
        return len(self._repeated)

    def __iter__(self) -> Iterator[str]:
        return map(strings.from_bytes, self._repeated)

    def __getitem__(self, index: Any) -> Any:
        return native(self._repeated[index])

    def __setitem__(self, index: Any, value: Any) -> None:
        self._repeated[index] = border.all_as_bytes(value)

    def __delitem__(self, index: Any) -> None:
        del self._repeated[index]

    def insert(self, index: int, value: Any) -> None:
        self._repeated.insert(index, strings.as_bytes(value))

    def __eq__(self, other: Any) -> bool:
        return isinstance(other, collections.abc.Sequence) and list(self) == list(other)

    def __repr__(self) -> str:
        return showing.repr(list(self))


class Fields:
    """Stands for `a` in `a.data = b`."""

    __slots__ = ("owner",)
    owner: Any

    def __init__(self, owner: Any) -> None:
        object.__setattr__(self, "owner", owner)

    def __setattr__(self, name: str, value: Any) -> None:
        is_bytes = isinstance(value, str) and _holds_bytes(self.owner, name)
        setattr(self.owner, name, strings.as_bytes(value) if is_bytes else value)
