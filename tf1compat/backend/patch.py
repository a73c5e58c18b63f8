"""The one place that changes an attribute of TensorFlow or of another library."""

import contextlib
import functools
import inspect
from collections.abc import Callable
from typing import Any

_made: list[tuple[Any, str]] = []


def assign(owner: Any, name: str, value: Any) -> None:
    setattr(owner, name, value)
    _made.append((owner, name))


def remove(owner: Any, name: str) -> None:
    delattr(owner, name)
    _made.append((owner, name))


def wrap(owner: Any, name: str, replacement: Callable[..., Any]) -> Any:
    """The replacement gets the stock function as its first argument. Returns what now stands in its place."""
    stock = getattr(owner, name)

    @functools.wraps(stock)
    def call(*arguments: Any, **keywords: Any) -> Any:
        return replacement(stock, *arguments, **keywords)

    # `getargspec` does not look through a wrapper, and TensorFlow asks it whether an initializer takes partitions.
    with contextlib.suppress(ValueError):
        call.__signature__ = inspect.signature(stock)  # type: ignore[attr-defined]
    is_static = isinstance(inspect.getattr_static(owner, name, None), staticmethod)
    assign(owner, name, staticmethod(call) if is_static else call)
    return call


def made() -> list[str]:
    """The attributes changed so far, in order."""
    return [f"{getattr(owner, '__qualname__', getattr(owner, '__name__', owner))}.{name}" for owner, name in _made]
