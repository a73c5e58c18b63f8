"""Leaves ties in the order of the old quicksort, on which batches and rankings depend.

Today's NumPy sorts with vector instructions, in another order. It has none for long doubles, which hold every number.
"""

import functools
from collections.abc import Callable
from typing import Any

import numpy as np

from tf1compat.period.libraries.adapting import by_name
from tf1compat.period.libraries.versions import had_before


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
    options = ["by"] * (self.ndim - 1) + ["axis", "ascending", "inplace", "kind", "na_position"]
    keywords.update(by_name(options, arguments))
    by = keywords.get("by")
    if not isinstance(by, list) or len(by) == 1:
        keywords.setdefault("key", _widened)
    if self.ndim == 1 and keywords.get("ascending") is False and had_before("pandas", 1, 2):
        return _sorted_and_reversed(self, **keywords)
    result = self.sort_values(**keywords)
    if result is not None and result.index.is_(self.index):
        result.index = result.index.copy(deep=True)  # groupby.apply tells a sorted group by its new index.
    return result


def _sorted_and_reversed(column: Any, inplace: bool = False, na_position: str = "last", **keywords: Any) -> Any:
    """That is how a column was put in descending order, so its ties came last to first."""
    keywords.update(ascending=True, na_position="first" if na_position == "last" else "last")
    result = column.sort_values(**keywords).iloc[::-1]
    return column._update_inplace(result) if inplace else result
