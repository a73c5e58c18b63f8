"""`bytearray`, whose methods took a `str`."""

from collections.abc import Callable
from typing import Any

from tf1compat.period.python2.runtime import strings

_py2_futures_ = ""  # Python 2 code calls these directly.


class ByteArray(bytearray):
    def __init__(self, source: Any = b"", *codec: str) -> None:
        super().__init__(source if codec else strings.as_bytes(source), *codec)

    def __repr__(self) -> str:
        return repr(bytearray(self))

    def __radd__(self, other: Any) -> Any:
        return ByteArray(strings.as_bytes(other) + bytes(self))

    def __getitem__(self, index: Any) -> Any:
        return _kept(super().__getitem__(index))

    def __setitem__(self, index: Any, value: Any) -> None:
        value = strings.as_bytes(value)
        super().__setitem__(index, ord(value) if type(value) is bytes and type(index) is not slice else value)

    def append(self, item: Any) -> None:
        super().append(ord(strings.as_bytes(item)) if isinstance(item, str) else item)

    def decode(self, *codec: Any, **named: Any) -> str:
        return strings.decode(self, *codec, **named)


def _kept(result: Any) -> Any:
    if type(result) is bytearray:
        return ByteArray(result)
    return type(result)(map(_kept, result)) if type(result) in (list, tuple) else result


def _taking_str(method: Callable[..., Any]) -> Callable[..., Any]:
    return lambda self, *arguments: _kept(method(self, *map(strings.as_bytes, arguments)))


for _name in """__add__ __contains__ __eq__ __iadd__ __ne__ count endswith extend find index lstrip partition replace
rfind rsplit rstrip split startswith strip""".split():
    setattr(ByteArray, _name, _taking_str(getattr(bytearray, _name)))
