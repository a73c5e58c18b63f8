"""Serves what we do not rebuild from the Python files of the release's own wheel, which `tf1 install` fetches.

They run as old code, so what they import is ours wherever we have it. A module of contrib is run whole. Of a package,
whose `__init__.py` would import everything, and of tensorflow.python, only the statement that defines a name is run.
"""

import ast
import builtins
import copy
import functools
import importlib
import os
import threading
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from tf1compat.backend.active import release
from tf1compat.names.table import Entry, join, table

# The estimators of contrib.learn reach into these, further than our own forms of them go.
_PREFERRED = (
    "contrib.layers.python.layers.feature_column",
    "contrib.layers.python.layers.feature_column_ops",
    "contrib.learn.python.learn.estimators.run_config",
)
_folder = ""
_namespaces: dict[str, dict[str, Any]] = {}
_asked: set[tuple[str, str]] = set()
_loading = threading.RLock()


def use(folder: str) -> None:
    global _folder
    _folder = folder


def find_module(path: str) -> Entry | None:
    """An inner module that the tables do not list. Its package may go by a public name."""
    package, _, name = path.rpartition(".")
    paths = [path, *(join(real, name) for real in table(release()).other_paths(package))] if _folder else []
    return next((Entry(found, "module") for found in paths if has_module(found)), None)


def has_module(path: str) -> bool:
    return _file(path) is not None


def defines(module: str, name: str) -> bool:
    """Not while it is being looked up: a package's import of the name from itself must get no answer."""
    path = _real_path(module, name)
    with _loading:
        return has_module(path) and not name.startswith("__") and (path, name) not in _asked and _binds(path, name)


def is_preferred(module: str, name: str) -> bool:
    """Whether the name leads to one of the modules that only work with their own kind."""
    path = _real_path(module, name)
    if not _folder or not path.startswith(("contrib.layers", "contrib.learn")) or not defines(module, name):
        return False
    statement = definition(path, name)
    if isinstance(statement, ast.ImportFrom):
        source = str(statement.module).removeprefix("tensorflow.")
        return not has_module(join(source, name)) and source != path and is_preferred(source, statement.names[0].name)
    return path in _PREFERRED


def member(module: str, name: str) -> Any:
    path = _real_path(module, name)
    with _loading:
        _asked.add((path, name))
        try:
            return _namespace(path)[name]
        except Exception as error:
            raise AttributeError(
                f"tf.{join(module, name)} is not rebuilt by tf1compat, and that of TensorFlow {release()}'s own wheel "
                f"does not load: {str(error).rpartition('does not load: ')[2]}"
            ) from error
        finally:
            _asked.remove((path, name))


def _real_path(module: str, name: str) -> str:
    paths = [module, *table(release()).other_paths(module)] if _folder else []
    return next((path for path in paths if has_module(path) and _binds(path, name)), module)


def _file(path: str) -> str | None:
    base = os.path.join(_folder, *path.split("."))
    return next(filter(os.path.isfile, (f"{base}/__init__.py", f"{base}.py")), None) if _folder and path else None


def _namespace(path: str) -> dict[str, Any]:
    if path not in _namespaces:
        is_whole = path.startswith(("contrib.", "models.")) and not str(_file(path)).endswith("__init__.py")
        namespace = _namespaces[path] = _first_globals(path) if is_whole else OnDemand(path)
        if is_whole:
            try:
                importlib.import_module(f"tensorflow.{path}")  # It may look itself up in sys.modules.
                # The tables already say which of its names were public.
                _run([one for one in statements(path) if not _calls(one, "remove_undocumented")], namespace)
            except BaseException:
                del _namespaces[path]
                raise
    return _namespaces[path]


def _first_globals(path: str) -> dict[str, Any]:
    return {"__name__": f"tensorflow.{path}", "__file__": _file(path), "__builtins__": builtins, "__doc__": None}


def _run(body: list[ast.stmt], namespace: dict[str, Any]) -> None:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", SyntaxWarning)
        code = compile(ast.fix_missing_locations(ast.Module(body, [])), namespace["__file__"], "exec")
    exec(code, namespace)


def _calls(statement: ast.stmt, function: str) -> bool:
    call = getattr(statement, "value", None)
    return isinstance(call, ast.Call) and ast.unparse(call.func).endswith(function)


class OnDemand(dict[str, Any]):
    """The globals of a module, each defined when it is first read."""

    def __init__(self, path: str) -> None:
        super().__init__(_first_globals(path))
        self._path = path

    def keeps(self, decorator: str) -> bool:
        """The others would publish a definition in today's TensorFlow."""
        return "_export" not in decorator

    def __missing__(self, name: str) -> Any:
        statement = definition(self._path, name)
        if statement is None:
            raise KeyError(name)
        # The body of a class reads its globals without asking here.
        for inner in statement.body if isinstance(statement, ast.ClassDef) else ():
            for part in [*inner.decorator_list, inner.args] if isinstance(inner, ast.FunctionDef) else [inner]:
                for node in ast.walk(part):
                    if isinstance(node, ast.Name) and node.id != name and definition(self._path, node.id):
                        self[node.id]
        if isinstance(statement, ast.FunctionDef | ast.ClassDef):
            statement = copy.copy(statement)
            statement.decorator_list = [one for one in statement.decorator_list if self.keeps(ast.unparse(one))]
        _run([statement], self)
        if name not in self:
            raise KeyError(name)
        return self[name]


def _binds(path: str, name: str) -> bool:
    return definition(path, name) is not None


@functools.cache
def definition(path: str, name: str) -> ast.stmt | None:
    """The last statement that gives a module the name, without the other names that it imports."""
    # A package may import its members inside a `with` that silences warnings.
    flat = [inner for one in statements(path) for inner in (one.body if isinstance(one, ast.With) else [one])]
    for statement in reversed(flat):
        if isinstance(statement, ast.Import | ast.ImportFrom):
            source = getattr(statement, "module", None) or ""
            for alias in statement.names:
                is_of_another = source != f"tensorflow.{path}"  # One package imports * from itself.
                if alias.name == "*" and is_of_another and _exports(source.removeprefix("tensorflow."), name):
                    alias = ast.alias(name)
                if (alias.asname or alias.name.partition(".")[0]) == name:
                    narrowed = ast.ImportFrom(source, [alias], 0) if source else ast.Import([alias])
                    return ast.copy_location(narrowed, statement)
        elif name in _bound_by(statement):
            return statement
    return None


def _exports(path: str, name: str) -> bool:
    if not has_module(path) or name.startswith("_") or not _binds(path, name):
        return False
    listed = definition(path, "__all__")
    names = listed.value.elts if isinstance(listed, ast.Assign) and isinstance(listed.value, ast.List) else None
    return names is None or any(getattr(one, "value", None) == name for one in names)


def _bound_by(statement: ast.stmt) -> Iterator[str]:
    if isinstance(statement, ast.FunctionDef | ast.ClassDef):
        yield statement.name
    elif isinstance(statement, ast.Assign):
        for node in (node for target in statement.targets for node in ast.walk(target)):
            if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
                yield node.id
    elif isinstance(statement, ast.If | ast.Try):
        for inner in (node for node in ast.walk(statement) if isinstance(node, ast.stmt) and node is not statement):
            yield from (one.asname or one.name for one in getattr(inner, "names", ()) if isinstance(one, ast.alias))
            yield from _bound_by(inner) if not isinstance(inner, ast.If | ast.Try) else ()


@functools.cache
def statements(path: str) -> list[ast.stmt]:
    from tf1compat.period import protobufs
    from tf1compat.period.python2 import parsing

    source = Path(str(_file(path))).read_bytes()
    tree = parsing.parse(source, str(_file(path)), python2=False).tree
    if path.startswith("contrib.") and path.endswith("_pb2"):
        protobufs.rewrite(tree, source)
    return tree.body
