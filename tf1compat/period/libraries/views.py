"""Answers old code's imports of other libraries with views: the real module, seen through moves.tsv."""

import functools
import importlib
import sys
from types import ModuleType
from typing import Any

from tf1compat.period import callers
from tf1compat.period.libraries import table

_UNRESOLVED = object()


def _import(name: str) -> ModuleType:
    return importlib.import_module(table.OWN_PACKAGE + name if name.startswith(".") else name)


def _load(source: str) -> Any:
    module, _, path = source.partition(":")
    return functools.reduce(getattr, path.split("."), _import(module))


class LibraryProvider:
    def __init__(self, python2: bool) -> None:
        self._rows = table.rows(python2)
        self._owners = table.owners(python2)
        self.roots = self._owners[""]
        self._views: dict[str, tuple[ModuleType | None, ModuleType]] = {}
        self._waiting_members: dict[str, list[str]] = {}
        self._classes = set()
        for name, row in self._rows.items():
            if row.kind == "member":
                self._classes.add(name.rpartition(".")[0])
                self._waiting_members.setdefault(name.rsplit(".", 2)[0], []).append(name)

    def module(self, name: str) -> ModuleType:
        row = self._rows.get(name)
        is_moved = row is not None and row.kind == "module"
        known = self._views.get(name)
        if known and known[0] is sys.modules.get(name):
            return known[1]
        real = _real_module(name, is_moved)
        self.add_members()
        if real is not None and _is_projects_own(real):
            return real
        sources = row.source.split() if row and is_moved else []
        if real is None and len(sources) == 1 and name not in self._owners and sources[0][0] != ".":
            return self.module(sources[0]) if sources[0] in self._owners else _import(sources[0])
        members = self._members(name)
        if real is not None and not members and not sources:
            return real
        modules = [real] * (real is not None) + [_import(source) for source in sources]
        view = _make_view(name, modules, members, self)
        self._views[name] = real, view
        return view

    def _members(self, module: str) -> list[str]:
        return [member for member in self._owners.get(module, ()) if f"{module}.{member}" not in self._classes]

    def resolve(self, name: str) -> Any:
        row = self._rows.get(name)
        return _load(row.source) if row and row.kind == "name" else self.module(name)

    def is_star_imported(self, name: str) -> bool:
        row = self._rows.get(name)
        return row is not None and row.kind == "name"

    def add_members(self) -> None:
        """Gives the classes of every library that is loaded by now their old members."""
        for module in [module for module in self._waiting_members if module in sys.modules]:
            if getattr(getattr(sys.modules[module], "__spec__", None), "_initializing", False):
                continue
            from tf1compat.period.libraries.members import add_member

            for name in self._waiting_members.pop(module, ()):
                _, owner, member = name.rsplit(".", 2)
                if isinstance(getattr(sys.modules[module], owner, None), type):
                    load = functools.partial(_load, self._rows[name].source)
                    add_member(getattr(sys.modules[module], owner), member, load)


def _real_module(name: str, is_moved: bool) -> Any:
    """None for a module that has moved and left nothing behind."""
    if not is_moved:
        return importlib.import_module(name)
    import warnings

    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", DeprecationWarning)
            return importlib.import_module(name)
    except ModuleNotFoundError as error:
        is_library_missing = "." in name and error.name == name.partition(".")[0] and error.name != "distutils"
        if is_library_missing or not f"{name}.".startswith(f"{error.name}."):
            raise
        return None


def _is_projects_own(module: ModuleType) -> bool:
    """A project's own sets.py or yaml.py is not the library of that name."""
    path = vars(module).get("__file__") if isinstance(module, ModuleType) else None
    return isinstance(path, str) and callers.is_old_file(path)


def _make_view(name: str, modules: list[Any], members: list[str], provider: LibraryProvider) -> ModuleType:
    """All other state stays in the first module, so a patch made on either side shows on both."""
    main, *fallbacks = modules
    own: dict[str, Any] = dict.fromkeys([*members, "__all__"], _UNRESOLVED)
    own.update(__name__=name, __reduce_ex__=lambda protocol: (importlib.import_module, (name,)))

    def resolve(member: str) -> Any:
        if member == "__all__":
            public = getattr(main, "__all__", None) or [key for key in dir(main) if key[0] != "_"]
            return [*public, *(key for key in members if provider.is_star_imported(f"{name}.{key}"))]
        try:
            return provider.resolve(f"{name}.{member}")
        except ModuleNotFoundError as error:
            raise AttributeError(f"{name}.{member} needs a library that is not installed: {error}") from error

    class View(ModuleType):
        def __getattribute__(self, member: str) -> Any:
            if member in own:
                value = own[member]
                if value is _UNRESOLVED:
                    value = own[member] = resolve(member)
                return value
            try:
                return getattr(main, member)
            except AttributeError:
                for fallback in () if member.startswith("__") else fallbacks:
                    if hasattr(fallback, member):
                        return getattr(fallback, member)
                raise

        def __setattr__(self, member: str, value: Any) -> None:
            if member in own:
                own[member] = value
            else:
                setattr(main, member, value)

        def __delattr__(self, member: str) -> None:
            if member in own:
                own[member] = _UNRESOLVED
            else:
                delattr(main, member)

        def __dir__(self) -> list[str]:
            return sorted({*members, *(key for module in modules for key in dir(module))})

        def __repr__(self) -> str:
            return f"<module {name!r} as old code knew it, served by tf1compat>"

    return View(name)
