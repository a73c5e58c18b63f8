"""The active release's `tensorflow` under a name that pickle can import; wrappers give it as their module."""

from typing import Any

from tf1compat.api import runtime


def __getattr__(name: str) -> Any:
    if name.startswith("__"):
        raise AttributeError(name)
    runtime.start()
    from tf1compat.api.views import view
    from tf1compat.names.table import ROOT

    return getattr(view(ROOT), name)
