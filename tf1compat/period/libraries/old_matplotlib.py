"""What matplotlib has removed or renamed since version 2."""

import operator
from collections.abc import Callable
from typing import Any

import matplotlib
import numpy as np

from tf1compat.period.libraries.adapting import renaming

_OF_SCALES = {"basex": "base", "basey": "base", "nonposx": "nonpositive", "nonposy": "nonpositive"}
_RENAMED = {
    "annotate": {"s": "text"},
    "grid": {"b": "visible"},
    "hist": {"normed": "density"},
    "hist2d": {"normed": "density"},
    **dict.fromkeys(("loglog", "semilogx", "semilogy", "xscale", "yscale", "set_xscale", "set_yscale"), _OF_SCALES),
    **dict.fromkeys(("axes", "add_axes", "subplot", "add_subplot"), {"axisbg": "facecolor"}),
}


def _pyplot() -> Any:
    """Not at import, since a program may still have to choose its backend."""
    from matplotlib import pyplot

    return pyplot


def _switch(value: Any) -> Any:
    return {"on": True, "off": False}.get(value, value) if isinstance(value, str) else value


def _adapted(name: str, function: Callable[..., Any]) -> Callable[..., Any]:
    renamed = renaming(function, **_RENAMED.get(name, {}))

    def call(*arguments: Any, **keywords: Any) -> Any:
        if name.endswith("subplot"):
            arguments = tuple(int(one) if isinstance(one, str | float) else one for one in arguments)
        elif name == "tight_layout":
            arguments, keywords = (), dict(zip(("pad", "h_pad", "w_pad", "rect"), arguments)) | keywords
        elif name in ("grid", "tick_params"):
            arguments, keywords = tuple(map(_switch, arguments)), {key: _switch(one) for key, one in keywords.items()}
        return renamed(*arguments, **keywords)

    return call


def __getattr__(name: str) -> Any:
    """`pyplot_NAME` is a function of pyplot, and `method_NAME` a method of axes or of a figure."""
    place, _, function = name.partition("_")
    if place == "pyplot":
        return _adapted(function, getattr(_pyplot(), function))
    if place == "method":
        return lambda self, *given, **named: _adapted(function, getattr(self, function))(*given, **named)
    raise AttributeError(name)


def get_cmap(name: Any = None, lut: int | None = None) -> Any:
    colours = matplotlib.colormaps.get_cmap("nipy_spectral" if name == "spectral" else name)
    return colours if lut is None else colours.resampled(lut)


def register_cmap(name: str | None = None, cmap: Any = None) -> None:
    matplotlib.colormaps.register(cmap, name=name, force=True)


def figure_gca(self: Any, **keywords: Any) -> Any:
    """It made new axes where the current ones were of another kind."""
    if not keywords or (self.axes and keywords == {"projection": self.gca().name}):
        return self.gca()
    return self.add_subplot(**keywords)


def gca(**keywords: Any) -> Any:
    return figure_gca(_pyplot().gcf(), **keywords)


def hold(b: Any = None) -> None:
    if not _switch(b):
        raise NotImplementedError("hold(False) is gone: call cla() before the next plot")


def method_hold(self: Any, b: Any = None) -> None:
    hold(b)


def _axes_3d() -> type:
    from mpl_toolkits import mplot3d

    class Axes3D(mplot3d.Axes3D):
        """It added itself to its figure."""

        def __init__(self, fig: Any, *arguments: Any, **keywords: Any) -> None:
            super().__init__(fig, *arguments, **keywords)
            fig.add_axes(self)

    return Axes3D


Axes3D = _axes_3d()
w_xaxis, w_yaxis, w_zaxis = (property(operator.attrgetter(name)) for name in ("xaxis", "yaxis", "zaxis"))


def use_style(style: Any) -> None:
    from matplotlib import style as styles

    def renamed(name: Any) -> Any:
        is_old = isinstance(name, str) and name.startswith("seaborn") and "v0_8" not in name
        return name.replace("seaborn", "seaborn-v0_8", 1) if is_old else name

    styles.use(list(map(renamed, style)) if isinstance(style, list) else renamed(style))


def use(arg: str, warn: bool = True, force: bool = True) -> None:
    """`warn` was about a call that came too late, and none does now."""
    matplotlib.use(arg, force=force)


def set_window_title(self: Any, title: str) -> None:
    if self.manager is not None:
        self.manager.set_window_title(title)


def tostring_rgb(self: Any) -> bytes:
    return np.asarray(self.buffer_rgba())[..., :3].tobytes()


def normpdf(x: Any, mu: Any, sigma: Any) -> Any:
    return np.exp(-0.5 * ((np.asarray(x) - mu) / sigma) ** 2) / (sigma * np.sqrt(2 * np.pi))
