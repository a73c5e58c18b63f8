"""Numba's decorators. It compiles only NumPy's own functions, and `jit` once fell back to Python where it could not."""

import functools
import inspect
import types
from collections.abc import Callable
from typing import Any

import numba
import numpy as np
from numba.core.errors import NumbaError, UnsupportedBytecodeError

from tf1compat.period.libraries import table, views

_REFUSALS = (NumbaError, UnsupportedBytecodeError)


@functools.cache
def _numpy_with_aliases() -> types.ModuleType:
    module = types.ModuleType(np.__name__)
    aliases = {"int": np.int64, "float": np.float64, "float_": np.float64, "Inf": np.inf, "NaN": np.nan}
    vars(module).update(vars(np), **aliases)
    return module


class _CompilableGlobals(dict[str, Any]):
    """Looks a name up when Numba asks, since a function may use one that is defined after it."""

    def __init__(self, own: dict[str, Any]) -> None:
        super().__init__({name: value for name, value in own.items() if name.startswith("__")})
        self._own = own

    def __missing__(self, name: str) -> Any:
        value = self._own[name]
        if isinstance(value, types.ModuleType):
            return _numpy_with_aliases() if value.__name__ == "numpy" else views.real_module(value)
        if isinstance(value, _CompiledIfPossible):
            return value.compiled
        is_stand_in = str(getattr(value, "__module__", "")).startswith(table.OWN_PACKAGE)
        return getattr(np, name, value) if is_stand_in else value


def _compilable(function: Any) -> Any:
    if not inspect.isfunction(function):
        return function
    scope = _CompilableGlobals(function.__globals__)
    twin = types.FunctionType(function.__code__, scope, None, function.__defaults__, function.__closure__)
    twin.__qualname__, twin.__kwdefaults__ = function.__qualname__, function.__kwdefaults__
    return twin


class _CompiledIfPossible:
    def __init__(self, function: Any, compile: Callable[[Any], Any]) -> None:
        functools.update_wrapper(self, function)
        self.py_func = function
        try:
            self.compiled = compile(_compilable(function))
        except _REFUSALS:
            self.compiled = function

    def __call__(self, *arguments: Any, **keywords: Any) -> Any:
        try:
            return self.compiled(*arguments, **keywords)
        except _REFUSALS:
            if self.compiled is self.py_func:
                raise
            self.compiled = self.py_func
        return self.py_func(*arguments, **keywords)

    def __get__(self, instance: Any, owner: Any = None) -> Any:
        return self if instance is None else types.MethodType(self.py_func, instance)


def _decorator(stock: Any, may_fall_back: bool = False) -> Any:
    def decorator(*arguments: Any, **options: Any) -> Any:
        if arguments and inspect.isfunction(arguments[0]):
            return decorator(*arguments[1:], **options)(arguments[0])
        if may_fall_back and not options.pop("nopython", False):
            return lambda function: _CompiledIfPossible(function, stock(*arguments, **options))
        return lambda function: stock(*arguments, **options)(_compilable(function))

    return decorator


jit = autojit = _decorator(numba.jit, may_fall_back=True)
njit, vectorize, guvectorize = map(_decorator, (numba.njit, numba.vectorize, numba.guvectorize))
