"""OpenCV 2.4 and 3, which took any number as a coordinate."""

import functools
from collections.abc import Callable
from types import SimpleNamespace
from typing import Any

import cv2
import numpy as np

# Where each function has a point, size or length, by position and by name.
_WHOLE = {
    "arrowedLine": {1: "pt1", 2: "pt2", 4: "thickness"},
    "circle": {1: "center", 2: "radius", 4: "thickness"},
    "line": {1: "pt1", 2: "pt2", 4: "thickness"},
    "putText": {2: "org", 6: "thickness"},
    "rectangle": {1: "pt1", 2: "pt2", 4: "thickness"},
    "resize": {1: "dsize"},
    "warpAffine": {2: "dsize"},
    "warpPerspective": {2: "dsize"},
}
_COLOUR = {"arrowedLine": 3, "circle": 3, "line": 3, "putText": 5, "rectangle": 3}


def _numbers(value: Any, kind: type) -> Any:
    if isinstance(value, tuple | list | np.ndarray) and np.ndim(value):
        return tuple(kind(np.ravel(item)[0]) for item in value)
    return kind(value) if isinstance(value, float | np.number) else value


def _taking_any_number(name: str) -> Callable[..., Any]:
    function = getattr(cv2, name)
    kinds = {place: int for pair in _WHOLE[name].items() for place in pair} | {_COLOUR.get(name): float, "color": float}

    def converted(place: Any, value: Any) -> Any:
        return _numbers(value, kinds[place]) if place in kinds else value

    @functools.wraps(function)
    def call(*arguments: Any, **keywords: Any) -> Any:
        try:
            return function(*arguments, **keywords)
        except (cv2.error, TypeError):
            given = [converted(place, value) for place, value in enumerate(arguments)]
        return function(*given, **{key: converted(key, value) for key, value in keywords.items()})

    return call


def __getattr__(name: str) -> Any:
    if name not in _WHOLE:
        raise AttributeError(name)
    return _taking_any_number(name)


def findContours(image: Any, *arguments: Any, **keywords: Any) -> Any:
    contours, hierarchy = cv2.findContours(image, *arguments, **keywords)
    return list(contours), hierarchy


def getRotationMatrix2D(center: Any, angle: Any, scale: Any) -> Any:
    return cv2.getRotationMatrix2D(_numbers(center, float), _numbers(angle, float), _numbers(scale, float))


def _of_version_2() -> SimpleNamespace:
    names = {f"CV_{name}": getattr(cv2, name) for name in dir(cv2) if name.isupper()}
    names |= {f"CV_{name[6:]}": getattr(cv2, name) for name in dir(cv2) if name.startswith("COLOR_")}
    return SimpleNamespace(**names, CV_AA=cv2.LINE_AA, CV_FOURCC=cv2.VideoWriter_fourcc, BoxPoints=cv2.boxPoints)  # type: ignore[attr-defined]


cv = _of_version_2()
