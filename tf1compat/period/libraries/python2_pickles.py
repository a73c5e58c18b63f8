"""Reads and writes the pickles and .npy files of Python 2, whose `str` is not today's."""

import collections
import contextlib
import io
import os
import pickle
import struct
from typing import Any

from tf1compat.period.python2.runtime import dicts, showing
from tf1compat.period.python2.runtime.border import native
from tf1compat.period.python2.runtime.counters import Counter
from tf1compat.period.python2.runtime.files import binary
from tf1compat.period.python2.runtime.sets import FrozenSet, Set
from tf1compat.period.python2.runtime.strings import Unicode, as_bytes, from_bytes, is_unicode

_py2_futures_ = ""  # Python 2 code calls these directly.
HIGHEST_PROTOCOL = 2
# A longer one is read by the quick unpickler, which cannot mark a `unicode` that is all ASCII.
_LONGEST_READ_SLOWLY = 1 << 20
_STOCK_SAVERS: dict[type, Any] = pickle._Pickler.dispatch
_OWN_CLASSES = {
    **{(module, kind.__name__): kind for module in ("__builtin__", "builtins") for kind in (Set, FrozenSet)},
    ("collections", "Counter"): Counter,
}


def _raw_strings(owner: Any, values: Any) -> Any:
    """NumPy and datetime kept their bytes in strings. Those that are ASCII serve as they are."""
    if type(values) is not tuple or not str(getattr(owner, "__module__", "")).startswith(("numpy", "datetime")):
        return values
    is_date = owner.__module__ == "datetime"
    return tuple(as_bytes(one) if type(one) is str and (is_date or not one.isascii()) else one for one in values)


class _FindingOwnClasses:
    def find_class(self, module: str, name: str) -> Any:
        return _OWN_CLASSES.get((module, name)) or super().find_class(str.__str__(module), str.__str__(name))  # type: ignore[misc]


class _QuickUnpickler(_FindingOwnClasses, pickle.Unpickler):
    pass


def _marking(read: Any) -> Any:
    def load_unicode(self: Any) -> None:
        read(self)
        if self.proto <= HIGHEST_PROTOCOL:  # To Python 3, which wrote any later one, all text was alike.
            self.stack[-1] = Unicode(self.stack[-1])

    return load_unicode


class Unpickler(_FindingOwnClasses, pickle._Unpickler):
    stack: list[Any]

    def __init__(self, file: Any) -> None:
        super().__init__(binary(file), encoding="ascii", errors="surrogateescape")

    def load_build(self) -> None:
        state = self.stack[-1]
        if type(state) is dict:
            state = {str.__str__(key) if type(key) is Unicode else key: value for key, value in state.items()}
        self.stack[-1] = _raw_strings(type(self.stack[-2]), state)
        super().load_build()  # type: ignore[misc]

    def load_reduce(self) -> None:
        self.stack[-1] = _raw_strings(self.stack[-2], self.stack[-1])
        super().load_reduce()  # type: ignore[misc]

    dispatch = {
        **pickle._Unpickler.dispatch,
        **{code[0]: _marking(pickle._Unpickler.dispatch[code[0]]) for code in (pickle.UNICODE, pickle.BINUNICODE)},
        pickle.BUILD[0]: load_build,  # type: ignore[dict-item]
        pickle.REDUCE[0]: load_reduce,  # type: ignore[dict-item]
    }


def load(file: Any, **options: Any) -> Any:
    """Code that names an encoding asks Python 3 for the strings that Python 2 gave anyway."""
    file = binary(file)
    if isinstance(file, io.BufferedReader | io.BytesIO) and file.seekable():
        start = file.tell()
        if file.seek(0, os.SEEK_END) - file.seek(start) > _LONGEST_READ_SLOWLY:
            try:
                return native(_QuickUnpickler(file, encoding="ascii", errors="surrogateescape").load())
            except (ValueError, TypeError):
                file.seek(start)
    return native(Unpickler(file).load())


def loads(data: Any, **options: Any) -> Any:
    return load(io.BytesIO(as_bytes(data)), **options)


class Pickler(pickle._Pickler):
    write: Any
    save: Any
    memoize: Any
    proto: int

    def __init__(self, file: Any, protocol: int | None = None) -> None:
        super().__init__(binary(file), HIGHEST_PROTOCOL if protocol and protocol < 0 else protocol or 0)

    def _save_string(self, text: Any) -> None:
        if isinstance(text, str) and is_unicode(text):
            _STOCK_SAVERS[str](self, text)
            return
        data = as_bytes(text)
        if not self.bin:
            self.write(pickle.STRING + showing.repr(data).encode() + b"\n")
        elif len(data) < 256:
            self.write(pickle.SHORT_BINSTRING + bytes([len(data)]) + data)
        else:
            self.write(pickle.BINSTRING + struct.pack("<i", len(data)))
            self.write(data)
        self.memoize(text)

    def _save_list(self, items: list[Any]) -> None:
        """A list of numbers reads the same from today's quick pickler."""
        if len(items) < 16 or not {int, float}.issuperset(map(type, items)):
            _STOCK_SAVERS[list](self, items)
            return
        stream = io.BytesIO()
        quick = pickle.Pickler(stream, self.proto)
        quick.fast = True
        quick.dump(items)
        self.write(stream.getvalue()[2 if self.proto >= 2 else 0 : -1])
        self.memoize(items)

    def _save_dict(self, mapping: dict[Any, Any]) -> None:
        self.write(pickle.EMPTY_DICT if self.bin else pickle.MARK + pickle.DICT)
        self.memoize(mapping)
        for key, value in dicts.iteritems(mapping):
            self.save(key)
            self.save(value)
            self.write(pickle.SETITEM)

    def reducer_override(self, value: Any) -> Any:
        kind = type(value)
        if kind in (Set, FrozenSet):
            return kind.__bases__[-1], (list(value),)
        if kind is collections.defaultdict:
            return kind, (value.default_factory,), None, None, dicts.iteritems(value)
        return NotImplemented

    def save_global(self, value: Any, name: Any = None) -> None:
        module = getattr(value, "__module__", None) or ""
        if value in (Set, FrozenSet, Unicode):
            place = "__builtin__", value.__name__
        elif value is Counter:
            place = "collections", "Counter"
        elif module.startswith("numpy._core."):
            place = module.replace("._core.", ".core."), value.__name__
        else:
            super().save_global(value, name)  # type: ignore[misc]
            return
        self.write(pickle.GLOBAL + "{}\n{}\n".format(*place).encode())
        self.memoize(value)

    dispatch = {
        **_STOCK_SAVERS,
        **dict.fromkeys((str, bytes, Unicode), _save_string),  # type: ignore[arg-type]
        list: _save_list,  # type: ignore[dict-item]
        dict: _save_dict,  # type: ignore[dict-item]
    }


def dump(obj: Any, file: Any, protocol: int | None = None) -> None:
    Pickler(file, protocol).dump(obj)


def dumps(obj: Any, protocol: int | None = None) -> str:
    stream = io.BytesIO()
    dump(obj, stream, protocol)
    return from_bytes(stream.getvalue())


def _read_array(stream: Any) -> Any:
    """None, with nothing read, unless it is an array of objects."""
    import numpy as np

    start = stream.tell()
    if stream.read(8) == np.lib.format.magic(1, 0) and np.lib.format.read_array_header_1_0(stream)[2].hasobject:
        return load(stream)
    stream.seek(start)
    return None


def load_array(
    file: Any, mmap_mode: Any = None, allow_pickle: bool = True, fix_imports: bool = True, encoding: Any = None
) -> Any:
    import numpy as np

    file = binary(file)
    if allow_pickle and not mmap_mode:
        is_path = isinstance(file, (str, bytes, os.PathLike))
        with open(file, "rb") if is_path else contextlib.nullcontext(file) as stream:
            if (found := _read_array(stream)) is not None:
                return found
    loaded = np.load(file, mmap_mode, allow_pickle, fix_imports, "latin1")
    if isinstance(loaded, np.lib.npyio.NpzFile):

        class Archive(np.lib.npyio.NpzFile):
            zip: Any

            def __getitem__(self, name: str) -> Any:
                if allow_pickle and name in self.files and f"{name}.npy" in self.zip.namelist():
                    with self.zip.open(f"{name}.npy") as stream:
                        if (found := _read_array(stream)) is not None:
                            return found
                return native(super().__getitem__(name))

        loaded.__class__ = Archive
    return native(loaded)
