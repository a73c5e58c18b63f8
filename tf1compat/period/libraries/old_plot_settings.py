"""The keys and values that matplotlib's rcParams once took."""

from collections.abc import Iterator, MutableMapping
from typing import Any

import matplotlib
from matplotlib.rcsetup import cycler

_current: Any = matplotlib.rcParams
_RENAMED = {"text.fontsize": "font.size", "figure.fontsize": "font.size", "lines.markerwidth": "lines.markeredgewidth"}
# What these switched on is now always so.
_WITHOUT_EFFECT = ("text.latex.unicode", "axes.hold", "savefig.frameon", "text.latex.preview", "pgf.debug")


class _Settings(MutableMapping[str, Any]):
    def __getitem__(self, key: str) -> Any:
        return _current[_RENAMED.get(key, key)]

    def __setitem__(self, key: str, value: Any) -> None:
        if key.endswith(".preamble") and isinstance(value, list | tuple):
            value = "\n".join(value)
        elif key == "axes.color_cycle":
            key, value = "axes.prop_cycle", cycler(color=value)
        if key not in _WITHOUT_EFFECT:
            _current[_RENAMED.get(key, key)] = value

    def __delitem__(self, key: str) -> None:
        del _current[key]

    def __iter__(self) -> Iterator[str]:
        return iter(_current)

    def __len__(self) -> int:
        return len(_current)

    def __getattr__(self, name: str) -> Any:
        return getattr(_current, name)


rcParams = _Settings()
