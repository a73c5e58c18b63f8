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


def sum_duplicates(matrix: Any) -> None:
    """The entries of a COO matrix came out column by column, and programs feed them in that order."""
    if not matrix.has_canonical_format:
        turned = matrix.transpose(copy=True)
        turned.sum_duplicates()
        matrix.row, matrix.col, matrix.data = turned.col, turned.row, turned.data


def tocoo(matrix: Any, copy: bool = True) -> Any:
    converted = matrix.tocoo(copy)
    converted.has_canonical_format = False  # It is in the order of rows.
    return converted


def astype(matrix: Any, dtype: Any, casting: Any = "unsafe", copy: bool = True) -> Any:
    if matrix.dtype == dtype:
        return matrix.copy() if copy else matrix
    sum_duplicates(matrix)
    data = matrix.data.astype(dtype, casting=casting)
    return type(matrix)((data, (matrix.row.copy(), matrix.col.copy())), shape=matrix.shape)


dense = property(lambda matrix: matrix.toarray())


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


def _stacking(name: str, kept_format: str) -> Any:
    """Only one layout was joined as it was. Any other went through COO, which decided the order of the entries."""

    def stack(blocks: Any, format: Any = None, dtype: Any = None) -> Any:
        from scipy import sparse

        blocks = list(blocks)
        if format not in (None, kept_format) or any(getattr(block, "format", "") != kept_format for block in blocks):
            blocks = [sparse.coo_matrix(block) for block in blocks]
        return getattr(sparse, name)(blocks, format, dtype)

    stack.__name__ = stack.__qualname__ = name
    return stack


hstack, vstack = _stacking("hstack", "csc"), _stacking("vstack", "csr")
