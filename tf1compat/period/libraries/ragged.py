"""Before NumPy 1.24, sequences of unequal length made an array of objects."""

import functools
from collections.abc import Callable
from typing import Any

import numpy as np


def is_about_ragged(error: ValueError) -> bool:
    return "inhomogeneous" in str(error)


def as_objects(value: Any) -> Any:
    """An array of objects if `value` is ragged; otherwise `value`."""
    if isinstance(value, (list, tuple)) or (hasattr(value, "__len__") and not hasattr(value, "__array__")):
        try:
            np.asarray(value)
        except ValueError as error:
            if is_about_ragged(error):
                return np.array(value, dtype=object)
    return value


def accepting_ragged(function: Callable[..., Any], *, of_each: bool = False) -> Callable[..., Any]:
    """`of_each` is for a function whose first argument is a sequence of arrays, which could once be any iterable."""

    @functools.wraps(function)
    def call(*arguments: Any, **keywords: Any) -> Any:
        if of_each and arguments and not hasattr(arguments[0], "__getitem__") and hasattr(arguments[0], "__iter__"):
            arguments = (list(arguments[0]), *arguments[1:])
        try:
            return function(*arguments, **keywords)
        except ValueError as error:
            if not is_about_ragged(error):
                raise
        if of_each and arguments:
            return function([as_objects(item) for item in arguments[0]], *arguments[1:], **keywords)
        return function(*map(as_objects, arguments), **{key: as_objects(value) for key, value in keywords.items()})

    call.__module__, call.__qualname__ = __name__, function.__name__
    return call


def __getattr__(name: str) -> Callable[..., Any]:
    if name.startswith("__"):
        raise AttributeError(name)
    owner = np.random if name in ("choice", "permutation") else np
    joins_arrays = name == "concatenate" or name.endswith("stack")
    return globals().setdefault(name, accepting_ragged(getattr(owner, name), of_each=joins_arrays))
