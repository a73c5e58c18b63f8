"""Leaves ties in the order of the old quicksort, on which batches and rankings depend.

Today's NumPy sorts with vector instructions, in another order. It has none for long doubles, which hold every number.
"""

import functools
from collections.abc import Callable
from typing import Any

import numpy as np


def _widened(values: Any) -> Any:
    dtype = values.dtype
    is_vectorized = isinstance(dtype, np.dtype) and dtype.kind in "iuf" and dtype.itemsize in (4, 8)
    return values.astype(np.longdouble) if is_vectorized else values


def _without_vectors(stock: Callable[..., Any]) -> Callable[..., Any]:
    @functools.wraps(stock)
    def order(a: Any, *arguments: Any, **keywords: Any) -> Any:
        return stock(_widened(a if hasattr(a, "dtype") else np.asarray(a)), *arguments, **keywords)

    return order


argsort, argpartition = _without_vectors(np.argsort), _without_vectors(np.argpartition)


def sort_values(self: Any, *arguments: Any, **keywords: Any) -> Any:
    """By several columns, the sort was stable, and still is."""
    by = keywords.get("by", arguments[0] if arguments else None)
    if not isinstance(by, list) or len(by) == 1:
        keywords.setdefault("key", _widened)
    result = self.sort_values(*arguments, **keywords)
    if result is not None and result.index.is_(self.index):
        result.index = result.index.copy(deep=True)  # groupby.apply tells a sorted group by its new index.
    return result
