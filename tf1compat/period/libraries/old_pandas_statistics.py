"""The statistics of pandas 0.x, which left out the columns that they could not be computed for."""

from collections.abc import Callable
from typing import Any

import pandas as pd


def _skipping_text(name: str) -> Callable[..., Any]:
    def method(self: Any, *arguments: Any, level: Any = None, **keywords: Any) -> Any:
        if arguments and name not in ("corr", "cov", "quantile") and isinstance(self, pd.DataFrame):
            keywords, arguments = {"axis": arguments[0], **keywords}, arguments[1:]
        if level is not None:
            is_across = keywords.pop("axis", 0) in (1, "columns")
            reduced = method((self.T if is_across else self).groupby(level=level, sort=False), **keywords)
            return reduced.T if is_across else reduced
        try:
            return getattr(self, name)(*arguments, **keywords)
        except (TypeError, ValueError, NotImplementedError):
            if self.ndim == 1 or name in ("any", "all"):
                raise
            return getattr(self, name)(*arguments, **{**keywords, "numeric_only": True})

    return method


globals().update(
    {name: _skipping_text(name) for name in "all any corr cov cumsum max mean median min quantile std sum var".split()}
)


def pct_change(self: Any, periods: int = 1, fill_method: str | None = "pad", limit: Any = None, **keywords: Any) -> Any:
    """Gaps were filled first."""
    if fill_method is not None:
        self = (self.ffill if fill_method in ("pad", "ffill") else self.bfill)(limit=limit)
    return self.pct_change(periods, **keywords)


def interpolate(self: Any, *arguments: Any, inplace: bool = False, **keywords: Any) -> Any:
    table = self if inplace else self.copy()
    numbers = table.infer_objects().select_dtypes(exclude="object").interpolate(*arguments, **keywords)
    table[numbers.columns] = numbers
    return None if inplace else table
