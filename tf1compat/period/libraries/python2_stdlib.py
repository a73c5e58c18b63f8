"""Functions of Python 2's standard library that are gone, took `str` for bytes, or gave other types."""

import functools
import importlib
import io
import math
import os
from collections.abc import Callable
from types import ModuleType
from typing import Any

from tf1compat.period.python2.runtime import files, strings

StringTypes = (str, bytes)


def floor(x: Any) -> float:
    return float(math.floor(x)) if math.isfinite(x) else float(x)


def ceil(x: Any) -> float:
    return math.copysign(math.ceil(x), x) if math.isfinite(x) else float(x)


def setdefaultencoding(name: str) -> None:
    if name.lower().replace("-", "").replace("_", "") not in ("utf8", "ascii"):
        raise NotImplementedError(f"tf1compat converts between text and bytes as UTF-8, and cannot use {name!r}")


def exc_clear() -> None:
    """Python 3 forgets an exception when its handler ends."""


def string_join(words: Any, sep: str = " ") -> str:
    return sep.join(words)


def path_join(*parts: Any) -> str:
    return os.path.join(*map(strings.as_text, parts))


def fdopen(fd: int, mode: str = "r", bufsize: int = -1) -> files.File:
    return files.File(fd, mode, bufsize)


def json_dumps(obj: Any, *arguments: Any, encoding: str = "utf-8", **keywords: Any) -> str:
    import json

    others = keywords.pop("default", None) or (keywords.get("cls") or json.JSONEncoder)().default

    def default(value: Any) -> Any:
        if isinstance(value, bytes):
            return bytes.decode(value, encoding)
        return int(value) if type(value).__name__ == "int64" else others(value)  # It was a subclass of int.

    return json.dumps(obj, *arguments, default=default, **keywords)


def json_dump(obj: Any, fp: Any, *arguments: Any, **keywords: Any) -> None:
    fp.write(json_dumps(obj, *arguments, **keywords))


def json_loads(s: Any, encoding: str = "utf-8", **keywords: Any) -> Any:
    import json

    return json.loads(bytes.decode(s, encoding) if isinstance(s, bytes) else s, **keywords)


def json_load(fp: Any, *arguments: Any, **keywords: Any) -> Any:
    return json_loads(fp.read(), *arguments, **keywords)


class _Hash:
    def __init__(self, make: Callable[[], Any], string: Any = b"") -> None:
        self._hash = make()
        self.update(string)

    def update(self, string: Any) -> None:
        self._hash.update(strings.as_bytes(string))

    def __getattr__(self, name: str) -> Any:
        return getattr(self._hash, name)


def _on_bytes(function: Callable[..., Any]) -> Callable[..., Any]:
    return lambda *arguments, **keywords: strings.tolerant(function(*map(strings.as_bytes, arguments), **keywords))


def _giving_bytes(function: Callable[..., Any]) -> Callable[..., Any]:
    return lambda *arguments, **keywords: strings.tolerant(function(*arguments, **keywords))


def _on_text(function: Callable[..., Any]) -> Callable[..., Any]:
    return lambda *arguments, **keywords: function(*map(strings.as_text, arguments), **keywords)


def _on_plain_bytes(function: Callable[..., Any]) -> Callable[..., Any]:
    return lambda *arguments, **keywords: function(*map(strings.plain, arguments), **keywords)


def _opening(function: Callable[..., Any]) -> Callable[..., Any]:
    def open_file(*arguments: Any, **keywords: Any) -> Any:
        stream = function(*arguments, **keywords)
        return stream if isinstance(stream, io.TextIOBase) else files.File.around(stream, "b")

    return open_file


class BytesIO(io.BytesIO):
    def __init__(self, initial_bytes: Any = b"") -> None:
        super().__init__(strings.as_bytes(initial_bytes))

    def write(self, data: Any) -> int:
        return super().write(strings.as_bytes(data))


class _Adapted:
    """A module's functions, each behind the same adapter."""

    def __init__(self, module: str, adapt: Callable[[Any], Any]) -> None:
        self._module, self._adapt = module, adapt

    def __getattr__(self, name: str) -> Any:
        name = {"encodestring": "encodebytes", "decodestring": "decodebytes"}.get(name, name)
        module: ModuleType = importlib.import_module(self._module)
        return self._adapt(getattr(module, name))


base64, binascii, struct, zlib = (_Adapted(name, _on_bytes) for name in ("base64", "binascii", "struct", "zlib"))
gzip, bz2 = _Adapted("gzip", _opening), _Adapted("bz2", _opening)
hashlib = _Adapted("hashlib", lambda make: functools.partial(_Hash, make))
subprocess = _Adapted("subprocess", _giving_bytes)
regex = _Adapted("re", _on_text)
arrays = _Adapted("tf1compat.period.libraries.old_numpy", _on_plain_bytes)
