"""SciPy functions that are gone, other than those for images."""

from typing import Any

import numpy as np


def itemfreq(a: Any) -> Any:
    return np.array(np.unique(a, return_counts=True)).T


def mode(a: Any, axis: int | None = 0, nan_policy: Any = "propagate", keepdims: bool = True) -> Any:
    """The reduced axis stayed, so old code reads `mode(x)[0][0]`."""
    from scipy import stats

    return stats.mode(np.ravel(a) if axis is None else a, axis or 0, nan_policy=nan_policy, keepdims=keepdims)


def simps(y: Any, x: Any = None, dx: float = 1, axis: int = -1, even: str = "avg") -> Any:
    """With an even number of samples, one end interval took the trapezoid rule."""
    from scipy.integrate import simpson

    y = np.moveaxis(np.asarray(y), axis, -1)
    x = np.arange(y.shape[-1]) * dx if x is None else np.asarray(x)
    x = np.moveaxis(x, axis, -1) if x.ndim > 1 else x
    if y.shape[-1] % 2:
        return simpson(y, x=x)
    first = simpson(y[..., :-1], x=x[..., :-1]) + np.trapezoid(y[..., -2:], x[..., -2:])
    last = simpson(y[..., 1:], x=x[..., 1:]) + np.trapezoid(y[..., :2], x[..., :2])
    return {"first": first, "last": last, "avg": (first + last) / 2}[even]


dense = property(lambda matrix: matrix.toarray())
