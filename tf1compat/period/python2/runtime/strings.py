"""Python 2 had one type for text and bytes. Here text is `str`, bytes are `Bytes`, and each passes for the other.

The two correspond through UTF-8; bytes that are not UTF-8 become lone surrogates, and so survive the round trip.
"""

import codecs
import re
from collections.abc import Callable, Iterator
from typing import Any

__all__ = ["Bytes", "all_as_bytes", "make_bytes", "make_str", "modulo"]


def as_bytes(value: Any) -> Any:
    return value.encode("utf-8", "surrogateescape") if isinstance(value, str) else value


def as_text(value: Any) -> Any:
    return bytes.decode(value, "utf-8", "surrogateescape") if isinstance(value, bytes) else value


def all_as_bytes(value: Any) -> Any:
    if isinstance(value, (str, bytes)) or not hasattr(value, "__iter__"):
        return as_bytes(value)
    return tuple(map(as_bytes, value)) if isinstance(value, tuple) else list(map(as_bytes, value))


def native(data: bytes) -> Any:
    """Text if it reads as text."""
    try:
        return Bytes(data) if b"\0" in data else bytes.decode(data)
    except UnicodeDecodeError:
        return Bytes(data)


def tolerant(value: Any) -> Any:
    """Makes the bytes in a result pass for text."""
    if type(value) is bytes:
        return Bytes(value)
    return type(value)(map(tolerant, value)) if type(value) in (list, tuple) else value


def plain(value: Any) -> Any:
    """NumPy takes a subclass of bytes for a number, so it must not see one."""
    if type(value) in (list, tuple) and len(value) and isinstance(value[0], (str, bytes, list, tuple)):
        return type(value)(map(plain, value))
    return bytes(memoryview(value)) if type(value) is Bytes else value


class Bytes(bytes):
    def __hash__(self) -> int:
        return hash(as_text(self))

    def __str__(self) -> str:
        return as_text(self)

    def __repr__(self) -> str:
        return bytes.__repr__(self)[1:]

    def __format__(self, specification: str) -> str:
        return format(as_text(self), specification)

    def __getitem__(self, index: Any) -> Any:
        item = bytes.__getitem__(self, index)
        return Bytes([item] if isinstance(item, int) else item)

    def __iter__(self) -> Iterator[Any]:
        return (Bytes([item]) for item in bytes.__iter__(self))

    def __radd__(self, other: Any) -> Any:
        return Bytes(b"".join([as_bytes(other), self])) if isinstance(other, (str, bytes)) else NotImplemented

    def __mod__(self, values: Any) -> Any:
        return Bytes(as_bytes(modulo(as_text(self), values)))

    def __reduce__(self) -> Any:
        return bytes, (bytes(memoryview(self)),)

    def join(self, parts: Any) -> Any:
        return Bytes(bytes.join(self, map(as_bytes, parts)))

    def format(self, *arguments: Any, **keywords: Any) -> str:
        return format_text(as_text(self), *arguments, **keywords)

    def encode(self, encoding: str = "utf-8", errors: str = "strict") -> Any:
        return encode(self, encoding, errors)


def _taking_text(method: Callable[..., Any]) -> Callable[..., Any]:
    def call(self: bytes, *arguments: Any, **keywords: Any) -> Any:
        given = [all_as_bytes(one) if isinstance(one, tuple) else as_bytes(one) for one in arguments]
        return tolerant(method(self, *given, **keywords))

    return call


for _name in """__add__ __contains__ __eq__ __ge__ __gt__ __le__ __lt__ __mul__ __ne__ __rmul__ capitalize center count
endswith find index ljust lower lstrip partition replace rfind rindex rjust rpartition rsplit rstrip split splitlines
startswith strip title translate upper zfill""".split():
    setattr(Bytes, _name, _taking_text(getattr(bytes, _name)))


def _is_for_text(encoding: str) -> bool:
    return getattr(codecs.lookup(encoding), "_is_text_encoding", True)


def encode(value: Any, encoding: str = "utf-8", errors: str = "strict") -> Any:
    if re.fullmatch("string.escape", encoding):
        return codecs.escape_encode(as_bytes(value))[0].decode()
    if _is_for_text(encoding):
        return Bytes(as_text(value).encode(encoding, "surrogateescape" if errors == "strict" else errors))
    return native(codecs.encode(as_bytes(value), encoding))  # type: ignore[arg-type]


def decode(value: Any, encoding: str = "utf-8", errors: str = "strict") -> Any:
    if re.fullmatch("string.escape", encoding):
        return native(codecs.escape_decode(as_bytes(value))[0])  # type: ignore[arg-type]
    decoded: Any = codecs.decode(as_bytes(value), encoding, errors)
    return native(decoded) if isinstance(decoded, bytes) else decoded


def make_str(value: Any = "", *encoding: Any, **keywords: Any) -> str:
    """A float showed 12 digits."""
    if encoding or keywords:
        return decode(value, *encoding, **keywords)
    return format(float(value), ".12") if isinstance(value, float) else str(as_text(value))


def make_bytes(value: Any = b"", *encoding: Any, **keywords: Any) -> Bytes:
    if encoding or keywords:
        return encode(value, *encoding, **keywords)
    return Bytes(value if isinstance(value, (bytes, bytearray, memoryview)) else as_bytes(make_str(value)))


class _ShortFloat(float):
    def __str__(self) -> str:
        return make_str(self)

    def __format__(self, specification: str) -> str:
        if not re.search(r"\.|[a-zA-Z%]$", specification):
            specification += ".12"
        return format(float(self), specification)


def _for_formatting(value: Any) -> Any:
    return _ShortFloat(value) if type(value) is float else as_text(value) if type(value) is bytes else value


def modulo(left: Any, right: Any) -> Any:
    if type(left) is not str:
        return left % right
    return left % (tuple(map(_for_formatting, right)) if type(right) is tuple else _for_formatting(right))


class _Formatted:
    """Python 2 applied a format such as `{:20}` to the text of any object."""

    def __init__(self, value: Any) -> None:
        self._value = value

    def __format__(self, specification: str) -> str:
        return format(str(self._value), specification)


def format_text(template: str, /, *arguments: Any, **keywords: Any) -> str:
    def fill(convert: Callable[[Any], Any]) -> str:
        return template.format(*map(convert, arguments), **{name: convert(value) for name, value in keywords.items()})

    try:
        return fill(_for_formatting)
    except TypeError as error:
        if "unsupported format string" not in str(error):
            raise
    return fill(
        lambda value: _for_formatting(value) if isinstance(value, (int, float, str, bytes)) else _Formatted(value)
    )
