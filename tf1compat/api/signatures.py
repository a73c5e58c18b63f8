"""Puts a release's parameter names, order and defaults in front of an implementation."""

import ast
import enum
import functools
import inspect
import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any

import tensorflow.compat.v1 as tf
from absl import flags

from tf1compat.names.table import Entry

# absl files a flag under the module that defined it, which --help goes by, and that is never a forwarder.
flags.disclaim_key_flags()

Parameter = inspect.Parameter
_NAMED = (Parameter.POSITIONAL_OR_KEYWORD, Parameter.KEYWORD_ONLY)


def recorded_signature(detail: str) -> inspect.Signature:
    """Turns a parameter list of the table into a signature. A default that is no constant is `...`."""
    function = ast.parse(f"def _({detail}): pass").body[0]
    assert isinstance(function, ast.FunctionDef)
    arguments = function.args
    defaults = [Parameter.empty] * (len(arguments.args) - len(arguments.defaults)) + [
        getattr(tf, node.attr) if isinstance(node, ast.Attribute) else ast.literal_eval(node)
        for node in arguments.defaults
    ]
    parameters = [
        Parameter(argument.arg, Parameter.POSITIONAL_OR_KEYWORD, default=default)
        for argument, default in zip(arguments.args, defaults)
    ]
    if arguments.vararg:
        parameters.append(Parameter(arguments.vararg.arg, Parameter.VAR_POSITIONAL))
    if arguments.kwarg:
        parameters.append(Parameter(arguments.kwarg.arg, Parameter.VAR_KEYWORD))
    return inspect.Signature(parameters)


def actual_signature(value: Any) -> inspect.Signature | None:
    try:
        if not inspect.isclass(value):
            return inspect.signature(value)
        constructor = value.__new__ if value.__init__ is object.__init__ else value.__init__
        return inspect.Signature(list(inspect.signature(constructor).parameters.values())[1:])
    except (TypeError, ValueError):
        return None


def agrees(old: inspect.Signature, new: inspect.Signature, *, exactly: bool) -> bool:
    """Whether every old call means the same to `new`; `exactly` also forbids further parameters."""
    olds, news = list(old.parameters.values()), list(new.parameters.values())
    if not exactly:
        olds = [parameter for parameter in olds if parameter.kind != Parameter.VAR_KEYWORD]
    if len(news) < len(olds) or (exactly and len(news) > len(olds)):
        return False
    return all(map(_same_parameter, olds, news))


def _same_parameter(old: Parameter, new: Parameter) -> bool:
    if old.kind != new.kind or (old.kind in _NAMED and old.name != new.name):
        return False
    if old.default is ...:
        return new.default is not Parameter.empty
    return old.default is new.default or (type(old.default) is type(new.default) and old.default == new.default)


def is_known_by_identity(entry: Entry, old: inspect.Signature, new: inspect.Signature) -> bool:
    """Keras compares losses and activations, as when it chooses an accuracy, so those get no wrapper."""
    if not re.search(r"\bkeras\.(activations|losses|metrics)\.[a-z]", entry.name):
        return False
    olds, news = ([(each.name, each.default) for each in side.parameters.values()] for side in (old, new))
    return olds == news[: len(olds)]


def fit(entry: Entry, value: Any, renamed: Mapping[str, str], spellings: Iterable[str]) -> Any:
    """The value itself where its signature is already the old one, and else a thin wrapper or subclass.

    A function must also have one of its old names, under which libraries register and save it.
    """
    if entry.kind not in ("function", "class") or entry.detail == "?" or not callable(value):
        return value
    old, new = recorded_signature(entry.detail), actual_signature(value)
    # arg_scope fills in the arguments that a call leaves out, which a wrapper would not leave out.
    is_scoped = hasattr(value.func if isinstance(value, functools.partial) else value, "_key_op")
    is_named = not inspect.isfunction(value) or any(name.rpartition(".")[2] == value.__name__ for name in spellings)
    if new is None or is_scoped or (is_named and agrees(old, new, exactly=not inspect.isclass(value))):
        return value
    if is_named and is_known_by_identity(entry, old, new):
        return value
    kinds = [parameter.kind for parameter in [*old.parameters.values(), *new.parameters.values()]]
    if Parameter.VAR_POSITIONAL in kinds:
        return value
    renamed = {**_renamed_in_place(old, new), **renamed}
    if inspect.isclass(value):
        return _fitted_class(entry, value, old, new, renamed)
    wrapper = _forwarder(entry, value, old, new, renamed, is_method=False)
    # Lets pickle find it again.
    wrapper.__module__, wrapper.__qualname__ = "tf1compat.api.served", entry.name
    wrapper.__doc__ = value.__doc__
    return wrapper


def _renamed_in_place(old: inspect.Signature, new: inspect.Signature) -> dict[str, str]:
    """A parameter that both require, in the same position, is the same one under another name."""
    pairs = zip(old.parameters.values(), new.parameters.values())
    return {
        was.name: now.name
        for was, now in pairs
        if was.name not in new.parameters and now.name not in old.parameters
        if was.default is now.default is Parameter.empty and was.kind == now.kind == Parameter.POSITIONAL_OR_KEYWORD
    }


def _fitted_class(
    entry: Entry, base: type, old: inspect.Signature, new: inspect.Signature, renamed: Mapping[str, str]
) -> type:
    if issubclass(base, (enum.Enum, tuple, BaseException)):
        return base

    def is_instance(cls: type, instance: object) -> bool:
        return isinstance(instance, base) if cls is fitted else type(base).__instancecheck__(cls, instance)  # type: ignore[call-arg]

    def is_subclass(cls: type, other: type) -> bool:
        # Through `type`, because an abstract base would ask its subclasses in turn.
        return type.__subclasscheck__(base if cls is fitted else cls, other)

    # Objects that TensorFlow makes of the base class must still pass for the old class.
    checks = {"__instancecheck__": is_instance, "__subclasscheck__": is_subclass}
    metaclass = type(type(base).__name__, (type(base),), checks)
    constructor = _forwarder(entry, base.__init__, old, new, renamed, is_method=True)  # type: ignore[misc]
    fitted = metaclass(base.__name__, (base,), {"__init__": constructor, "__doc__": base.__doc__})
    fitted.__module__, fitted.__qualname__ = "tf1compat.api.served", entry.name
    return fitted


def _forwarder(
    entry: Entry,
    target: Callable[..., Any],
    old: inspect.Signature,
    new: inspect.Signature,
    renamed: Mapping[str, str],
    is_method: bool,
) -> Any:
    """Compiled, so that a call costs one frame and a wrong call gets Python's own TypeError."""
    takes_any = any(parameter.kind == Parameter.VAR_KEYWORD for parameter in new.parameters.values())
    scope: dict[str, Any] = {"_target": target, "_refuse": _refuse, "__name__": __name__, "__file__": __file__}
    declared, passed, checks = ["self"] * is_method, ["self"] * is_method, []
    for name, parameter in old.parameters.items():
        if parameter.kind == Parameter.VAR_KEYWORD:
            declared.append(f"**{name}")
            passed.append(f"**{name}")
            continue
        new_name = renamed.get(name, name)
        new_default = new.parameters[new_name].default if new_name in new.parameters else Parameter.empty
        has_new_default = new_default is not Parameter.empty
        # The implementation may test its own default with `is`.
        is_todays = parameter.default is ... or (isinstance(new_default, str) and new_default == parameter.default)
        default = new_default if is_todays and has_new_default else parameter.default
        scope[f"_old_{name}"], scope[f"_new_{name}"] = default, new_default
        declared.append(name if default is Parameter.empty else f"{name}=_old_{name}")
        if new_name in new.parameters:
            # Old generated wrappers wrote None for "the op's default".
            means_default = default is None and has_new_default and new_default is not None and name != "name"
            passed.append(f"{new_name}={f'_new_{name} if {name} is None else ' * means_default}{name}")
        elif takes_any:
            passed.append(f"**({{}} if {name} is _old_{name} else {{{new_name!r}: {name}}})")
        else:
            checks.append(f"    if {name} is not _old_{name}: _refuse({entry.name!r}, {name!r}, {name}, _old_{name})\n")
    own_name = "__init__" if is_method else entry.name.rpartition(".")[2]
    source = f"def {own_name}({', '.join(declared)}):\n{''.join(checks)}    return _target({', '.join(passed)})"
    exec(compile(source, f"{__file__}:tf.{entry.name}", "exec"), scope)
    scope[own_name].refused_parameters = [check.split()[1] for check in checks]
    return scope[own_name]


def _refuse(function: str, parameter: str, value: object, default: object) -> None:
    if type(value) is not type(default) or value != default:
        raise NotImplementedError(f"tf1compat cannot honour the argument {parameter}={value!r} of tf.{function}")


def drop_annotations(function: Any) -> None:
    """The old functions had none, and libraries compare their argument specs with those of their own."""
    while inspect.isfunction(function):
        function.__annotations__ = {}
        if signature := vars(function).get("__signature__"):
            plain = [parameter.replace(annotation=Parameter.empty) for parameter in signature.parameters.values()]
            vars(function)["__signature__"] = inspect.Signature(plain)
        if (decorator := vars(function).get("_tf_decorator")) and decorator.decorator_argspec:
            decorator._decorator_argspec = decorator.decorator_argspec._replace(annotations={})
        function = getattr(function, "__wrapped__", None)
