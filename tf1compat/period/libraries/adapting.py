"""Makes today's functions take the arguments that they once took."""

import functools
from collections.abc import Callable
from typing import Any


def renaming(function: Callable[..., Any], **new_names: str) -> Callable[..., Any]:
    """Each keyword maps an old parameter name to today's."""

    @functools.wraps(function)
    def call(*arguments: Any, **keywords: Any) -> Any:
        return function(*arguments, **{new_names.get(key, key): value for key, value in keywords.items()})

    return call
