"""The repaired tf-slim that contrib.framework, layers, losses, metrics and slim stand on.

Its modules see TensorFlow as the active release had it, with our tf.layers and our arg_scope.
"""

import collections
from collections.abc import Callable
from types import ModuleType, SimpleNamespace
from typing import Any

from tf1compat.backend.active import release
from tf1compat.backend.slim_copy import SlimCopy
from tf1compat.changes import registry
from tf1compat.changes.contrib.framework import arg_scopes
from tf1compat.changes.faithful import tf
from tf1compat.changes.layers import functional, utils
from tf1compat.changes.layers.inner_names import tensorflow_member
from tf1compat.changes.layers.input_checks import Demands
from tf1compat.names.table import table


def _undeprecated(*arguments: Any, **keywords: Any) -> Callable[[Any], Any]:
    return lambda function: function


# What tf-slim gets in place of these members of TensorFlow.
_SUBSTITUTES: dict[str, Any] = {
    "python.util.deprecation.deprecated": _undeprecated,
    "python.util.deprecation.deprecated_args": _undeprecated,
    "python.keras.engine.input_spec.InputSpec": Demands,
    "python.layers.core.flatten": functional.flatten,
    "python.ops.init_ops.zeros_initializer": lambda: utils.zeros,
    "python.ops.init_ops.ones_initializer": lambda: utils.ones,
}
_adaptations: dict[str, list[Callable[[Any], None]]] = collections.defaultdict(list)


def _member(module: str, member: str) -> Any:
    if (module, member) == ("python.ops.variable_scope", "variable"):
        return tf.Variable
    return _SUBSTITUTES.get(f"{module}.{member}") or tensorflow_member(module, member)


def _adapt(name: str, module: ModuleType) -> None:
    for adaptation in _adaptations[name]:
        adaptation(module)


_copy = SlimCopy(_member, _adapt)
_copy.replace("ops.arg_scope", arg_scopes)
slim_module = _copy.module


def adapts(name: str) -> Callable[[Callable[[Any], None]], Callable[[Any], None]]:
    """Registers a function that gives a module of tf-slim the release's behaviour, as soon as it is loaded."""

    def register(adaptation: Callable[[Any], None]) -> Callable[[Any], None]:
        _adaptations[name].append(adaptation)
        return adaptation

    return register


def lend(old_modules: str, *names: str) -> None:
    """Lets members of these old modules come from these modules of tf-slim, which load when first asked."""

    class Lender:
        def __getattr__(self, member: str) -> Any:
            for name in names:
                value = getattr(slim_module(name), member, None)
                if value is not None:
                    return value
            raise AttributeError(member)

    for old_module in old_modules.split():
        registry.provides(f"contrib.{old_module}.*")(Lender())


def provide_scoped(name: str, function: Any) -> Any:
    """Serves a function that takes part in arg_scope behind the release's signature. Returns it with its own."""
    key = arg_scopes.arg_scope_func_key(function)
    plain = function.__wrapped__ if hasattr(function, "_key_op") else function
    entry = table(release()).find(name)

    def wrap(fitted: Any) -> Any:
        served = arg_scopes.scoped_as(key, fitted)
        # `repeat` and `stack` name their scopes after the function; pickle goes by the other two.
        served.__name__, served.__module__ = plain.__name__, "tf1compat.api.served"
        served.__qualname__ = entry.name if entry else name
        return served

    registry.provides(name, *([entry.name] if entry else []), wrap=wrap)(plain)
    return arg_scopes.scoped_as(key, plain)


def namespace(module: Any, **changes: Any) -> Any:
    """A view of a module in which some members differ."""
    return type("Changed", (SimpleNamespace,), {"__getattr__": lambda _, name: getattr(module, name)})(**changes)
