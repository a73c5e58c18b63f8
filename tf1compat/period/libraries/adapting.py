"""Makes today's functions take the arguments that they once took."""

import functools
import inspect
from collections.abc import Callable, Sequence
from typing import Any


def by_name(parameters: Sequence[str], arguments: Sequence[Any]) -> dict[str, Any]:
    """Arguments that were given by position. More than there are parameters is an error."""
    return dict(zip(parameters[: len(arguments)], arguments, strict=True))


def renaming(function: Callable[..., Any], **new_names: str) -> Callable[..., Any]:
    """Each keyword maps an old parameter name to today's."""

    @functools.wraps(function)
    def call(*arguments: Any, **keywords: Any) -> Any:
        return function(*arguments, **{new_names.get(key, key): value for key, value in keywords.items()})

    return call


def positionally(function: Callable[..., Any]) -> Callable[..., Any]:
    """Its keyword-only parameters could once be given by position, in the same order."""
    parameters = inspect.signature(function).parameters.values()
    count = sum(parameter.kind is parameter.POSITIONAL_OR_KEYWORD for parameter in parameters)
    later = [parameter.name for parameter in parameters if parameter.kind is parameter.KEYWORD_ONLY]

    @functools.wraps(function)
    def call(*arguments: Any, **keywords: Any) -> Any:
        if len(arguments) > count + len(later):
            return function(*arguments, **keywords)
        return function(*arguments[:count], **dict(zip(later, arguments[count:])), **keywords)

    return call
