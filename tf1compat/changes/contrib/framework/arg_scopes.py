"""Default arguments for a stretch of code."""

import contextlib
import functools
import inspect
from collections.abc import Callable, Iterator
from typing import Any

from tf1compat.changes.registry import provides

Scope = dict[str, dict[str, Any]]

_stack: list[Scope] = [{}]
_scoped: dict[str, Callable[..., Any]] = {}


def _provides(name: str) -> Callable[[Any], Any]:
    homes = ("framework", "slim", "framework.python.ops", "framework.python.ops.arg_scope")
    return provides(*(f"contrib.{home}.{name}" for home in homes))


@_provides("current_arg_scope")
@_provides("_current_arg_scope")
def current_arg_scope() -> Scope:
    return _stack[-1]


@_provides("_get_arg_stack")
def _get_arg_stack() -> list[Scope]:
    return _stack


@_provides("arg_scope_func_key")
@_provides("_key_op")
def arg_scope_func_key(op: Any) -> str:
    return getattr(op, "_key_op", None) or str(op)


@_provides("has_arg_scope")
def has_arg_scope(func: Any) -> bool:
    return arg_scope_func_key(func) in _scoped


@_provides("arg_scoped_arguments")
def arg_scoped_arguments(func: Any) -> tuple[str, ...]:
    assert has_arg_scope(func), f"{func} is not decorated with @add_arg_scope"
    parameters = inspect.signature(func).parameters.values()
    return tuple(parameter.name for parameter in parameters if parameter.default is not parameter.empty)


@_provides("arg_scope")
@contextlib.contextmanager
def arg_scope(list_ops_or_scope: Any, **kwargs: Any) -> Iterator[Scope]:
    """Gives the listed functions these defaults, or brings back a scope that an earlier `with` yielded."""
    if isinstance(list_ops_or_scope, dict):
        if kwargs:
            raise ValueError(f"an arg_scope that is used again takes no further arguments, but got {sorted(kwargs)}")
        scope = dict(list_ops_or_scope)
    elif isinstance(list_ops_or_scope, (list, tuple)):
        scope = dict(_stack[-1])
        for function in list_ops_or_scope:
            if not has_arg_scope(function):
                raise ValueError(f"{getattr(function, '__name__', function)} is not decorated with @add_arg_scope")
            key = arg_scope_func_key(function)
            scope[key] = {**scope.get(key, {}), **kwargs}
    else:
        raise TypeError(f"arg_scope takes a list of functions or an earlier scope, not {list_ops_or_scope!r}")
    _stack.append(scope)
    try:
        yield scope
    finally:
        _stack.pop()


@_provides("add_arg_scope")
def add_arg_scope(func: Callable[..., Any]) -> Any:
    return scoped_as(arg_scope_func_key(func), func)


def scoped_as(key: str, function: Callable[..., Any]) -> Any:
    """Functions with one key get the same defaults."""

    @functools.wraps(function)
    def with_defaults(*arguments: Any, **keywords: Any) -> Any:
        defaults = _stack[-1].get(key)
        return function(*arguments, **({**defaults, **keywords} if defaults else keywords))

    _scoped[key] = function
    with_defaults._key_op = key  # type: ignore[attr-defined]
    return with_defaults
