"""What translated code calls, as members of the builtin name `__py2__`."""

import builtins
import importlib
from types import SimpleNamespace

from tf1compat.period.python2.syntax import RUNTIME

_MODULES = ("arithmetic", "attributes", "classes", "dynamic", "ordering", "printing", "strings")


def install() -> None:
    members = dict(importlib.import_module(f"{__name__}.functions").BUILTINS, repr=repr)
    for module in (importlib.import_module(f"{__name__}.{name}") for name in _MODULES):
        members.update({name: getattr(module, name) for name in module.__all__})
    setattr(builtins, RUNTIME, SimpleNamespace(**members))
