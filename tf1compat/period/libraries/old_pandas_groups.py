"""Groups, windows and texts in pandas 0.x."""

import copy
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
    func = _by_name(func)
    if isinstance(func, dict) and self.ndim == 1:
        return self.agg(**func)
    if isinstance(func, dict):
        return self.agg({key: list(how.items()) if isinstance(how, dict) else how for key, how in func.items()})
    if isinstance(func, list):  # The keys were then always the index.
        return _with_keys_as_index(self).agg(func, *arguments, **keywords)
    if self.ndim == 2 and (func if isinstance(func, str) else getattr(func, "__name__", "")) == "sum":
        return sum_of_groups(self, *arguments, **keywords)
    return _without_text_if_need_be(self, lambda groups: groups.agg(func, *arguments, **keywords))


def _with_keys_as_index(groups: Any) -> Any:
    groups = copy.copy(groups)
    groups.as_index = True
    return groups


def _columns_of_numbers(groups: Any) -> list[Any]:
    return list(groups._obj_with_exclusions.select_dtypes(["number", "bool"]).columns)


def _without_text_if_need_be(groups: Any, compute: Callable[[Any], Any]) -> Any:
    try:
        return compute(groups)
    except TypeError:
        if groups._obj_with_exclusions.ndim == 1 or not (numbers := _columns_of_numbers(groups)):
            raise
        return compute(groups.obj.groupby(groups._grouper, as_index=groups.as_index)[numbers])


def sum_of_groups(self: Any, **keywords: Any) -> Any:
    """Texts were joined only in a table without numbers."""
    return self.sum(**{"numeric_only": bool(_columns_of_numbers(self)), **keywords})


def diff(self: Any, periods: int = 1) -> Any:
    return _without_text_if_need_be(self, lambda groups: groups.diff(periods))


def transform(self: Any, func: Any, *arguments: Any, **keywords: Any) -> Any:
    return _without_text_if_need_be(self, lambda groups: groups.transform(_by_name(func), *arguments, **keywords))


def size(self: Any) -> Any:
    return (_with_keys_as_index(self) if had_before("pandas", 1, 1) else self).size()


def nunique(self: Any, dropna: bool = True) -> Any:
    """Before 1.1, the columns of the keys were counted too."""
    if self._selection is not None or not had_before("pandas", 1, 1):
        return self.nunique(dropna)
    counts = _with_keys_as_index(self)[list(self.obj.columns)].nunique(dropna)
    return counts if self.as_index else counts.reset_index(drop=True)


def nth(self: Any, n: Any) -> Any:
    """The rows were labelled with their groups' keys."""
    if not self.as_index:
        return self.nth(n)
    numbers = self.ngroup().reset_index(drop=True)
    chosen = numbers.groupby(numbers).nth(n).astype(int)
    picked = self._obj_with_exclusions.take(chosen.index).set_axis(self.size().index.take(chosen))
    return picked.sort_index(kind="stable") if self.sort else picked


def counts_in_groups(
    self: Any, normalize: bool = False, sort: bool = True, ascending: bool = False, **more: Any
) -> Any:
    """The counts had the column's name, and ties were in the order of their values."""
    counts = self.value_counts(normalize, sort=False, **more).sort_index().rename(self.obj.name)
    if not sort:
        return counts
    keys = list(range(counts.index.nlevels - 1))
    counts = counts.sort_values(ascending=ascending, kind="stable")
    return counts.sort_index(level=keys, sort_remaining=False, kind="stable")


def fill_groups(self: Any, value: Any = None, method: str | None = None, limit: Any = None) -> Any:
    if method is None:
        return self.transform(lambda group: group.fillna(value, limit=limit))
    return (self.ffill if method in ("pad", "ffill") else self.bfill)(limit)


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
