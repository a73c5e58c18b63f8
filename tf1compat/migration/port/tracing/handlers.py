"""Finds the handler for a library function."""

import functools
import importlib
from collections.abc import Callable
from types import CodeType

from tf1compat.migration.port.tracing import functions
from tf1compat.migration.port.tracing.tracer import Handler

_TOPICS = ("tensors", "variables", "layers", "cells", "control_flow", "training")
_by_name: dict[str, list[tuple[str, Handler]]] = {}


def handles(*places: str) -> Callable[[Handler], Handler]:
    """Each place is a part of a file's path, a colon, and a function's qualified name."""

    def register(handler: Handler) -> Handler:
        for place in places:
            file, _, name = place.partition(":")
            _by_name.setdefault(name, []).append((file, handler))
        return handler

    return register


@functools.cache
def _by_code() -> dict[CodeType | str, Handler]:
    for topic in _TOPICS:
        importlib.import_module(f"{__package__}.{topic}")
    return functions.handlers()


def find_handler(code: CodeType) -> Handler | None:
    plain = _by_code().get(code.co_qualname if "/tf1compat/changes/core/" in code.co_filename else code)
    return next((handler for file, handler in _by_name.get(code.co_qualname, ()) if file in code.co_filename), plain)
