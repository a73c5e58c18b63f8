"""SciPy functions that are gone, other than those for images."""

from typing import Any

import numpy as np

from tf1compat.period.rewriting.arrays import only_element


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


def rotate(input: Any, angle: Any, *arguments: Any, **keywords: Any) -> Any:
    """The angle could be an array of one element, as a draw of size 1 is."""
    from scipy import ndimage

    return ndimage.rotate(input, only_element(angle), *arguments, **keywords)


def eigh(a: Any, *arguments: Any, eigvals: Any = None, **keywords: Any) -> Any:
    from scipy import linalg

    return linalg.eigh(a, *arguments, **{"subset_by_index": eigvals, **keywords})


def solve(a: Any, b: Any, sym_pos: bool = False, *arguments: Any, **keywords: Any) -> Any:
    from scipy import linalg

    return linalg.solve(a, b, *arguments, **({"assume_a": "pos"} if sym_pos else {}), **keywords)


def minimize(fun: Any, x0: Any, *arguments: Any, **keywords: Any) -> Any:
    from scipy import optimize

    return optimize.minimize(fun, np.ravel(x0), *arguments, **keywords)


def _of_vectors(name: str) -> Any:
    """A row or a column passed for a vector."""

    def measure(u: Any, v: Any, *arguments: Any, **keywords: Any) -> Any:
        from scipy.spatial import distance

        vectors = (np.atleast_1d(np.asarray(each).squeeze()) for each in (u, v))
        return getattr(distance, name)(*vectors, *arguments, **keywords)

    measure.__name__ = measure.__qualname__ = name
    return measure


cityblock, correlation, cosine, euclidean = map(_of_vectors, ("cityblock", "correlation", "cosine", "euclidean"))


def _solver(name: str) -> Any:
    def solve_by_steps(A: Any, b: Any, x0: Any = None, tol: float = 1e-5, **keywords: Any) -> Any:
        from scipy.sparse import linalg

        return getattr(linalg, name)(A, b, x0, **{"rtol": tol, **keywords})

    return solve_by_steps


cg, bicgstab, gmres = map(_solver, ("cg", "bicgstab", "gmres"))


def interp2d(x: Any, y: Any, z: Any, kind: str = "linear") -> Any:
    """On a grid. It sorted the places that it was asked for, and beyond an edge gave the edge's value."""
    from scipy.interpolate import RectBivariateSpline

    x, y, degree = np.ravel(x), np.ravel(y), {"linear": 1, "cubic": 3, "quintic": 5}[kind]
    if np.size(z) != len(x) * len(y):
        raise ValueError("interp2d is restored only for a grid: use scipy.interpolate.griddata for scattered points")
    grid = np.reshape(z, (len(y), len(x)))[np.ix_(np.argsort(y), np.argsort(x))]
    spline = RectBivariateSpline(np.sort(x), np.sort(y), grid.T, kx=degree, ky=degree)

    def interpolate(x: Any, y: Any) -> Any:
        values = spline(np.sort(np.atleast_1d(x)), np.sort(np.atleast_1d(y))).T
        return values[0] if len(values) == 1 else values

    return interpolate
