"""The keys and values that matplotlib's rcParams once took."""

from collections.abc import Iterator, MutableMapping
from typing import Any

import matplotlib
from matplotlib.rcsetup import cycler

from tf1compat.errors import notice

_current: Any = matplotlib.rcParams
_RENAMED = {
    **{f"text.font{part}": f"font.{part}" for part in ("size", "style", "variant", "weight")},
    "text.fontangle": "font.style",
    "savefig.extension": "savefig.format",
}
# Keys that are gone, each with the value by which today's matplotlib behaves.
_FIXED = {
    **dict.fromkeys(["text.latex.unicode", "axes.hold", "savefig.frameon"], True),
    **dict.fromkeys(["text.latex.preview", "pgf.debug"], False),
}


class _Settings(MutableMapping[str, Any]):
    def __getitem__(self, key: str) -> Any:
        if key == "axes.color_cycle":
            return _current["axes.prop_cycle"].by_key()["color"]
        return _FIXED[key] if key in _FIXED else _current[_RENAMED.get(key, key)]

    def __setitem__(self, key: str, value: Any) -> None:
        if key.endswith(".preamble") and isinstance(value, list | tuple):
            value = "\n".join(value)
        elif key == "axes.color_cycle":
            key, value = "axes.prop_cycle", cycler(color=value)
        if key not in _FIXED:
            _current[_RENAMED.get(key, key)] = value
        elif bool(value) != _FIXED[key]:
            notice(f"matplotlib has lost rcParams[{key!r}], and draws as if it were {_FIXED[key]}")

    def __delitem__(self, key: str) -> None:
        del _current[key]

    def __iter__(self) -> Iterator[str]:
        return iter(_current)

    def __len__(self) -> int:
        return len(_current)

    def __getattr__(self, name: str) -> Any:
        return getattr(_current, name)


rcParams = _Settings()
