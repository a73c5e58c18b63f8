"""Finds public functions and gradients as the old release's wheel defines them, for counting their ops.

The private functions that they call are the wheel's too. Public ones, classes and generated ops are ours.
"""

import ast
import builtins
import collections
import datetime
import functools
from types import ModuleType, SimpleNamespace
from typing import Any

from tf1compat.api import old_wheel, views
from tf1compat.backend.active import options, release
from tf1compat.backend.internals import ResourceVariable
from tf1compat.names.table import table

_COMPOSITES = ("python.ops.", "python.training.")
_CALENDAR = "python.compat.compat"
_WITH_GRADIENTS = "array control_flow data_flow image linalg manip math nn sparse spectral state tensor_array".split()


def function(name: str) -> Any:
    places = ((module, member) for module, member in _places().get(name, ()) if member in _functions(module))
    return next((_globals(module)[member] for module, member in places), None)


def gradient(op_type: str) -> Any:
    module, member = _gradients().get(op_type, ("", ""))
    return _globals(module)[member] if module else None


class _Globals(old_wheel.OnDemand):
    def keeps(self, decorator: str) -> bool:
        """The others would register a definition, or warn of it."""
        return decorator.endswith("contextmanager")

    def __missing__(self, name: str) -> Any:
        if name == "range" and options().python2 and name not in _functions(self._path):
            return lambda *bounds: list(range(*bounds))  # What einsum builds depends on that.
        if name == "_resource_variable_type":  # Another module filled it in.
            return ResourceVariable
        statement = old_wheel.definition(self._path, name)
        if statement is None and not hasattr(builtins, name):
            return self._generated(name)
        value = super().__missing__(name)
        if isinstance(value, ModuleType) and isinstance(statement, ast.ImportFrom):
            path = f"{statement.module}.{statement.names[0].name}".removeprefix("tensorflow.")
            if path == _CALENDAR:
                value = SimpleNamespace(forward_compatible=_had_come)
            self[name] = _Module(path, value) if path.startswith(_COMPOSITES) else value
        return self[name]

    def _generated(self, name: str) -> Any:
        """The wheel's generated files are not kept, so an import of * from one gives nothing."""
        package, _, module = self._path.rpartition(".")
        return getattr(views.View(f"{package}.gen_{module}"), name)


_globals = functools.cache(_Globals)


def _had_come(year: int, month: int, day: int) -> bool:
    """A release built its newest ops only from a certain day on, and went by its own date."""
    return _globals(_CALENDAR)["_FORWARD_COMPATIBILITY_HORIZON"] > datetime.date(year, month, day)


class _Module:
    def __init__(self, path: str, ours: ModuleType) -> None:
        self._path, self._ours = path, ours

    def __getattr__(self, member: str) -> Any:
        entry = table(release()).member(self._path, member)
        if member in _functions(self._path) and (entry is None or entry.kind == "private"):
            return _globals(self._path)[member]
        return getattr(self._ours, member)


@functools.cache
def _functions(module: str) -> dict[str, ast.FunctionDef]:
    statements = old_wheel.statements(module) if old_wheel.has_module(module) else []
    return {one.name: one for one in statements if isinstance(one, ast.FunctionDef)}


@functools.cache
def _places() -> dict[str, list[tuple[str, str]]]:
    """The inner modules that have each public name, with what they call it."""
    names, places = table(release()), collections.defaultdict(list)
    for module in (module for module in names.internal if module.startswith(_COMPOSITES)):
        for member in names.members(module):
            if (entry := names.member(module, member)) and entry.kind == "function":
                places[entry.name].append((module, member))
    return places


@functools.cache
def _gradients() -> dict[str, tuple[str, str]]:
    found = {}
    for module in (f"python.ops.{topic}_grad" for topic in _WITH_GRADIENTS):
        registrations = [
            (name, one) for name, function in _functions(module).items() for one in function.decorator_list
        ]
        for statement in old_wheel.statements(module) if old_wheel.has_module(module) else ():
            match statement:
                case ast.Expr(ast.Call(decorator, [ast.Name(name)])):
                    registrations.append((name, decorator))
        for name, decorator in registrations:
            match decorator:
                case ast.Call(ast.Attribute(attr="RegisterGradient"), [ast.Constant(str(op_type))]):
                    found[op_type] = module, name
    return found
