"""Python 2's builtins, where they differ from today's."""

import builtins
import functools
import importlib
import itertools
import sys
from collections.abc import Iterable
from typing import Any

from tf1compat.period.python2.runtime import (
    arithmetic,
    attributes,
    dynamic,
    hashing,
    ordering,
    printing,
    sets,
    showing,
    strings,
)
from tf1compat.period.python2.runtime.border import callee, iterated, native
from tf1compat.period.python2.runtime.files import File
from tf1compat.period.python2.runtime.strings import Unicode

_py2_futures_ = ""  # Python 2 code calls these directly.


def range(*bounds: Any) -> list[int]:
    return list(builtins.range(*bounds))


def xrange(*bounds: Any) -> builtins.range:
    try:
        return builtins.range(*bounds)
    except TypeError:
        return builtins.range(*(bound if type(bound) is float else int(bound) for bound in bounds))  # type: ignore[arg-type]


def zip(*sequences: Iterable[Any]) -> list[tuple[Any, ...]]:
    return list(builtins.zip(*builtins.map(iterated, sequences)))


def map(function: Any, sequence: Iterable[Any], *others: Iterable[Any]) -> list[Any]:
    if not others:
        return list(iterated(sequence) if function is None else builtins.map(callee(function), iterated(sequence)))
    rows = itertools.zip_longest(*builtins.map(iterated, (sequence, *others)))
    return list(rows if function is None else itertools.starmap(callee(function), rows))


def filter(function: Any, sequence: Iterable[Any]) -> Any:
    kept = builtins.filter(function, iterated(sequence))
    if builtins.isinstance(sequence, str):
        return strings.join(sequence[:0], kept)
    return tuple(kept) if builtins.isinstance(sequence, tuple) else list(kept)


def reduce(function: Any, sequence: Iterable[Any], *initial: Any) -> Any:
    return functools.reduce(function, iterated(sequence), *initial)


def chr(code: int) -> str:
    if not 0 <= code < 256:
        raise ValueError("chr() arg not in range(256)")
    return builtins.chr(code if code < 0x80 else code + 0xDC00)


def unichr(code: int) -> str:
    return Unicode(builtins.chr(code))


def ord(character: Any) -> int:
    code = builtins.ord(character)
    return code - 0xDC00 if 0xDC80 <= code <= 0xDCFF and type(character) is not Unicode else code


def oct(number: int) -> str:
    return builtins.oct(number).replace("0o", "0") if number else "0"


def isinstance(value: Any, kinds: Any) -> bool:
    if type(kinds) is tuple:
        return any(isinstance(value, kind) for kind in kinds)
    if kinds is str:
        return builtins.isinstance(value, str | bytes) and not builtins.isinstance(value, Unicode)
    if kinds is int and type(value).__name__ == "int64":
        return True
    return builtins.isinstance(value, builtins.range if kinds is xrange else kinds)


def getattr(owner: Any, name: str, *default: Any) -> Any:
    try:
        return attributes.by_name(owner, name)
    except AttributeError:
        if not default:
            raise
    return default[0]


def hasattr(owner: Any, name: str) -> bool:
    try:
        attributes.by_name(owner, name)
    except Exception:  # Any error meant no, such as the KeyError of a `__getattr__` that reads a dict.
        return False
    return True


def coerce(x: Any, y: Any) -> tuple[Any, Any]:
    widest = type(x + y)
    return widest(x), widest(y)


def apply(function: Any, arguments: Iterable[Any] = (), keywords: Any = None) -> Any:
    return callee(function)(*arguments, **keywords or {})


def buffer(source: Any, offset: int = 0, size: int | None = None) -> str:
    return native(memoryview(strings.as_bytes(source)).tobytes()[offset:][:size])


def intern(text: str) -> str:
    return sys.intern(str.__str__(text))


def raw_input(prompt: Any = "") -> str:
    return strings.as_str(builtins.input(showing.printed(prompt)))


def reload(module: Any) -> Any:
    """`reload(sys)` only served to bring setdefaultencoding back."""
    return module if module.__name__ == "sys" else importlib.reload(sys.modules[module.__name__])


class _AnyString(type):
    def __instancecheck__(cls, value: Any) -> bool:
        return builtins.isinstance(value, str | bytes)

    def __subclasscheck__(cls, kind: type) -> bool:
        return issubclass(kind, str | bytes)


class basestring(metaclass=_AnyString):
    pass


_OWN = """apply basestring buffer chr coerce filter getattr hasattr intern isinstance map oct ord range raw_input reduce
reload unichr xrange zip"""
BUILTINS: dict[str, Any] = {
    **{name: globals()[name] for name in _OWN.split()},
    **{name: builtins.getattr(ordering, name) for name in ("cmp", "max", "min", "sorted")},
    **{name: builtins.getattr(dynamic, name) for name in ("compile", "eval", "execfile", "input")},
    "StandardError": Exception,
    "bytes": str,
    "file": File,
    "format": showing.format,
    "frozenset": sets.FrozenSet,
    "hash": hashing.hash,
    "long": int,
    "open": File,
    "print": printing.print,
    "repr": showing.repr,
    "round": arithmetic.round,
    "set": sets.Set,
    "unicode": Unicode,
}


def __getattr__(name: str) -> Any:
    """For `__builtin__.xrange` and its like."""
    if name not in BUILTINS:
        raise AttributeError(name)
    return BUILTINS[name]
