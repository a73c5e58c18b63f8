"""The module objects that old code holds. Their members appear on first use."""

import importlib.machinery
import sys
from types import ModuleType
from typing import Any

from tf1compat.api import old_wheel
from tf1compat.api.resolution import MISSING, resolve
from tf1compat.backend import lookup, patch
from tf1compat.backend.active import release
from tf1compat.changes import registry
from tf1compat.names import notes
from tf1compat.names.absence import explain_absence
from tf1compat.names.table import Entry, is_unlisted, join, table
from tf1compat.period.callers import is_old_caller

_own_dictionary = vars(ModuleType)["__dict__"].__get__
_views: dict[str, ModuleType] = {}


class View(ModuleType):
    def __init__(self, path: str) -> None:
        name = join("tensorflow", path).rstrip(".")
        super().__init__(name, f"{name} as it was in TensorFlow {release().version}, served by tf1compat.")
        self.__spec__ = importlib.machinery.ModuleSpec(name, None, is_package=True)
        self.__package__ = name
        self.__path__ = [] if path else lookup.package_path()
        self.__file__ = lookup.package_file()

    def __getattr__(self, member: str) -> Any:
        module = self.__name__.partition(".")[2]
        if member == "__all__":
            return [name for name in dir(self) if not name.startswith("_") and hasattr(self, name)]
        value = MISSING if old_wheel.is_preferred(module, member) else _member(module, member)
        if value is MISSING:
            value = _from_wheel(module, member)
        if value is MISSING:
            why = "" if member.startswith("__") else explain_absence(join(module, member), release())
            raise AttributeError(f"module {self.__name__!r} has no attribute {member!r}{'. ' * bool(why)}{why}")
        _own_dictionary(self)[member] = value
        return value

    def __setattr__(self, member: str, value: Any) -> None:
        """Replacing a member of a private module changed what TensorFlow itself called, as mocks rely on."""
        replaced = _own_dictionary(self).get(member, MISSING)
        for path in table(release()).private_paths(self.__name__.partition(".")[2]) if callable(replaced) else ():
            for home in lookup.homes(path):
                if vars(home).get(member) is replaced:
                    patch.assign(home, member, value)
        registry.assigned[join(self.__name__.partition(".")[2], member)] = value
        super().__setattr__(member, value)

    def __dir__(self) -> list[str]:
        module = self.__name__.partition(".")[2]
        listed = [
            name
            for name in table(release()).members(module)
            if not notes.gap(join(module, name), release()) or old_wheel.defines(module, name)
        ]
        return sorted({*listed, *_own_dictionary(self), *(["__version__"] if not module else [])})

    @property
    def __dict__(self) -> dict[str, Any]:  # type: ignore[override]
        """Old code looks classes up with `tf.train.__dict__[name]`."""
        module = self.__name__.partition(".")[2]
        # Scans of sys.modules read every dictionary, and must not load all of contrib.
        is_wanted = module != "contrib" and is_old_caller(sys._getframe(1))
        if is_wanted or not module.startswith(("contrib", "python", "examples")):
            for member in dir(self):
                getattr(self, member, None)
        return _own_dictionary(self)

    def __repr__(self) -> str:
        return f"<module {self.__name__!r} of TensorFlow {release().version}, served by tf1compat>"


def view(entry: Entry) -> ModuleType:
    if entry.name not in _views:
        provided = registry.implementations.get(entry.name)
        if provided:
            _views[entry.name] = provided.value
        else:
            today = lookup.current(entry.name) if is_unlisted(entry.name, release()) else MISSING
            _views[entry.name] = View(entry.name) if today is MISSING else today
    return _views[entry.name]


@registry.forgetters.append
def _forget(member: str) -> None:
    """Makes every view look this member up again."""
    for module in _views.values():
        if isinstance(module, View):
            _own_dictionary(module).pop(member, None)


def _member(module: str, member: str) -> Any:
    entry = table(release()).member(module, member)
    if entry is not None:
        if entry.kind == "private" and is_unlisted(entry.name, release()) and lookup.has_module(entry.name):
            return lookup.module(entry.name) or MISSING
        value = view(entry) if entry.kind == "module" else resolve(entry)
        # The tables know many a private name by that of a contrib module that passed it on, and is not provided.
        if value is MISSING and module.startswith("python.") and entry.name.startswith("contrib."):
            return lookup.current(join(module, member))
        return value
    # The tables leave out the underscored names of public modules.
    if member.startswith("_") and (not member.startswith("__") or not module or member == "__version__"):
        name = join(module, member)
        registry.load_topic(name)
        if name in registry.implementations:
            return registry.implementations[name].value
    return MISSING


def _from_wheel(module: str, member: str) -> Any:
    if old_wheel.defines(module, member):
        try:
            return old_wheel.member(module, member)
        except AttributeError:
            name = join(module, member)
            if notes.gap(name, release()) and not notes.is_in_wheel(name, release()):
                return MISSING  # The gap's own note says more than the failed import of its kernels.
            raise
    inner = old_wheel.find_module(join(module, member))
    return view(inner) if inner else MISSING
