"""What pandas has removed or made stricter since 0.x."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
import pandas as pd

from tf1compat.period.libraries.adapting import by_name
from tf1compat.period.libraries.versions import had_before


def _writable(array: Any) -> Any:
    if not isinstance(array, np.ndarray) or array.flags.writeable:
        return array
    view = array.view()
    try:
        view.flags.writeable = True
    except ValueError:
        return array.copy()
    return view


values = property(lambda self: _writable(self.values))


def as_matrix(self: Any, columns: Any = None) -> Any:
    return _writable((self if columns is None else self.reindex(columns=columns)).values)


def reshape(self: Any, *shape: Any, **keywords: Any) -> Any:
    return self.values.reshape(*shape, **keywords)


def _is_builtin_func(self: Any, arg: Any) -> Any:
    """tqdm's `progress_apply` asks for it."""
    return {sum: np.sum, max: np.max, min: np.min}.get(arg, arg)


def ravel(self: Any, order: Any = "C") -> Any:
    return np.ravel(self.values, order)


def nonzero(self: Any) -> Any:
    return self.values.nonzero()


def _is_by_position(key: Any, labels: pd.Index) -> bool:
    """An integer was a label only where the labels were numbers."""
    if labels.inferred_type in ("integer", "floating", "mixed-integer", "empty") or isinstance(labels, pd.MultiIndex):
        return False
    parts = (
        [key.start, key.stop]
        if isinstance(key, slice)
        else np.ravel(key)[:1]
        if pd.api.types.is_list_like(key)
        else [key]
    )
    return any(pd.api.types.is_integer(part) for part in parts)


class _Mixed:
    """`.ix`."""

    def __init__(self, table: Any) -> None:
        self._table = table

    def _keys(self, key: Any) -> list[Any]:
        is_one_label = (
            isinstance(self._table.index, pd.MultiIndex) and key in self._table.index.to_flat_index().tolist()
        )
        return list(key) if type(key) is tuple and self._table.ndim > 1 and not is_one_label else [key]

    def _indexer(self, key: Any) -> tuple[Any, Any]:
        keys = self._keys(key)
        by_position = [_is_by_position(one, labels) for one, labels in zip(keys, self._table.axes)]
        if any(by_position):
            keys = [
                one if is_position else _positions(one, labels)
                for one, labels, is_position in zip(keys, self._table.axes, by_position)
            ]
        return self._table.iloc if any(by_position) else self._table.loc, tuple(keys) if len(keys) > 1 else keys[0]

    def __getitem__(self, key: Any) -> Any:
        indexer, key = self._indexer(key)
        return indexer[key]

    def __setitem__(self, key: Any, value: Any) -> None:
        indexer, key = self._indexer(key)
        indexer[key] = value


def _positions(key: Any, labels: pd.Index) -> Any:
    found = pd.Series(np.arange(len(labels)), labels).loc[key]
    return found.to_numpy() if isinstance(found, pd.Series) else found


class _Labels:
    """`.loc`, which took a set. Before 1.0, a list could have labels that the table lacks, and they got empty rows."""

    def __init__(self, table: Any) -> None:
        self._table = table

    def __call__(self, axis: Any = None) -> Any:
        return self._table.loc(axis)

    def __getitem__(self, key: Any) -> Any:
        key = _without_sets(key)
        try:
            return self._table.loc[key]
        except KeyError as error:
            if "not in index" not in str(error) or not had_before("pandas", 1):
                raise
        table, keys = self._table, list(key) if type(key) is tuple else [key]
        for axis, labels in enumerate(keys):
            if pd.api.types.is_list_like(labels) and np.asarray(labels).dtype != bool:
                table, keys[axis] = table.reindex(labels, axis=axis), slice(None)
        return table.loc[tuple(keys)]

    def __setitem__(self, key: Any, value: Any) -> None:
        self._table.loc[_without_sets(key)] = value


def _without_sets(key: Any) -> Any:
    return tuple(map(_without_sets, key)) if type(key) is tuple else list(key) if isinstance(key, set) else key


ix, loc = property(_Mixed), property(_Labels)


def append_rows(
    self: Any, other: Any, ignore_index: bool = False, verify_integrity: bool = False, sort: Any = None
) -> Any:
    if isinstance(other, dict | pd.Series):
        row = pd.Series(other)
        if row.name is None and not ignore_index:
            raise TypeError("Can only append a Series if ignore_index=True or if the Series has a name")
        parts = [row.to_frame().T.infer_objects().rename_axis(index=self.index.name)]
    elif isinstance(other, list) and other and not isinstance(other[0], pd.DataFrame):
        parts = [pd.DataFrame(other)]
    else:
        parts = other if isinstance(other, list) else [other]
    if not len(self):  # An empty table had no say in the types, unless they were numbers.
        typed = {name: kind for name, kind in parts[0].dtypes.items() if name in self and self[name].dtype == object}
        self = self.astype(typed)
    is_aligned = isinstance(other, dict | pd.Series) or all(part.columns.equals(self.columns) for part in parts)
    sort = had_before("pandas", 1) and not is_aligned if sort is None else sort
    return pd.concat([self, *parts], ignore_index=ignore_index, verify_integrity=verify_integrity, sort=sort)


def append_values(self: Any, to_append: Any, ignore_index: bool = False, verify_integrity: bool = False) -> Any:
    parts = to_append if isinstance(to_append, list | tuple) else [to_append]
    return pd.concat([self, *parts], ignore_index=ignore_index, verify_integrity=verify_integrity)


def get_value(self: Any, *labels: Any, takeable: bool = False) -> Any:
    return (self.iat if takeable else self.at)[labels if len(labels) > 1 else labels[0]]


def set_value(self: Any, *labels_and_value: Any, takeable: bool = False) -> Any:
    *labels, value = labels_and_value
    (self.iat if takeable else self.at)[tuple(labels) if len(labels) > 1 else labels[0]] = value
    return self


def lookup(self: Any, row_labels: Any, col_labels: Any) -> Any:
    return np.array([self.at[row, column] for row, column in zip(row_labels, col_labels, strict=True)])


def sort(
    self: Any, columns: Any = None, axis: int = 0, ascending: Any = True, inplace: bool = False, **more: Any
) -> Any:
    if columns is None:
        return self.sort_index(axis=axis, ascending=ascending, inplace=inplace, **more)
    return self.sort_values(columns, axis=axis, ascending=ascending, inplace=inplace, **more)


def _taking_positions(name: str, *parameters: str) -> Callable[..., Any]:
    def method(self: Any, *arguments: Any, **keywords: Any) -> Any:
        return getattr(self, name)(**by_name(parameters, arguments), **keywords)

    return method


drop = _taking_positions("drop", "labels", "axis", "index", "columns", "level", "inplace", "errors")
dropna = _taking_positions("dropna", "axis", "how", "thresh", "subset", "inplace")
drop_duplicates = _taking_positions("drop_duplicates", "subset", "keep", "inplace")
_sort_index = _taking_positions("sort_index", "axis", "level", "ascending", "inplace")
pivot = _taking_positions("pivot", "index", "columns", "values")


def fillna(self: Any, value: Any = None, method: str | None = None, **keywords: Any) -> Any:
    if method is None:
        filled = self.fillna(value, **keywords)
    else:
        filled = {"pad": self.ffill, "ffill": self.ffill, "backfill": self.bfill, "bfill": self.bfill}[method](
            **keywords
        )
    return None if keywords.get("inplace") else filled.infer_objects()


def sort_index(self: Any, *arguments: Any, by: Any = None, **keywords: Any) -> Any:
    return _sort_index(self, *arguments, **keywords) if by is None else sort(self, by, *arguments, **keywords)


def mad(self: Any) -> Any:
    return (self - self.mean()).abs().mean()


def clip_lower(self: Any, threshold: Any, **keywords: Any) -> Any:
    return self.clip(lower=threshold, **keywords)


def clip_upper(self: Any, threshold: Any, **keywords: Any) -> Any:
    return self.clip(upper=threshold, **keywords)


def between(self: Any, left: Any, right: Any, inclusive: Any = True) -> Any:
    return self.between(left, right, {True: "both", False: "neither"}.get(inclusive, inclusive))


def argmax(self: Any, *arguments: Any, **keywords: Any) -> Any:
    """Before 1.0 it gave the label, and not the position."""
    return (self.idxmax if had_before("pandas", 1) else self.argmax)(*arguments, **keywords)


def argmin(self: Any, *arguments: Any, **keywords: Any) -> Any:
    return (self.idxmin if had_before("pandas", 1) else self.argmin)(*arguments, **keywords)


def to_dict(self: Any, orient: str = "dict", **keywords: Any) -> Any:
    """The start of a layout's name was enough."""
    layouts = "dict", "list", "split", "series", "records", "index"
    named = (name for name in layouts if orient.lower().startswith("sp" if name == "split" else name[0]))
    return self.to_dict(next(named, orient), **keywords)


def _listed(values: Any) -> Any:
    return pd.Series(values).to_numpy() if isinstance(values, list | tuple) else values


def unique(values: Any) -> Any:
    return pd.unique(_listed(values))


def factorize(values: Any, *arguments: Any, **keywords: Any) -> Any:
    return pd.factorize(_listed(values), *arguments, **keywords)


def to_numeric(arg: Any, errors: str = "raise", downcast: Any = None) -> Any:
    try:
        return pd.to_numeric(arg, "raise" if errors == "ignore" else errors, downcast)
    except (TypeError, ValueError):
        if errors != "ignore":
            raise
        return arg


def set_option(*pairs: Any) -> None:
    """These short names have since become ambiguous, and a width of -1 meant no limit."""
    for name, value in zip(pairs[::2], pairs[1::2], strict=True):
        name = f"display.{name}" if name in ("max_columns", "max_rows", "precision") else name
        pd.set_option(name, None if name.endswith("max_colwidth") and value == -1 else value)


def concat(objs: Any, axis: Any = 0, join: Any = "outer", join_axes: Any = None, **keywords: Any) -> Any:
    """Before 1.0, the other axis was sorted unless all the parts had the same labels on it."""
    objs = objs if isinstance(objs, Mapping | pd.Series | pd.DataFrame) else list(objs)
    other = "columns" if axis in (0, "index") else "index"
    parts = objs.values() if isinstance(objs, Mapping) else objs
    labels = [getattr(part, other) for part in parts if hasattr(part, other) and not isinstance(part, str)]
    if keywords.get("sort") is None and had_before("pandas", 1):
        keywords["sort"] = join == "outer" and not all(one.equals(labels[0]) for one in labels)
    joined = pd.concat(objs, axis=axis, join=join, **keywords)
    return joined if join_axes is None else joined.reindex(join_axes[0], axis=1 if axis in (0, "index") else 0)


def get_dummies(data: Any, *arguments: Any, dtype: Any = np.uint8, **keywords: Any) -> Any:
    return pd.get_dummies(data, *arguments, dtype=dtype, **keywords)


@staticmethod  # type: ignore[misc]
def from_items(items: Any, columns: Any = None, orient: str = "columns") -> Any:
    if orient == "index":
        return pd.DataFrame.from_dict(dict(items), orient="index", columns=columns)
    return pd.DataFrame(dict(items), columns=columns)


def __getattr__(name: str) -> Any:
    """`rolling_mean` and its kin."""
    if not name.startswith("rolling_"):
        raise AttributeError(name)

    def rolling(arg: Any, window: int, min_periods: int | None = None, center: bool = False, **keywords: Any) -> Any:
        table = (
            arg if isinstance(arg, pd.Series | pd.DataFrame) else (pd.Series if arg.ndim == 1 else pd.DataFrame)(arg)
        )
        result = getattr(table.rolling(window, min_periods, center), name.removeprefix("rolling_"))(**keywords)
        return result if table is arg else result.to_numpy()

    return rolling
