"""Python 2's `json`, which read a `str` as UTF-8, gave `unicode`, and wrote a dict in its order."""

import json
from typing import Any

from tf1compat.period.python2.runtime import dicts, ordering
from tf1compat.period.python2.runtime.border import callee
from tf1compat.period.python2.runtime.strings import Unicode, as_bytes, as_str, as_unicode, has_high_bytes

_py2_futures_ = ""  # Python 2 code calls these directly.
_NUMBERS = frozenset({int, float, bool, type(None)})


class _Preparer:
    def __init__(self, encoding: str | None, sort_keys: bool) -> None:
        self._encoding, self._sort_keys = encoding, sort_keys
        self._open: set[int] = set()
        self.has_unicode = False

    def __call__(self, value: Any) -> Any:
        if isinstance(value, str | bytes):
            self.has_unicode |= isinstance(value, Unicode)
            is_encoded = isinstance(value, bytes) or has_high_bytes(value)
            return (
                as_bytes(value).decode(self._encoding)
                if is_encoded and self._encoding
                else as_str(value)
                if is_encoded
                else value
            )
        if type(value).__name__ == "int64":  # It was a subclass of int.
            return int(value)
        if not isinstance(value, dict | list | tuple):
            return value
        if id(value) in self._open:
            raise ValueError("Circular reference detected")
        self._open.add(id(value))
        if isinstance(value, dict):
            ordered = dicts.in_order(value)
            keys = ordering.sorted(ordered) if self._sort_keys else ordered
            prepared: Any = {self(key): self(ordered[key]) for key in keys}
        else:
            prepared = value if _NUMBERS.issuperset(map(type, value)) else list(map(self, value))
        self._open.remove(id(value))
        return prepared


def dumps(obj: Any, *, encoding: str = "utf-8", sort_keys: bool = False, cls: Any = None, **options: Any) -> str:
    prepare = _Preparer(encoding if options.get("ensure_ascii", True) else None, sort_keys)
    options["separators"] = options.get("separators") or (", ", ": ")
    encoder: Any = (cls or json.JSONEncoder)(**options)
    default = encoder.default
    encoder.default = lambda value: prepare(default(value))
    text = encoder.encode(prepare(obj))
    return Unicode(as_unicode(text)) if prepare.has_unicode and not encoder.ensure_ascii else as_str(text)


def dump(obj: Any, fp: Any, **options: Any) -> None:
    callee(fp.write)(dumps(obj, **options))


def _marked(value: Any) -> Any:
    """Objects have been done by the time that their container is."""
    if type(value) is list and not _NUMBERS.issuperset(map(type, value)):
        return list(map(_marked, value))
    return Unicode(value) if type(value) is str else value


def loads(
    s: Any, encoding: str | None = None, *, object_hook: Any = None, object_pairs_hook: Any = None, **options: Any
) -> Any:
    names: dict[str, str] = {}

    def make_object(pairs: list[tuple[str, Any]]) -> Any:
        pairs = [(names.get(key) or names.setdefault(key, Unicode(key)), _marked(value)) for key, value in pairs]
        if object_pairs_hook:
            return object_pairs_hook(pairs)
        return object_hook(dict(pairs)) if object_hook else dict(pairs)

    text = as_bytes(s).decode(encoding or "utf-8") if isinstance(s, bytes) or has_high_bytes(s) else str.__str__(s)
    return _marked(json.loads(text, object_pairs_hook=make_object, **options))


def load(fp: Any, *arguments: Any, **options: Any) -> Any:
    return loads(fp.read(), *arguments, **options)
