"""Turns the arguments that matplotlib 2 and 3.0 took, or put up with, into today's."""

import functools
import os
from collections.abc import Callable
from typing import Any

import numpy as np

from tf1compat.period.libraries.adapting import renaming

Options = dict[str, Any]
_Change = Callable[[Any, list[Any], Options], None]  # Takes the axes or the figure, if the function is a method.
_OF_SCALES = {f"{old}{axis}": new for axis in "xy" for old, new in (("base", "base"), ("nonpos", "nonpositive"))}
_OF_SCALES |= {f"{name}{axis}": name for axis in "xy" for name in ("linthresh", "linscale", "subs")}
_RENAMED = {
    "annotate": {"s": "text"},
    "boxplot": {"labels": "tick_labels"},
    "grid": {"b": "visible"},
    **dict.fromkeys(("hist", "hist2d"), {"normed": "density"}),
    **dict.fromkeys(("loglog", "semilogx", "semilogy", "xscale", "yscale", "set_xscale", "set_yscale"), _OF_SCALES),
    **dict.fromkeys(("axes", "add_axes", "subplot", "add_subplot"), {"axisbg": "facecolor"}),
}
_OF_SAVING = """backend bbox_extra_artists bbox_inches dpi edgecolor facecolor fname format metadata orientation
pad_inches pil_kwargs transparent""".split()
_PLACES = "best center right".split() + [
    f"{row} {column}" for row in ("upper", "center", "lower") for column in ("left", "center", "right")
]
_changes: dict[str, _Change] = {}


def adapted(name: str, function: Callable[..., Any]) -> Callable[..., Any]:
    @functools.wraps(function)
    def call(*arguments: Any, **keywords: Any) -> Any:
        given = list(arguments)
        if name in _changes:
            _changes[name](getattr(function, "__self__", None), given, keywords)
        return function(*given, **keywords)

    return renaming(call, **_RENAMED.get(name, {}))


def switch(value: Any) -> Any:
    return {"on": True, "off": False}.get(value, value) if isinstance(value, str) else value


def _for(*names: str) -> Callable[[_Change], None]:
    return lambda change: _changes.update(dict.fromkeys(names, change))


def _name(given: list[Any], named: Options, *parameters: str) -> None:
    named.update(zip(parameters, given))
    del given[: len(parameters)]


@_for("subplot", "add_subplot")
def _whole_numbers(owner: Any, given: list[Any], named: Options) -> None:
    given[:] = [int(one) if isinstance(one, str | float) else one for one in given]


@_for("subplots")
def _adjustable_axes(owner: Any, given: list[Any], named: Options) -> None:
    if (named.get("subplot_kw") or {}).get("adjustable") == "box-forced":
        named["subplot_kw"] = {**named["subplot_kw"], "adjustable": "box"}


@_for("axis", "set_adjustable")
def _former_modes(owner: Any, given: list[Any], named: Options) -> None:
    given[:] = [{"normal": "auto", "box-forced": "box"}.get(one, one) if isinstance(one, str) else one for one in given]


@_for("tight_layout")
def _padding(owner: Any, given: list[Any], named: Options) -> None:
    _name(given, named, "pad", "h_pad", "w_pad", "rect")


@_for("show")
def _blocking(owner: Any, given: list[Any], named: Options) -> None:
    _name(given, named, "block")


@_for("grid", "tick_params")
def _switches(owner: Any, given: list[Any], named: Options) -> None:
    given[:] = map(switch, given)
    named.update({key: switch(one) for key, one in named.items()})


@_for("plot")
def _lines(owner: Any, given: list[Any], named: Options) -> None:
    """A property could be in any case, and steps were a style of line."""
    for key in list(named):
        named[key.lower()] = named.pop(key)
    for key in "ls", "linestyle":
        if isinstance(named.get(key), str) and named[key].startswith("steps"):
            steps = named[key].rstrip("-.:")
            named["drawstyle"], named[key] = steps, named[key].removeprefix(steps) or "-"
    if isinstance(named.get("color"), str) and len(named["color"]) == 1:
        named["color"] = named["color"].lower()


@_for("scatter")
def _letters_as_colours(owner: Any, given: list[Any], named: Options) -> None:
    if isinstance(named.get("c"), str) and len(named["c"]) > 1 and set(named["c"]) <= set("bgrcmykw"):
        named["c"] = list(named["c"])


@_for("imshow", "pcolormesh")
def _pictures(owner: Any, given: list[Any], named: Options) -> None:
    if named.get("origin") not in (None, "upper"):
        named["origin"] = "lower"
    if named.get("shading") == "flat":
        named["shading"] = "auto"
    if hasattr(named.get("norm"), "vmin"):
        for end in "vmin", "vmax":
            if (value := named.pop(end, None)) is not None:
                setattr(named["norm"], end, value)


@_for("imsave")
def _colours_in_range(owner: Any, given: list[Any], named: Options) -> None:
    """Colours beyond their range were clipped."""
    _name(given, named, "fname", "arr", "vmin", "vmax", "cmap", "format", "origin", "dpi")
    if (pixels := np.asanyarray(named["arr"])).ndim == 3:
        named["arr"] = pixels.clip(0, 1) if pixels.dtype.kind == "f" else pixels.clip(0, 255).astype(np.uint8)


@_for("legend")
def _place(owner: Any, given: list[Any], named: Options) -> None:
    """For a place that it did not know, it chose one."""
    if isinstance(named.get("loc"), str) and named["loc"] not in _PLACES:
        del named["loc"]


@_for("colorbar")
def _room_for_colours(owner: Any, given: list[Any], named: Options) -> None:
    """It took its room from the current axes."""
    from matplotlib import pyplot

    mappable = given[0] if given else named.get("mappable")
    if mappable is not None and len(given) < 2 and not {"ax", "cax"} & named.keys():
        named["ax"] = getattr(mappable, "axes", None) or (owner or pyplot).gca()


@_for("savefig")
def _saving(owner: Any, given: list[Any], named: Options) -> None:
    """It ignored the options that it did not know, and those of another format."""
    target = named.get("format") or (given[0] if given else named.get("fname"))
    is_jpeg = isinstance(target, str | os.PathLike) and os.fspath(target).lower().endswith(("jpg", "jpeg"))
    if is_jpeg and "quality" in named:
        named["pil_kwargs"] = {"quality": named["quality"]}
    for key in named.keys() - _OF_SAVING:
        del named[key]


def _fitted(labels: Any, count: int) -> list[Any]:
    """There could be more labels than ticks, or fewer."""
    return [*labels, *[""] * count][:count]


@_for("xticks", "yticks")
def _ticks_with_labels(owner: Any, given: list[Any], named: Options) -> None:
    _name(given, named, "ticks", "labels")
    if named.get("ticks") is not None and named.get("labels") is not None:
        named["labels"] = _fitted(named["labels"], len(named["ticks"]))


def _labels_of(axis_name: str) -> _Change:
    def change(owner: Any, given: list[Any], named: Options) -> None:
        axis = getattr(owner, axis_name)
        locator = axis.get_minor_locator() if named.get("minor") else axis.get_major_locator()
        if given and hasattr(locator, "locs"):
            given[0] = _fitted(given[0], len(locator.locs))

    return change


_changes.update(set_xticklabels=_labels_of("xaxis"), set_yticklabels=_labels_of("yaxis"))


@_for("set_xticks", "set_yticks")
def _minor_ticks(owner: Any, given: list[Any], named: Options) -> None:
    if len(given) == 2 and isinstance(given[1], bool):
        named["minor"] = given.pop()
