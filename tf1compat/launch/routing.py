"""Lets `import` choose by caller: old code gets a provider's module, everyone else the real one.

The real modules stay in `sys.modules` untouched, because swapping or patching them breaks modern libraries.
"""

import builtins
import dis
import functools
import importlib
import importlib.util
import random
import sys
import threading
from collections.abc import Collection, Iterable, Mapping, Sequence
from types import FrameType, ModuleType
from typing import Any, Protocol

from tf1compat.launch import namesakes
from tf1compat.period.callers import is_old_caller, is_old_file

_IMPORTING_BY_NAME = ("pydoc", "pkgutil", "unittest.mock")  # They look up a dotted name for their caller.


class Provider(Protocol):
    """Gives old code its view of some packages."""

    @property
    def roots(self) -> Collection[str]:
        """The top-level names that it answers for."""

    def module(self, name: str) -> ModuleType:
        """The view of a dotted module name, or ModuleNotFoundError.

        Each view must be reachable from its parent's by attribute. C code such as pickle imports a name and
        then reads `sys.modules`, so the call must also leave something there under that name.
        """


def install(providers: Iterable[Provider]) -> None:
    by_root = {root: provider for provider in providers for root in provider.roots}
    real_import, real_import_module = builtins.__import__, importlib.import_module

    @functools.wraps(real_import)
    def routed_import(
        name: str,
        globals: Mapping[str, Any] | None = None,
        locals: Mapping[str, Any] | None = None,
        fromlist: Sequence[str] | None = (),
        level: int = 0,
    ) -> ModuleType:
        try:
            root = name.partition(".")[0] if level == 0 and isinstance(name, str) else ""
            if served := _served_as(root):
                module = by_root["tensorflow"].module(served.__name__ + name.removeprefix(root))
                return module if fromlist else served
            caller = sys._getframe().f_back
            if namesakes.has(root):
                # A name that is computed, as by runpy or pickle, is the program's.
                with namesakes.chosen(root, is_old_caller(caller) or not (caller and _is_statement(caller))):
                    return real_import(name, globals, locals, fromlist, level)
            if root not in by_root or not is_old_caller(caller, _IMPORTING_BY_NAME):
                if not root or root in sys.modules:
                    return real_import(name, globals, locals, fromlist, level)
                state = random.getstate()
                module = real_import(name, globals, locals, fromlist, level)
                _undo_draws(root, state)
                return module
            provider = by_root[root]
            module = provider.module(name)
            if not fromlist:
                return provider.module(root)
            _import_submodules(provider, module, name, fromlist, _is_statement(sys._getframe(1)))
            return module
        except BaseException as error:
            _drop_own_frame(error)
            raise

    @functools.wraps(real_import_module)
    def routed_import_module(name: str, package: str | None = None) -> ModuleType:
        try:
            absolute = importlib.util.resolve_name(name, package) if package else name
            root = absolute.partition(".")[0]
            if namesakes.has(root):
                with namesakes.chosen(root, is_old_caller(sys._getframe().f_back)):
                    return real_import_module(name, package)
            provider = by_root.get(root)
            if provider is not None and is_old_caller(sys._getframe().f_back, _IMPORTING_BY_NAME):
                return provider.module(absolute)
            return real_import_module(name, package)
        except BaseException as error:
            _drop_own_frame(error)
            raise

    builtins.__import__ = routed_import
    importlib.import_module = routed_import_module


def _served_as(root: str) -> ModuleType | None:
    """As after `sys.modules["keras"] = tf.keras`, by which a library serves both kinds of Keras."""
    module = None if root.startswith("tensorflow") else sys.modules.get(root)
    return module if type(module).__module__ == "tf1compat.api.views" else None


def _undo_draws(package: str, state: Any) -> None:
    """Some of today's packages draw a number as they load, which would shift all that a seeded program draws."""
    path = getattr(sys.modules.get(package), "__file__", None) if random.getstate() != state else None
    if path and not is_old_file(path) and threading.active_count() == 1:
        random.setstate(state)


def _is_statement(frame: FrameType) -> bool:
    """A call of `__import__` may list names that do not exist, and often does so to get the last module."""
    return frame.f_code.co_code[frame.f_lasti] == dis.opmap["IMPORT_NAME"]


def _import_submodules(
    provider: Provider, module: ModuleType, name: str, fromlist: Sequence[str], must_exist: bool
) -> None:
    for item in fromlist:
        if item in ("*", ""):
            continue
        try:
            getattr(module, item)
        except AttributeError as lack:
            try:
                provider.module(f"{name}.{item}")
            except ModuleNotFoundError as error:
                if error.name != f"{name}.{item}":
                    raise
                # Left alone, Python would take the real submodule from sys.modules, and lose the explanation.
                if must_exist:
                    raise ImportError(f"cannot import name {item!r} from {name!r}: {lack}", name=name) from None


def _drop_own_frame(error: BaseException) -> None:
    if error.__traceback__ is not None:
        error.__traceback__ = error.__traceback__.tb_next
