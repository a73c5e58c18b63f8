"""What matplotlib has removed or renamed since version 2."""

import operator
from typing import Any

import matplotlib
import numpy as np
from matplotlib import patches

from tf1compat.period.libraries.adapting import positionally
from tf1compat.period.libraries.old_plot_calls import adapted, switch


def _pyplot() -> Any:
    """Not at import, since a program may still have to choose its backend."""
    from matplotlib import pyplot

    return pyplot


def __getattr__(name: str) -> Any:
    """`pyplot_NAME` is a function of pyplot, and `method_NAME` a method of axes or of a figure."""
    place, _, function = name.partition("_")
    if place == "pyplot":
        return adapted(function, getattr(_pyplot(), function))
    if place == "method":
        return lambda self, *given, **named: adapted(function, getattr(self, function))(*given, **named)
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
    if not switch(b):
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


class _Artists(list[Any]):
    """`axes.lines` and its kin were lists, and what was taken out of one left the picture."""

    def __init__(self, axes: Any, name: str) -> None:
        super().__init__(getattr(axes, name))
        self._axes = axes

    def append(self, artist: Any) -> None:
        super().append(self._axes.add_artist(artist))

    def remove(self, artist: Any) -> None:
        self.pop(self.index(artist))

    def pop(self, index: Any = -1) -> Any:
        artist = super().pop(index)
        artist.remove()
        return artist

    def __delitem__(self, index: Any) -> None:
        for artist in self[index] if isinstance(index, slice) else [self[index]]:
            self.remove(artist)

    def clear(self) -> None:
        del self[:]


def _artists(name: str) -> property:
    return property(lambda self: _Artists(self, name))


def _of_its_place(name: str) -> Any:
    return lambda self: getattr(self.get_subplotspec(), name)()


def _prop_cycler(self: Any) -> Any:
    return iter(lambda: {"color": self.get_next_color()}, None)


lines, collections = _artists("lines"), _artists("collections")
is_first_row, is_last_row = _of_its_place("is_first_row"), _of_its_place("is_last_row")
is_first_col, is_last_col = _of_its_place("is_first_col"), _of_its_place("is_last_col")
rowNum = property(lambda self: self.get_subplotspec().rowspan.start)
colNum = property(lambda self: self.get_subplotspec().colspan.start)
prop_cycler = property(_prop_cycler)
legendHandles = property(operator.attrgetter("legend_handles"))


def _patch(kind: type) -> type:
    """It took its angle, or whether it is closed, by position. The library's own patches count as its objects."""

    class Counting(type):
        def __instancecheck__(cls, instance: object) -> bool:
            return isinstance(instance, kind) if cls is revived else super().__instancecheck__(instance)

    revived = Counting(kind.__name__, (kind,), {"__init__": positionally(vars(kind)["__init__"])})
    return revived


Arc, Ellipse, Polygon, Rectangle = map(_patch, (patches.Arc, patches.Ellipse, patches.Polygon, patches.Rectangle))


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
