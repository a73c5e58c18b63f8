"""A cache for functions of a class, which mypy does not take for hashable."""

import functools
from collections.abc import Callable
from typing import TypeVar, cast

Function = TypeVar("Function", bound=Callable[..., object])


def cached_by_class(function: Function) -> Function:
    return cast(Function, functools.cache(function))
