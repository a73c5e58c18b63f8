"""Python 2's two kinds of string, both held in today's `str`.

A `str` has one character for each byte: ASCII stands for itself, and the bytes from 128 up are the lone surrogates of
the "surrogateescape" handler. So lengths, slices, case, order and equality come out as they did with no help, and paths
and streams give back the very bytes. A `unicode` holds real characters, and is marked by the subclass `Unicode`.
"""

import codecs
import functools
import re
import sys
from collections.abc import Callable, Iterator
from typing import Any

__all__ = ["call_with_text", "contains", "method_of_str", "unicode_literals"]
_acts_for_caller_ = True
_HIGH_BYTE = re.compile("[\udc80-\udcff]")
_WIDE_CHARACTER = re.compile("[^\0-\x7f\udc80-\udcff]")
_default_encoding = "ascii"


def from_bytes(data: Any) -> str:
    return str(data, "ascii", "surrogateescape")


def as_bytes(value: Any) -> Any:
    """Anything but a string comes back as it is. Real characters are written in UTF-8."""
    return str.encode(value, "utf-8", "surrogateescape") if isinstance(value, str) else value


def as_str(value: Any) -> Any:
    """The `str` that Python 2 made of a `unicode` where it needed bytes."""
    if type(value) is Unicode:
        return from_bytes(str.encode(value, _default_encoding))
    if isinstance(value, str):
        return value if value.isascii() else from_bytes(as_bytes(value))
    return from_bytes(value) if isinstance(value, bytes) else value


def as_unicode(value: Any) -> Any:
    """The characters that Python 2 made of a `str` where it met a `unicode`."""
    if isinstance(value, str) and not value.isascii() and type(value) is not Unicode and _HIGH_BYTE.search(value):
        return as_bytes(value).decode(_default_encoding)
    return value


def readable(value: Any) -> Any:
    """For a modern library that shows text, or that takes a path as text."""
    if type(value) in (list, tuple) and value and isinstance(value[0], str):
        return type(value)(map(readable, value))
    if isinstance(value, str) and not value.isascii():
        return as_bytes(value).decode("utf-8", "surrogateescape")
    return value


def has_high_bytes(text: str) -> bool:
    return not text.isascii() and _HIGH_BYTE.search(text) is not None


def is_unicode(text: str) -> bool:
    """Text from a modern library has no mark, so it counts only if it has a character that is no byte."""
    return type(text) is Unicode or (not text.isascii() and _WIDE_CHARACTER.search(text) is not None)


class _UnicodeKind(type):
    def __instancecheck__(cls, value: Any) -> bool:
        if cls is Unicode and isinstance(value, str) and is_unicode(value):
            return True
        return super().__instancecheck__(value)

    @property
    def dtype(cls) -> Any:
        """NumPy asks a class for this."""
        return sys.modules["numpy"].dtype(str)


class Unicode(str, metaclass=_UnicodeKind):
    __slots__ = ()

    def __repr__(self) -> str:
        return "u" + ascii(str.__str__(self))

    def __iter__(self) -> Iterator[str]:
        return map(Unicode, str.__iter__(self))

    def __getitem__(self, index: Any) -> str:
        return Unicode(str.__getitem__(self, index))

    def __add__(self, other: Any) -> Any:
        return Unicode(str.__add__(self, as_unicode(other))) if isinstance(other, str) else NotImplemented

    def __radd__(self, other: Any) -> Any:
        return Unicode(str.__add__(as_unicode(other), self)) if isinstance(other, str) else NotImplemented

    def __reduce__(self) -> Any:
        return Unicode, (str.__str__(self),)

    def __deepcopy__(self, memo: Any) -> str:
        return self


Unicode.__name__ = "unicode"  # Pickle finds a class by its `__qualname__`.


def marked(value: Any) -> Any:
    """Makes `unicode` of a string, or of those in a list or tuple."""
    if type(value) is str:
        return Unicode(value)
    return type(value)(map(marked, value)) if type(value) in (list, tuple) else value


def _of_unicode(method: Callable[..., Any], finish: Callable[[Any], Any]) -> Callable[..., Any]:
    def call(self: str, *arguments: Any, **keywords: Any) -> Any:
        if arguments:
            return finish(method(self, *map(as_unicode, arguments), **keywords))
        return finish(method(self, **keywords))

    return functools.wraps(method)(call)


def _case_by_character(method: Callable[[str], str]) -> Callable[[str], str]:
    """No character became two, and none depended on its neighbours."""

    def one(character: str) -> str:
        changed = method(character)
        return changed if len(changed) == 1 else "i" if changed == "i\u0307" else character

    def call(self: str) -> str:
        changed = method(self)
        return Unicode(changed if len(changed) == len(self) and "\u03a3" not in self else "".join(map(one, self)))

    return call


for _names, _finish in (
    ("__mul__ __rmul__ capitalize center expandtabs ljust lstrip replace rjust rstrip strip swapcase title", Unicode),
    ("translate zfill", Unicode),
    ("rsplit split splitlines", lambda parts: [*map(Unicode, parts)]),
    ("partition rpartition", marked),
    ("__contains__ count endswith find index rfind rindex startswith", lambda result: result),
):
    for _name in _names.split():
        setattr(Unicode, _name, _of_unicode(getattr(str, _name), _finish))
for _name in "lower", "upper":
    setattr(Unicode, _name, _case_by_character(getattr(str, _name)))


class _Literals(dict[str, str]):
    def __missing__(self, text: str) -> str:
        return self.setdefault(text, Unicode(text))


unicode_literals = _Literals()


def contains(item: Any, container: Any) -> bool:
    return item in (as_unicode(container) if isinstance(item, str) and is_unicode(item) else container)


def default_encoding() -> str:
    return _default_encoding


def set_default_encoding(name: str) -> None:
    """From then on, a `str` of any bytes can equal a `unicode`."""
    global _default_encoding
    codecs.lookup(name)
    _default_encoding = name

    def comparing(method: Callable[[Any, Any], Any]) -> Callable[[Any, Any], Any]:
        def compare(self: str, other: Any) -> Any:
            try:
                return method(self, as_unicode(other))
            except UnicodeDecodeError:
                return method(self, other)

        return compare

    for operator in "eq", "ne", "lt", "le", "gt", "ge":
        setattr(Unicode, f"__{operator}__", comparing(getattr(str, f"__{operator}__")))


def _codec(encoding: str) -> Any:
    """None for string_escape, which is gone."""
    return None if encoding[:6] == "string" and encoding[7:] == "escape" else codecs.lookup(encoding)


def encode(text: str, encoding: str | None = None, errors: str = "strict") -> str:
    codec = _codec(encoding or _default_encoding)
    if codec is None:
        return from_bytes(codecs.escape_encode(as_bytes(as_str(text)))[0])
    if codec.name == "rot-13":
        return as_str(codec.encode(text)[0])
    return from_bytes(codec.encode(as_unicode(text) if codec._is_text_encoding else as_bytes(as_str(text)), errors)[0])


def decode(text: Any, encoding: str | None = None, errors: str = "strict") -> str:
    codec = _codec(encoding or _default_encoding)
    data = str.encode(text, _default_encoding) if type(text) is Unicode else as_bytes(text)
    if codec is None:
        return from_bytes(codecs.escape_decode(data)[0])
    decoded = codec.decode(text if codec.name == "rot-13" else data, errors)[0]
    return Unicode(decoded) if isinstance(decoded, str) else from_bytes(decoded)


def join(separator: str, parts: Any) -> str:
    parts = parts if type(parts) is list else list(parts)
    joined = str.join(separator, parts)
    if type(separator) is not Unicode and Unicode not in map(type, parts):
        return joined
    return Unicode(as_unicode(separator).join(map(as_unicode, parts)) if has_high_bytes(joined) else joined)


def split_lines(text: str, keepends: bool = False) -> list[str]:
    if is_unicode(text):
        return text.splitlines(keepends)
    return [*map(from_bytes, as_bytes(text).splitlines(keepends))]


def translate(text: str, table: Any, deleted: str = "") -> str:
    if is_unicode(text) or not (table is None or isinstance(table, str)):
        return text.translate(table)
    return from_bytes(as_bytes(text).translate(as_bytes(table), as_bytes(deleted)))


@functools.cache
def method_of_str(name: str) -> Callable[..., Any]:
    """Such as `str.lower`, which refused a `unicode`."""
    method = getattr(str, name)

    def call(text: str, *arguments: Any) -> Any:
        if type(text) is Unicode:
            raise TypeError(f"descriptor {name!r} requires a 'str' object but received a 'unicode'")
        return method(text, *arguments)

    return call


def call_with_text(owner: Any, name: str, /, *arguments: Any) -> Any:
    """A method of a `str` that was given a `unicode` worked in `unicode`."""
    if type(owner) is str and Unicode in map(type, arguments):
        owner = Unicode(as_unicode(owner))
    return getattr(owner, name)(*arguments)
