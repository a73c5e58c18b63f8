"""Run as old code: prints, as JSON, which of the names on standard input resolve and keep their signature."""

import functools
import inspect
import json
import sys
from typing import Any

import tensorflow as tf

from tf1compat.api import signatures
from tf1compat.backend.active import release
from tf1compat.names.table import table


def state_of(name: str) -> str:
    """One of `missing`, `present`, `matching`, and `differing` with the reason."""
    entry, rest = table(release()).find_prefix(name)
    try:
        value = _value(name, name.split(".")[: -len(rest) or None], rest)
    except (AttributeError, ImportError):
        return "missing"
    if rest or entry.kind not in ("function", "class") or entry.detail == "?":
        return "present"
    if isinstance(value, functools.partial) and hasattr(value.func, "_key_op"):
        return "present"  # A shorthand for a layer, whose parameters are checked under its own name.
    refused = getattr(value.__init__ if inspect.isclass(value) else value, "refused_parameters", None)
    if refused:
        return f"differing: it refuses {', '.join(refused)}"
    old, new = signatures.recorded_signature(entry.detail), signatures.actual_signature(value)
    if new is None or _takes_anything(old) or _takes_anything(new):
        return "present"
    matches = signatures.agrees(old, new, exactly=False) or signatures.is_known_by_identity(entry, old, new)
    return "matching" if matches else f"differing: it takes {new}, not {old}"


def _value(name: str, parts: list[str], rest: tuple[str, ...]) -> Any:
    try:
        return functools.reduce(getattr, name.split("."), tf)
    except AttributeError:
        module = __import__(".".join(["tensorflow", *parts[:-1]]), fromlist=parts[-1:])
        return functools.reduce(getattr, [*parts[-1:], *rest], module)


def _takes_anything(signature: inspect.Signature) -> bool:
    parameters = list(signature.parameters.values())
    return bool(parameters) and all(one.kind in (one.VAR_POSITIONAL, one.VAR_KEYWORD) for one in parameters)


if __name__ == "__main__":
    print(json.dumps({name: state_of(name) for name in sys.stdin.read().split()}))
