"""Groups, windows and texts in pandas 0.x."""

from collections.abc import Callable
from typing import Any

import pandas as pd

from tf1compat.period.libraries import old_reductions
from tf1compat.period.libraries.versions import had_before


def groupby(self: Any, by: Any = None, axis: Any = 0, *arguments: Any, **keywords: Any) -> Any:
    """A list of one key gave plain keys, and not tuples of one."""
    if axis not in (0, "index"):
        raise ValueError("groupby no longer groups columns: transpose the table first")
    return self.groupby(by[0] if isinstance(by, list) and len(by) == 1 else by, *arguments, **keywords)


def apply_to_groups(self: Any, func: Callable[..., Any], *arguments: Any, **keywords: Any) -> Any:
    """The function also saw the columns that the table was grouped by, and rows that kept their labels got no key.

    In a table's groups, equal labels were not enough: they had to be the group's own index.
    """
    keeps_labels, needs_own_index = [], had_before("pandas", 1, 1)

    def watched(group: Any, *given: Any, **named: Any) -> Any:
        result = func(group, *given, **named)
        if needs_own_index and group.ndim == 2 and group.index.nlevels == 1:
            keeps_labels.append(isinstance(result, pd.DataFrame) and result.index.is_(group.index))
        else:
            keeps_labels.append(isinstance(result, pd.Series | pd.DataFrame) and result.index.equals(group.index))
        return result

    if not callable(func):
        return self.apply(func, *arguments, **keywords)
    whole = self[list(self.obj.columns)] if self.obj.ndim == 2 and self._selection is None else self
    result = whole.apply(watched, *arguments, **keywords)
    added = result.index.nlevels - self.obj.index.nlevels
    if keeps_labels and all(keeps_labels) and added > 0:
        result = result.droplevel(list(range(added)))
        return result.reindex(self.obj.index) if self.obj.index.is_unique else result
    return result


def _by_name(func: Any) -> Any:
    if isinstance(func, dict):
        return {key: _by_name(each) for key, each in func.items()}
    if isinstance(func, list):
        return list(map(_by_name, func))
    is_numpys = getattr(func, "__module__", "") == old_reductions.__name__
    return func.__name__ if is_numpys and func.__name__ in ("std", "var") else func


def aggregate(self: Any, func: Any = None, *arguments: Any, **keywords: Any) -> Any:
    """`np.std` and `np.var` stood for those of pandas, which divide by one less. For a column, a dict named results."""
    if isinstance(func, dict) and self.ndim == 1:
        return self.agg(**_by_name(func))
    return self.agg(_by_name(func), *arguments, **keywords)


def apply_to_windows(self: Any, func: Any, raw: Any = None, **keywords: Any) -> Any:
    return self.apply(func, raw=had_before("pandas", 1) if raw is None else raw, **keywords)


def value_counts(values: Any, *arguments: Any, **keywords: Any) -> Any:
    """The counts had the column's name, and their index had none."""
    column = values if isinstance(values, pd.Series) else pd.Series(values)
    return column.value_counts(*arguments, **keywords).rename(column.name).rename_axis(None)


class _Texts:
    """`.str`, whose patterns were regular expressions unless they had one character."""

    def __init__(self, column: Any) -> None:
        self._texts = column.str

    def __getattr__(self, name: str) -> Any:
        return getattr(self._texts, name)

    def __getitem__(self, key: Any) -> Any:
        return self._texts[key]

    def replace(self, pat: Any, repl: Any, n: int = -1, case: Any = None, flags: int = 0, regex: bool = True) -> Any:
        is_literal = isinstance(pat, str) and len(pat) == 1 and isinstance(repl, str)
        return self._texts.replace(pat, repl, n, case, flags, regex and not is_literal)

    def split(self, pat: Any = None, n: int = -1, expand: bool = False) -> Any:
        return self._texts.split(pat, n=n, expand=expand)

    def rsplit(self, pat: Any = None, n: int = -1, expand: bool = False) -> Any:
        return self._texts.rsplit(pat, n=n, expand=expand)


texts = property(_Texts)
