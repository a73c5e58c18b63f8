"""Functions of Python 2's standard library that are gone, or that gave other results."""

import collections
import copy as copying
import functools
import hashlib as todays_hashlib
import hmac
import importlib
import logging
import math
import os
import sys
import zlib
from collections.abc import Callable
from typing import Any

from tf1compat.period.python2.runtime import attributes, border, dicts, functions, showing, strings
from tf1compat.period.python2.runtime.strings import as_bytes, from_bytes

_py2_futures_ = ""  # Python 2 code calls these directly.
StringTypes = (str, strings.Unicode)
string_types = (functions.basestring,)
PY2, PY3 = True, False
_Version = collections.namedtuple("_Version", "major minor micro releaselevel serial")
version_info = _Version(2, 7, 18, "final", 0)
BOM_UTF8, BOM_UTF16_LE, BOM_UTF16_BE = map(from_bytes, (b"\xef\xbb\xbf", b"\xff\xfe", b"\xfe\xff"))
hexversion = 0x020712F0
version = f"2.7.18 (tf1compat on {sys.version.split()[0]})"


def python_version() -> str:
    return "2.7.18"


def python_version_tuple() -> tuple[str, ...]:
    return "2", "7", "18"


def floor(x: Any) -> float:
    return float(math.floor(x)) if math.isfinite(x) else float(x)


def ceil(x: Any) -> float:
    return math.copysign(math.ceil(x), x) if math.isfinite(x) else float(x)


def exc_clear() -> None:
    """Python 3 forgets an exception when its handler ends."""


def flatten(seq: Any) -> list[Any]:
    return [leaf for item in seq for leaf in (flatten(item) if type(item) in (list, tuple) else [item])]


def walk(top: str, func: Any, arg: Any) -> None:
    """The function may take names out of its list, to keep their folders from being visited."""
    for folder, folders, others in border.callee(os.walk)(top):
        names = [*folders, *others]
        func(arg, folder, names)
        folders[:] = [name for name in folders if name in names]


def isNumberType(value: Any) -> bool:
    return hasattr(type(value), "__int__") or hasattr(type(value), "__float__") or isinstance(value, complex)


def isSequenceType(value: Any) -> bool:
    return hasattr(type(value), "__getitem__") and not isinstance(value, dict)


def getstatusoutput(cmd: str) -> tuple[int, str]:
    """The status was that of `wait`, with the exit code in its second byte."""
    code, output = importlib.import_module("subprocess").getstatusoutput(cmd, errors="surrogateescape")
    return code << 8 if code >= 0 else -code, strings.as_str(output)


def string_join(words: Any, sep: str = " ") -> str:
    return attributes.join(sep, words)


def maketrans(sources: str, targets: str) -> str:
    return from_bytes(bytes.maketrans(as_bytes(sources), as_bytes(targets)))


def crc32(data: Any, value: int = 0) -> int:
    return _signed(zlib.crc32(as_bytes(data), value))


def adler32(data: Any, value: int = 1) -> int:
    return _signed(zlib.adler32(as_bytes(data), value))


def _signed(word: int) -> int:
    return word - (word >> 31 << 32)


class _Hash:
    def __init__(self, name: str, string: Any = "") -> None:
        self._hash = todays_hashlib.new(name)
        self.update(string)

    def update(self, string: Any) -> None:
        self._hash.update(as_bytes(strings.as_str(string)))

    def __getattr__(self, name: str) -> Any:
        return getattr(self._hash, name)


md5, sha1, sha224, sha256, sha384, sha512 = (
    functools.partial(_Hash, name) for name in "md5 sha1 sha224 sha256 sha384 sha512".split()
)


def quote(s: str, safe: str = "/") -> str:
    return importlib.import_module("urllib.parse").quote(as_bytes(s), safe).replace("~", "~" if "~" in safe else "%7E")


def unquote(s: str) -> str:
    if strings.is_unicode(s):
        return strings.Unicode(importlib.import_module("urllib.parse").unquote(s, "latin-1"))
    return from_bytes(importlib.import_module("urllib.parse").unquote_to_bytes(as_bytes(s)))


def quote_plus(s: str, safe: str = "") -> str:
    return quote(s, safe + " ").replace(" ", "+")


def unquote_plus(s: str) -> str:
    return unquote(s.replace("+", " "))


def urlencode(query: Any, doseq: bool = False) -> str:
    parts = []
    for key, value in attributes.method(query, "items")() if hasattr(query, "items") else query:
        values = value if doseq and hasattr(value, "__len__") and not isinstance(value, str) else [value]
        parts += [f"{quote_plus(showing.make_str(key))}={quote_plus(showing.make_str(one))}" for one in values]
    return "&".join(parts)


def hmac_new(key: str, msg: str | None = None, digestmod: Any = "md5") -> Any:
    return hmac.new(as_bytes(key), as_bytes(msg), getattr(digestmod, "args", [digestmod])[0])


def imap(function: Any, *iterables: Any) -> Any:
    return zip(*iterables) if function is None else map(border.callee(function), *iterables)


def copy(x: Any) -> Any:
    return attributes.method(x, "copy")() if type(x) in _DICTS else copying.copy(x)


def deepcopy(x: Any, memo: Any = None) -> Any:
    """Each dict was filled in the order of its original."""
    is_outermost, memo = memo is None, {} if memo is None else memo
    made = copying.deepcopy(x, memo)
    for original in memo.get(id(memo), ()) if is_outermost else ():
        if type(original) in _DICTS and len(original) > 1:
            twin = memo[id(original)]
            pairs = dict(zip(map(id, original), twin.items()))
            twin.clear()
            dict.update(twin, (pairs[id(key)] for key in dicts.keys(original)))
    return made


_DICTS = (dict, collections.defaultdict)


class FileHandler(logging.FileHandler):
    def __init__(self, filename: Any, mode: str = "a", encoding: str | None = None, delay: bool = False) -> None:
        super().__init__(filename, mode, encoding or "utf-8", delay, "surrogateescape")


def basicConfig(**options: Any) -> None:
    logging.basicConfig(**{"errors": "surrogateescape", **options})


def _of_dict(name: str) -> Callable[..., Any]:
    return lambda d, **keywords: attributes.method(d, name)(**keywords)


iterkeys, itervalues, iteritems = map(_of_dict, ("iterkeys", "itervalues", "iteritems"))


def six_b(s: str) -> str:
    return s


def six_u(s: str) -> str:
    return strings.decode(s.replace(r"\\", r"\\\\"), "unicode_escape")


def byte2int(bs: str) -> int:
    return functions.ord(bs[0])


def indexbytes(buf: str, i: int) -> int:
    return functions.ord(buf[i])


def iterbytes(buf: str) -> Any:
    return map(functions.ord, buf)


def ensure_str(s: str, encoding: str = "utf-8", errors: str = "strict") -> str:
    return strings.encode(s, encoding, errors) if strings.is_unicode(s) else s


def ensure_text(s: str, encoding: str = "utf-8", errors: str = "strict") -> str:
    return s if strings.is_unicode(s) else showing.make_unicode(s, encoding, errors)
