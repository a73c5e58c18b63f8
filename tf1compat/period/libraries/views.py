"""Answers old code's imports of other libraries with views: the real module, seen through moves.tsv."""

import importlib
import operator
import sys
from types import ModuleType
from typing import Any

from tf1compat.period import callers
from tf1compat.period.libraries import table

_OLD_OPTIONS = {
    "numpy": lambda numpy: numpy.set_printoptions(legacy="1.25"),  # A scalar showed as 0.5, not as np.float32(0.5).
    "pandas": lambda pandas: pandas.set_option("future.infer_string", False),  # A column of text held objects.
}


class Libraries:
    """Gives each file the views of its own dialect."""

    def __init__(self) -> None:
        self._by_dialect = LibraryProvider(python2=False), LibraryProvider(python2=True)
        self.roots = self._by_dialect[True].roots

    def module(self, name: str) -> ModuleType:
        return self._by_dialect[callers.is_python2_caller(sys._getframe(1))].module(name)


class LibraryProvider:
    def __init__(self, python2: bool) -> None:
        self._rows = table.rows(python2)
        self._owners = table.owners(python2)
        self.roots = self._owners[""]
        self._views: dict[str, tuple[ModuleType | None, ModuleType]] = {}

    def module(self, name: str) -> ModuleType:
        row = self._rows.get(name)
        is_moved = row is not None and row.kind == "module"
        known = self._views.get(name)
        if known and known[0] is sys.modules.get(name):
            return known[1]
        real = _imported(name, is_moved, has_library=name.partition(".")[0] not in self._rows)
        if real is not None and _is_projects_own(real):
            return real
        if name in _OLD_OPTIONS and not known and int(real.__version__.partition(".")[0]) >= 2:
            _OLD_OPTIONS[name](real)
        if real is None and row and not row.source:
            raise ModuleNotFoundError(table.refusal(name, row), name=name)
        sources = row.source.split() if row and is_moved else []
        if real is None and len(sources) == 1 and name not in self._owners and sources[0][0] != ".":
            return self.module(sources[0]) if sources[0] in self._owners else table.import_source(sources[0])
        members = list(self._owners.get(name, ()))
        if real is not None and not members and not sources:
            return real
        modules = [real] * (real is not None) + [table.import_source(source) for source in sources]
        view = _make_view(name, modules, members, self)
        self._views[name] = real, view
        return view

    def resolve(self, name: str) -> Any:
        row = self._rows.get(name)
        if row and not row.source:
            raise AttributeError(table.refusal(name, row))
        return table.load(row.source) if row and row.kind == "name" else self.module(name)

    def is_star_imported(self, name: str) -> bool:
        row = self._rows.get(name)
        return row is not None and row.kind == "name" and bool(row.source)


def real_module(module: ModuleType) -> ModuleType:
    """What a view stands for. Any other module is itself."""
    return getattr(module, "_main_", module)


def _imported(name: str, is_moved: bool, has_library: bool) -> Any:
    """None for a module that has moved and left nothing behind."""
    if not is_moved:
        return importlib.import_module(name)
    import warnings

    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", DeprecationWarning)
            return importlib.import_module(name)
    except ModuleNotFoundError as error:
        is_library_missing = has_library and error.name == name.partition(".")[0]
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
    own = {*members, "__all__"}

    def resolve(member: str) -> Any:
        if member == "__all__" and member not in members:
            public = getattr(main, "__all__", None) or [key for key in dir(main) if key[0] != "_"]
            return [*public, *(key for key in members if provider.is_star_imported(f"{name}.{key}"))]
        try:
            return provider.resolve(f"{name}.{member}")
        except ModuleNotFoundError as error:
            raise AttributeError(f"{name}.{member} needs a library that is not installed: {error}") from error

    class View(ModuleType):
        """Its own members are in its dict once used. Each of the others gets a property, which runs no Python."""

        __slots__ = ("_main_",)

        def __getattr__(self, member: str) -> Any:
            if member in own:
                value = resolve(member)
                ModuleType.__setattr__(self, member, value)
                return value
            try:
                value = getattr(main, member)
            except AttributeError:
                for fallback in () if member.startswith("__") else fallbacks:
                    if hasattr(fallback, member):
                        return getattr(fallback, member)
                raise
            if member.isidentifier() and not member.startswith("__"):
                setattr(View, member, property(operator.attrgetter(f"_main_.{member}")))
            return value

        def __setattr__(self, member: str, value: Any) -> None:
            if member in own:
                ModuleType.__setattr__(self, member, value)
            else:
                setattr(main, member, value)

        def __delattr__(self, member: str) -> None:
            if member in own:
                getattr(self, member)
                ModuleType.__delattr__(self, member)
            else:
                delattr(main, member)

        def __reduce_ex__(self, protocol: Any) -> Any:
            return importlib.import_module, (name,)

        def __dir__(self) -> list[str]:
            return sorted({*members, *(key for module in modules for key in dir(module))})

        def __repr__(self) -> str:
            return f"<module {name!r} as old code knew it, served by tf1compat>"

    forwarded = "__dict__", "__doc__", "__loader__", "__package__", "__spec__"
    shared = {member: property(operator.attrgetter(f"_main_.{member}")) for member in forwarded}
    if name == "numpy.random":
        shared["__class__"] = property(_as_generator)
    view = type(ModuleType.__name__, (View,), shared)(name)
    object.__setattr__(view, "_main_", main)
    return view


def _as_generator(view: Any) -> type:
    """`random_state=np.random`: libraries knew that module by its identity, and a view has another."""
    is_asked_by_library = callers.installed_package(sys._getframe(1).f_code.co_filename)
    return view.RandomState if is_asked_by_library else type(view)
