"""Changes a function inside TensorFlow, so that the composites built from it change too."""

import functools
from collections.abc import Callable
from typing import Any

from tf1compat.backend.seeds import is_eager


def replaces(owner: Any, name: str) -> Callable[[Callable[..., Any]], Any]:
    """The decorated function gets the stock one as its first argument. Eager code keeps the stock one."""

    def install(replacement: Callable[..., Any]) -> Any:
        stock = getattr(owner, name)

        @functools.wraps(stock)
        def call(*arguments: Any, **keywords: Any) -> Any:
            return stock(*arguments, **keywords) if is_eager() else replacement(stock, *arguments, **keywords)

        setattr(owner, name, call)
        return call

    return install
