"""What translated code calls, as members of the builtin name `__py2__`."""

import builtins
import importlib
from types import ModuleType

from tf1compat.period.python2.syntax import RUNTIME

_MODULES = "arithmetic attributes border classes dicts dynamic ordering printing sets showing strings".split()


def install() -> None:
    runtime = ModuleType(RUNTIME)  # The interpreter finds a module's attributes fastest.
    vars(runtime).update(importlib.import_module(f"{__name__}.functions").BUILTINS, lazy_range=range)
    for module in (importlib.import_module(f"{__name__}.{name}") for name in _MODULES):
        vars(runtime).update({name: getattr(module, name) for name in module.__all__})
    setattr(builtins, RUNTIME, runtime)
