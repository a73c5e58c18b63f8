"""What depends on the caller's frame: exec, eval, implicit relative imports, and raise."""

import builtins
import functools
import importlib
import importlib.machinery
import inspect
import sys
from types import CodeType, FrameType
from typing import Any

from tf1compat.period.python2.runtime.strings import as_bytes, has_high_bytes

__all__ = ["exception", "exception_items", "exec_statement", "has_sibling", "import_sibling", "import_star", "is_bound"]


@functools.lru_cache(256)
def _translate(source: str | bytes, path: str, mode: str, futures: str) -> CodeType:
    from tf1compat.period.python2 import meaning, parsing

    source = source.strip() if mode == "eval" else source
    if isinstance(source, str):
        source = as_bytes(source) if has_high_bytes(source) else str.__str__(source)
    parsed = parsing.parse(source, path, python2=True, futures=futures.split(", "))
    return meaning.compile_fragment(parsed, path, mode)


def _translate_file(source: bytes, path: str) -> CodeType:
    from tf1compat.period import loading

    return loading.translate(source, path, python2=True)


def _code(source: Any, path: str, mode: str, caller: FrameType) -> Any:
    source = as_bytes(source.read()) if hasattr(source, "read") else source
    if not isinstance(source, (str, bytes)):
        return source
    return _translate(source, path, mode, caller.f_globals.get("_py2_futures_", ""))


def _scopes(caller: FrameType, globals: Any, locals: Any) -> tuple[Any, Any]:
    return (caller.f_globals, caller.f_locals if locals is None else locals) if globals is None else (globals, locals)


def exec_statement(source: Any, globals: Any = None, locals: Any = None, *, assigned: Any = None) -> None:
    """A function's locals cannot be written from outside, so its translation reads them from `assigned`."""
    caller = sys._getframe(1)
    if isinstance(source, tuple):
        source, globals, locals = (*source, None)[:3]
    code = _code(source, "<string>", "exec", caller)
    if assigned is None:
        builtins.exec(code, *_scopes(caller, globals, locals))
        return
    visible = {**caller.f_locals, **assigned}
    before = dict(visible)
    builtins.exec(code, {**caller.f_globals, **visible} if _has_inner_code(code) else caller.f_globals, visible)
    assigned.update({name: value for name, value in visible.items() if name not in before or before[name] is not value})


def _has_inner_code(code: CodeType) -> bool:
    """A comprehension could see the caller's locals, and now sees only globals."""
    return any(isinstance(constant, CodeType) and constant.co_name == "<listcomp>" for constant in code.co_consts)


def eval(source: Any, globals: Any = None, locals: Any = None) -> Any:
    caller = sys._getframe(1)
    code = _code(source, "<string>", "eval", caller)
    if globals is None and locals is None and caller.f_locals is not caller.f_globals:
        locals = {**caller.f_locals, **caller.f_locals.get("_py2_executed_", {})}
        globals = {**caller.f_globals, **locals} if _has_inner_code(code) else None
    return builtins.eval(code, *_scopes(caller, globals, locals))


def execfile(filename: str, globals: Any = None, locals: Any = None) -> None:
    with open(filename, "rb") as file:
        code = _translate_file(file.read(), filename)
    builtins.exec(code, *_scopes(sys._getframe(1), globals, locals))


def compile(source: Any, filename: str, mode: str, flags: int = 0, dont_inherit: bool = False) -> Any:
    if flags or not isinstance(source, (str, bytes)):
        return builtins.compile(source, filename, mode, flags, True)
    return _translate(source, filename, mode, "") if dont_inherit else _code(source, filename, mode, sys._getframe(1))


def input(prompt: Any = "") -> Any:
    caller = sys._getframe(1)
    return builtins.eval(_code(builtins.input(prompt), "<string>", "eval", caller), caller.f_globals, caller.f_locals)


def is_bound(name: str) -> bool:
    """Whether the caller has its own meaning for the name of a builtin."""
    caller = sys._getframe(1)
    return name in caller.f_globals or (not caller.f_code.co_flags & inspect.CO_OPTIMIZED and name in caller.f_locals)


@functools.cache
def _is_in_package(package: str, name: str) -> bool:
    spec = importlib.machinery.PathFinder.find_spec(name, list(getattr(sys.modules.get(package), "__path__", ())))
    return spec is not None and spec.origin is not None


def has_sibling(module: str) -> bool:
    package = sys._getframe(1).f_globals.get("__package__")
    return bool(package) and _is_in_package(package, module.partition(".")[0])


def import_sibling(module: str, wants_first_part: bool) -> Any:
    package = sys._getframe(1).f_globals["__package__"]
    imported = importlib.import_module(f"{package}.{module}")
    return sys.modules[f"{package}.{module.partition('.')[0]}"] if wants_first_part else imported


def import_star(statement: str) -> None:
    """For one inside a function. The names become the module's, where it has none of its own."""
    caller, imported = sys._getframe(1), dict[str, Any]()
    builtins.exec(_code(statement, "<string>", "exec", caller), caller.f_globals, imported)
    caller.f_globals.update(imported | caller.f_globals)


def exception(kind: Any, value: Any = None, traceback: Any = None) -> Any:
    while isinstance(kind, tuple):
        kind = kind[0]
    if not isinstance(kind, type):
        error = kind
    elif isinstance(value, kind):
        error = value
    else:
        error = kind(*(() if value is None else value if isinstance(value, tuple) else (value,)))
    return error if traceback is None else error.with_traceback(traceback)


def exception_items(value: Any) -> Any:
    """An exception was a sequence of its arguments."""
    return value.args if isinstance(value, BaseException) and not hasattr(value, "__getitem__") else value
