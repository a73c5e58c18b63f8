"""Compiles old code's files, translated where they need it, wherever Python would have compiled them."""

import ast
import contextlib
import functools
import importlib.machinery
import importlib.util
import marshal
import os
import re
import runpy
import sys
import warnings
from collections.abc import Callable, Iterator
from types import CodeType, ModuleType
from typing import Any

from tf1compat.backend import patch
from tf1compat.period import callers
from tf1compat.period.rewriting import float_sizes, members, numbers, tables

PYTEST_ASSERTS = "_pytest.assertion.rewrite"
# Python 3 source that may need more than today's compiler gives it.
_NEEDS_TRANSLATION = re.compile(rb"raise StopIteration|descriptor\.FileDescriptor\(|(?<![\w.])(?:exec|compile)\(")


def needs_translation(source: bytes) -> bool:
    return bool(numbers.applies_to(source) or _NEEDS_TRANSLATION.search(source) or members.mentions().search(source))


def install(python2: bool) -> None:
    loader = importlib.machinery.SourceFileLoader
    stock_get_code, stock_code_from_file = loader.get_code, runpy._get_code_from_file  # type: ignore[attr-defined]

    @functools.wraps(stock_get_code)
    def get_code(self: Any, fullname: str) -> Any:
        if callers.is_installed_old_file(self.path):
            return _library_code(self.get_data(self.path), self.path, python2, lambda: stock_get_code(self, fullname))
        if callers.is_old_file(self.path):
            source = self.get_data(self.path)
            if python2 or needs_translation(source):
                return _cached_translation(source, self.path, python2)
            try:
                with _without_syntax_warnings():
                    return stock_get_code(self, fullname)
            except SyntaxError:
                pass
            return _cached_translation(source, self.path, python2)
        return stock_get_code(self, fullname)

    def get_code_from_file(*arguments: Any) -> Any:
        """This is how a spawned worker loads the main script. Its signature varies with the Python."""
        path = os.fsdecode(arguments[-1])
        if path.endswith(".pyc") or not callers.is_old_file(path):
            return stock_code_from_file(*arguments)
        with open(path, "rb") as file:
            code = compile_source(file.read(), path, python2)
        gives_path_too = isinstance(stock_code_from_file(*arguments[:-1], os.devnull), tuple)
        return (code, path) if gives_path_too else code

    loader.get_code = get_code  # type: ignore[method-assign]
    runpy._get_code_from_file = get_code_from_file  # type: ignore[attr-defined]
    if PYTEST_ASSERTS in sys.modules:
        _translate_tests(sys.modules[PYTEST_ASSERTS].AssertionRewritingHook, python2)


def _translate_tests(loader: type, python2: bool) -> None:
    """Pytest compiles these itself. Its cache is passed over, since a run without tf1compat shares it."""

    def execute(stock: Any, self: Any, module: ModuleType) -> None:
        path = str(module.__file__)
        source = self.get_data(path)
        if callers.is_old_file(path) and (python2 or needs_translation(source)):
            exec(compile_tree(translated_tree(source, path, python2, with_asserts=True), path), vars(module))
        else:
            stock(self, module)

    patch.wrap(loader, "exec_module", execute)


def _library_code(source: bytes, path: str, python2: bool, stock_code: Callable[[], Any]) -> Any:
    """A library is Python 3, unless it was only ever written for Python 2."""
    if not (python2 and _needs_python2(source, path)):
        if not needs_translation(source):
            with contextlib.suppress(SyntaxError), _without_syntax_warnings():
                return stock_code()
        with contextlib.suppress(SyntaxError):
            return _cached_translation(source, path, False)
    from tf1compat.period.python2 import runtime

    runtime.install()
    return _cached_translation(source, path, True)


def _needs_python2(source: bytes, path: str) -> bool:
    """Whether it has names that Python 3 lacks, in a package that makes no claim to run there."""
    from tf1compat.period.python2.evidence import Witness

    folder = callers.installed_folder_of(path)
    return path not in _files_for_python3(folder) and Witness(path, source).old_name is not None


@functools.cache
def _files_for_python3(folder: str) -> set[str]:
    from importlib import metadata

    return {
        str(file.locate())
        for package in metadata.distributions(path=[folder])
        if any("Python :: 3" in line for line in package.metadata.get_all("Classifier", []))
        for file in package.files or ()
    }


def compile_source(source: bytes, path: str, python2: bool) -> CodeType:
    if not python2 and not needs_translation(source):
        with contextlib.suppress(SyntaxError, ValueError), _without_syntax_warnings():
            return compile(source, path, "exec", dont_inherit=True)
    return _cached_translation(source, path, python2)


@contextlib.contextmanager
def _without_syntax_warnings() -> Any:
    """The Python of the time said nothing about "\\d" or `is 0`."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", SyntaxWarning)
        yield


@contextlib.contextmanager
def _room_for_deep_trees(path: str) -> Iterator[None]:
    """A sum of many terms is a deep tree."""
    limit = sys.getrecursionlimit()
    try:
        sys.setrecursionlimit(limit + 10_000)
        yield
    except (RecursionError, MemoryError):
        raise SyntaxError("this is nested too deeply", (path, 1, 1, None)) from None
    finally:
        sys.setrecursionlimit(limit)


def translate(source: bytes, path: str, python2: bool) -> CodeType:
    return compile_tree(translated_tree(source, path, python2), path)


def translated_tree(source: bytes, path: str, python2: bool, with_asserts: bool = False) -> ast.Module:
    """Pytest's asserts show the user's own expressions if they come first, but they take Python 2's calls apart."""
    from tf1compat.period import protobufs
    from tf1compat.period.python2 import meaning, parsing

    with _room_for_deep_trees(path):
        parsed = parsing.parse(source, path, python2=python2)
        if parsed.is_python2 and not python2:
            line, what = parsed.sign or (1, "syntax")
            raise SyntaxError(f"this file has {what} of Python 2: run it with --python2", (path, line, 1, None))
        if path.endswith("_pb2.py"):
            protobufs.rewrite(parsed.tree, source)
        if with_asserts and not parsed.is_python2:
            _explain_asserts(parsed.tree, source, path)
        tree = meaning.rewrite(
            parsed, is_fragment=False, has_arrays=numbers.applies_to(source), has_tables=tables.applies_to(source)
        )
        if with_asserts and parsed.is_python2:
            _explain_asserts(tree, source, path)
        return tree


def _explain_asserts(tree: ast.Module, source: bytes, path: str) -> None:
    sys.modules[PYTEST_ASSERTS].rewrite_asserts(tree, source, path)
    ast.fix_missing_locations(tree)


def compile_tree(tree: ast.Module, path: str, flags: int = 0) -> CodeType:
    with _room_for_deep_trees(path), _without_syntax_warnings():
        return compile(tree, path, "exec", flags, dont_inherit=True)


@functools.cache
def _translator_stamp() -> bytes:
    here = os.path.dirname(__file__)
    files = [os.path.join(folder, name) for folder, _, names in os.walk(here) for name in names if name[-4:] != ".pyc"]
    return importlib.util.MAGIC_NUMBER + repr((sys.flags.optimize, max(map(os.path.getmtime, files)))).encode()


def _cached_translation(source: bytes, path: str, python2: bool) -> CodeType:
    """One cache file for each source file, outside the user's project. Losing it costs only time."""
    home = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")
    name = importlib.util.source_hash(os.fsencode(os.path.abspath(path))).hex()
    file = os.path.join(home, "tf1compat", "translated", name)
    era = bytes([python2, float_sizes.applies()])
    key = importlib.util.source_hash(_translator_stamp() + era + os.fsencode(path) + source)
    with contextlib.suppress(OSError), open(file, "rb") as cached:
        stored_key, checksum, data = cached.read(len(key)), cached.read(len(key)), cached.read()
        if stored_key == key and checksum == importlib.util.source_hash(data):
            return marshal.loads(data)
    code = translate(source, path, python2)
    data = marshal.dumps(code)
    with contextlib.suppress(OSError):
        os.makedirs(os.path.dirname(file), exist_ok=True)
        with open(f"{file}.{os.getpid()}", "wb") as draft:
            draft.write(key + importlib.util.source_hash(data) + data)
        os.replace(draft.name, file)
    return code
