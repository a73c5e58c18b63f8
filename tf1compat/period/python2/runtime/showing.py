"""The text that Python 2 made of a value: `str`, `unicode`, `repr`, `%` and `format`."""

import _string  # type: ignore[import-not-found]
import builtins
import collections
import functools
import re
import sys
import threading
from collections.abc import Hashable, Iterable
from typing import Any

from tf1compat.period.python2.runtime import dicts, strings
from tf1compat.period.python2.runtime.strings import Unicode, as_bytes, as_str, as_unicode, from_bytes
from tf1compat.period.rewriting.arrays import only_element

__all__ = ["format_text", "make_str", "make_unicode", "modulo"]
_PLAIN = frozenset({str, int, bool})
_CONVERSION = re.compile(
    r"%(?:\(((?:[^()]|\([^()]*\))*)\))?([-+ #0]*(?:\*|\d+)?(?:\.(?:\*|\d*))?)[hlL]?(.?)", re.DOTALL
)
_in_progress = threading.local()


def _listed(values: Iterable[Any]) -> str:
    return ", ".join(map(repr, values))


def _entries(pairs: Iterable[tuple[Any, Any]]) -> str:
    return "{" + ", ".join(f"{repr(key)}: {repr(value)}" for key, value in pairs) + "}"


def _named(value: Any, inside: str) -> str:
    return f"{type(value).__name__}({inside})"


def _exception(error: BaseException) -> str:
    return type(error).__name__ + repr(error.args)


# By today's `__repr__`, so that a subclass with none of its own is covered.
_CONTAINERS: dict[Any, Any] = {
    list.__repr__: lambda value: f"[{_listed(value)}]",
    tuple.__repr__: lambda value: f"({_listed(value)}{',' * (len(value) == 1)})",
    dict.__repr__: lambda value: _entries(dicts.items(value)),
    set.__repr__: lambda value: _named(value, f"[{_listed(value)}]"),
    frozenset.__repr__: lambda value: _named(value, f"[{_listed(value)}]"),
    collections.deque.__repr__: lambda value: _named(
        value, f"[{_listed(value)}]" + f", maxlen={value.maxlen}" * (value.maxlen is not None)
    ),
    collections.defaultdict.__repr__: lambda value: (
        f"defaultdict({repr(value.default_factory)}, {_entries(dicts.items(value))})"
    ),
    collections.Counter.__repr__: lambda value: _named(value, _entries(value.most_common()) if value else ""),
    collections.OrderedDict.__repr__: lambda value: _named(value, repr(list(value.items())) if value else ""),
    BaseException.__repr__: _exception,
}


def repr(value: Any) -> str:
    kind = type(value)
    if kind is int:
        return f"{value}" if -sys.maxsize - 1 <= value <= sys.maxsize else f"{value}L"
    if isinstance(value, str | bytes) and (kind.__repr__ is str.__repr__ or kind.__module__ in ("builtins", "numpy")):
        is_unicode = isinstance(value, str) and strings.is_unicode(value)
        return builtins.repr(Unicode(value)) if is_unicode else bytes.__repr__(as_bytes(value))[1:]
    if isinstance(value, type) and (value.__module__ == "builtins" or value is Unicode):
        return f"<type '{'exceptions.' * issubclass(value, BaseException)}{value.__name__}'>"
    if kind is range:
        bounds = (value.start, value.start + len(value) * value.step, value.step)
        return f"xrange({_listed(bounds if value.step != 1 else bounds[not value.start : 2])})"
    if kind.__name__ == "ndarray" and value.dtype.kind == "U":
        from tf1compat.period.python2.runtime import string_arrays

        return builtins.repr(string_arrays.viewed(string_arrays.as_stored(value)))
    method = kind.__repr__
    show = _CONTAINERS.get(method) if isinstance(method, Hashable) else None  # Those of pybind11 are not.
    if show is None and isinstance(value, tuple) and getattr(method, "__module__", "") == "collections":
        return _named(value, ", ".join(f"{name}={repr(item)}" for name, item in zip(kind._fields, value)))
    if show is None and kind.__module__ == "argparse" and kind.__name__ == "Namespace":
        return _named(value, ", ".join(f"{name}={repr(item)}" for name, item in sorted(vars(value).items())))
    if show is None:
        return builtins.repr(value)
    shown = vars(_in_progress)
    if id(value) in shown:
        return "{...}" if isinstance(value, dict) else "[...]"
    shown[id(value)] = True  # type: ignore[index]
    try:
        return show(value)
    finally:
        del shown[id(value)]  # type: ignore[arg-type]


def _float_text(value: float) -> str:
    """Python 2 kept the zeros at the end where it rounded a whole number down from exactly half."""
    text = builtins.format(value, ".12")
    if 1e12 <= abs(value) < 1e15 and value.is_integer():
        digits = str(int(abs(value)))
        if digits[11] == "0" and digits[12:].rstrip("0") == "5":
            return builtins.format(value, ".11e")
    return text


def _text(value: Any) -> str:
    """As `str`, but a `unicode` stays one. A float showed 12 digits."""
    kind = type(value)
    if kind is str or kind is Unicode:
        return value
    if kind is float:
        return _float_text(value)
    if isinstance(value, bytes | bytearray):
        return from_bytes(value)
    if kind.__str__ is object.__str__ and kind is not int:
        return repr(value)
    if kind.__str__ is KeyError.__str__ and len(value.args) == 1:
        return repr(value.args[0])
    if kind.__str__ is BaseException.__str__ and value.args:
        return _text(value.args[0] if len(value.args) == 1 else value.args)
    return str(value).replace("\\udc", "\\x") if kind.__name__ == "ndarray" else str(value)


def make_str(value: Any = "") -> str:
    return str(value) if type(value) is int else as_str(_text(value))


def printed(value: Any) -> str:
    """A stream of today writes characters as UTF-8, as Python 2 did on a terminal."""
    return str(value) if type(value) in _PLAIN else _text(value)


def make_unicode(string: Any = "", encoding: str | None = None, errors: str | None = None) -> str:
    if encoding is None and errors is None:
        return Unicode(as_unicode(string.__unicode__() if hasattr(type(string), "__unicode__") else _text(string)))
    if type(string) is Unicode:
        raise TypeError("decoding Unicode is not supported")
    return strings.decode(string, encoding, errors or "strict")


@functools.lru_cache(1024)
def _plan(template: str) -> tuple[str, str, tuple[str, ...], bool]:
    """A template with no names and no %r, the conversion of each value, the names, and whether it is that already."""
    conversions, names = [], []

    def simplify(match: re.Match[str]) -> str:
        name, width, conversion = match.groups()
        if conversion != "%":
            conversions.append("*" * width.count("*") + conversion)
            names.extend([] if name is None else [name])
        return f"%{width}{'s' if conversion in ('r', 'c') else conversion}" if conversion != "%" else "%%"

    simple = _CONVERSION.sub(simplify, template)
    return simple, "".join(conversions), tuple(names), simple == template


def _converted(conversion: str, value: Any) -> Any:
    if conversion == "s":
        return _text(value)
    if conversion == "r":
        return repr(value)
    if conversion == "c":
        return value if isinstance(value, str) else from_bytes(bytes([value])) if value < 256 else chr(value)
    return int(value) if conversion in "xXo" and isinstance(value, float) else only_element(value)


def modulo(left: Any, right: Any) -> Any:
    kind = type(left)
    if kind is not str and kind is not Unicode:
        return left % right
    simple, conversions, names, is_simple = _plan(left)
    values = right if isinstance(right, tuple) else (right,)
    if is_simple and kind is str and _PLAIN.issuperset(map(type, values)):
        return left % right
    if names:
        values = tuple(right[name] for name in names)
    if len(values) != len(conversions):
        return strings.marked(left % right) if kind is Unicode else left % right
    if kind is Unicode:
        values = tuple(
            make_unicode(one) if how == "s" else chr(one) if how == "c" and type(one) is int else one
            for how, one in zip(conversions, values)
        )
    values = tuple(map(_converted, conversions, values))
    if kind is Unicode or Unicode in map(type, values):
        return Unicode(str.__mod__(as_unicode(simple), tuple(map(as_unicode, values))))
    return simple % values


def format(value: Any, specification: str = "") -> str:
    """A format such as `{:20}` applied to the text of any object."""
    if isinstance(value, float) and not re.search(r"\.|[a-zA-Z%]$", specification):
        return builtins.format(float(value), specification + ".12")
    if isinstance(value, str | bytes) or type(value).__format__ is object.__format__:
        return str.__format__(_text(value), specification)
    if getattr(value, "ndim", 0) and specification and not specification[-1].isalpha():
        return builtins.format(str(value), specification)
    return builtins.format(value, specification)


def format_text(template: str, /, *arguments: Any, **keywords: Any) -> str:
    if type(template) is str and not keywords and "!" not in template and _PLAIN.issuperset(map(type, arguments)):
        return template.format(*arguments)
    coerce = as_unicode if strings.is_unicode(template) else as_str
    numbers = iter(range(sys.maxsize))

    def fill(text: str) -> str:
        pieces = []
        for literal, field, specification, conversion in _string.formatter_parser(text):
            pieces.append(literal)
            if field is not None:
                first, path = _string.formatter_field_name_split(field)
                first = next(numbers) if first == "" else first
                value = arguments[first] if isinstance(first, int) else keywords[first]
                for is_attribute, key in path:
                    value = getattr(value, key) if is_attribute else value[key]
                value = {None: lambda same: same, "r": repr, "s": _text}[conversion](value)
                pieces.append(format(coerce(value), fill(specification)))
        return "".join(pieces)

    return Unicode(fill(template)) if type(template) is Unicode else fill(template)
