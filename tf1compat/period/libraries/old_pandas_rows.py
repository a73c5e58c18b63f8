"""Which rows pandas 0.x gave, and in what order, when it joined or stacked tables."""

from typing import Any

import numpy as np
import pandas as pd

from tf1compat.period.libraries.versions import had_before

_LEFT, _RIGHT = "tf1compat left row", "tf1compat right row"


def merge(
    left: Any,
    right: Any,
    how: str = "inner",
    on: Any = None,
    left_on: Any = None,
    right_on: Any = None,
    left_index: bool = False,
    right_index: bool = False,
    sort: bool = False,
    *more: Any,
    **keywords: Any,
) -> Any:
    """Except in a left join, the rows of one key stood together, and the keys came as they first appeared."""
    options = how, on, left_on, right_on, left_index, right_index, sort, *more
    is_grouped = how in ("inner", "outer") or (how == "right" and had_before("pandas", 1, 1))
    if sort or not is_grouped or (left_index and right_index):
        return pd.merge(left, right, *options, **keywords)
    left, right = (side.to_frame() if isinstance(side, pd.Series) else side for side in (left, right))
    if on is None and left_on is None and right_on is None:
        on = list(left.columns.intersection(right.columns))
    numbered = left.assign(**{_LEFT: np.arange(len(left))}), right.assign(**{_RIGHT: np.arange(len(right))})
    joined = pd.merge(*numbered, *options, **keywords)
    keys = _keys(left, on if left_on is None else left_on), _keys(right, on if right_on is None else right_on)
    both = pd.concat(keys, ignore_index=True)
    ranks = both.groupby(list(both), sort=False, dropna=False).ngroup().to_numpy()
    left_rows, right_rows = (joined.pop(side).fillna(-1).to_numpy(int) for side in (_LEFT, _RIGHT))
    rank = ranks[np.where(left_rows < 0, len(left) + right_rows, left_rows)]
    joined = joined.take(np.lexsort((left_rows, right_rows, rank) if how == "right" else (right_rows, left_rows, rank)))
    has_fresh_index = not (left_index or right_index) and joined.index.names == [None]
    return joined.reset_index(drop=True) if has_fresh_index else joined


def _keys(table: Any, names: Any) -> Any:
    """A key is a column, a level of the index or an array. With none, the index is the key."""

    def values(name: Any) -> Any:
        if isinstance(name, np.ndarray | pd.Series | pd.Index):
            return name
        return table[name] if name in table else table.index.get_level_values(name)

    if names is None:
        columns = [table.index.get_level_values(level) for level in range(table.index.nlevels)]
    else:
        columns = list(map(values, names if isinstance(names, list | tuple) else [names]))
    return pd.DataFrame({number: np.asarray(column) for number, column in enumerate(columns)})


def stack(self: Any, level: Any = -1, dropna: bool = True) -> Any:
    stacked = (self.sort_index(axis=1) if self.columns.nlevels > 1 else self).stack(level)
    return stacked.dropna(how="all") if dropna else stacked
