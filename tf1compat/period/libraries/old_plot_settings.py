"""The keys and values that matplotlib's rcParams once took."""

from collections.abc import Iterator, MutableMapping
from typing import Any

import matplotlib

_RENAMED = {"text.fontsize": "font.size", "figure.fontsize": "font.size", "lines.markerwidth": "lines.markeredgewidth"}
# What these switched on is now always so.
_WITHOUT_EFFECT = ("text.latex.unicode", "axes.hold", "savefig.frameon", "text.latex.preview", "pgf.debug")


class _Settings(MutableMapping[str, Any]):
    def __getitem__(self, key: str) -> Any:
        return matplotlib.rcParams[_RENAMED.get(key, key)]

    def __setitem__(self, key: str, value: Any) -> None:
        if key.endswith(".preamble") and isinstance(value, list | tuple):
            value = "\n".join(value)
        elif key == "axes.color_cycle":
            key, value = "axes.prop_cycle", matplotlib.cycler(color=value)
        if key not in _WITHOUT_EFFECT:
            matplotlib.rcParams[_RENAMED.get(key, key)] = value

    def __delitem__(self, key: str) -> None:
        del matplotlib.rcParams[key]

    def __iter__(self) -> Iterator[str]:
        return iter(matplotlib.rcParams)

    def __len__(self) -> int:
        return len(matplotlib.rcParams)

    def __getattr__(self, name: str) -> Any:
        return getattr(matplotlib.rcParams, name)


rcParams = _Settings()
