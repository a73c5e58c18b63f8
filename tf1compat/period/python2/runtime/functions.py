"""Python 2's builtins, where they differ from today's."""

import builtins
import functools
import importlib
import itertools
import sys
from collections.abc import Iterable
from typing import Any

from tf1compat.period.python2.runtime import arithmetic, dynamic, ordering, printing, strings
from tf1compat.period.python2.runtime.files import File


def range(*bounds: Any) -> list[int]:
    return list(builtins.range(*bounds))


def xrange(*bounds: Any) -> builtins.range:
    return builtins.range(*(int(bound) if type(bound) is not float else bound for bound in bounds))  # type: ignore[arg-type]


def zip(*sequences: Iterable[Any]) -> list[tuple[Any, ...]]:
    return list(builtins.zip(*sequences))


def map(function: Any, sequence: Iterable[Any], *others: Iterable[Any]) -> list[Any]:
    function = strings.make_str if function is str else function
    if not others:
        return list(sequence if function is None else builtins.map(function, sequence))
    rows = itertools.zip_longest(sequence, *others)
    return list(rows if function is None else itertools.starmap(function, rows))


def filter(function: Any, sequence: Iterable[Any]) -> Any:
    kept = builtins.filter(function, sequence)
    if isinstance(sequence, (str, strings.Bytes)):
        return sequence[:0].join(kept)
    return tuple(kept) if isinstance(sequence, tuple) else list(kept)


def chr(code: int) -> str:
    return strings.as_text(bytes([code]))


def ord(character: Any) -> int:
    """Indexing the bytes that a modern library returned has already given the number."""
    if isinstance(character, int):
        return character
    code = builtins.ord(character)
    return code - 0xDC00 if 0xDC80 <= code <= 0xDCFF else code


def oct(number: int) -> str:
    return builtins.oct(number).replace("0o", "0") if number else "0"


def isinstance_of_either_string(value: Any, kinds: Any) -> bool:
    return isinstance(value, kinds) or (isinstance(value, bytes) and isinstance("", kinds) and kinds is not Unicode)


def apply(function: Any, arguments: Iterable[Any] = (), keywords: Any = None) -> Any:
    return function(*arguments, **keywords or {})


def buffer(source: Any, offset: int = 0, size: int | None = None) -> strings.Bytes:
    return strings.Bytes(memoryview(strings.as_bytes(source)).tobytes()[offset:][:size])


def reload(module: Any) -> Any:
    """`reload(sys)` only served to bring setdefaultencoding back."""
    return module if module.__name__ == "sys" else importlib.reload(sys.modules[module.__name__])


class _TextKind(type):
    """`type(x) == unicode` holds for text."""

    def __instancecheck__(cls, value: Any) -> bool:
        return isinstance(value, str) if cls is Unicode else super().__instancecheck__(value)

    def __eq__(cls, other: object) -> bool:
        return other is cls or (cls is Unicode and other is str)

    def __hash__(cls) -> int:
        return hash(str)


class Unicode(str, metaclass=_TextKind):
    def __new__(cls, value: Any = "", *encoding: Any, **keywords: Any) -> Any:
        if hasattr(value, "__unicode__"):
            text = value.__unicode__()
        else:
            text = strings.make_str(value, *encoding, **keywords)
        return text if cls is Unicode else super().__new__(cls, text)


BUILTINS: dict[str, Any] = {
    **{
        function.__name__: function
        for function in (apply, buffer, chr, filter, map, oct, ord, range, reload, xrange, zip)
    },
    **{name: getattr(ordering, name) for name in ("cmp", "max", "min", "sorted")},
    **{name: getattr(dynamic, name) for name in ("compile", "eval", "execfile", "input")},
    "StandardError": Exception,
    "basestring": (str, bytes),
    "file": File,
    "intern": sys.intern,
    "isinstance": isinstance_of_either_string,
    "long": int,
    "open": File,
    "print": printing.print,
    "raw_input": input,
    "reduce": functools.reduce,
    "round": arithmetic.round,
    "unichr": builtins.chr,
    "unicode": Unicode,
}


def __getattr__(name: str) -> Any:
    """For `__builtin__.xrange` and its like."""
    if name not in BUILTINS:
        raise AttributeError(name)
    return BUILTINS[name]
