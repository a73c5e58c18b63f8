"""Stratified splits of scikit-learn 0.x. Today's rounds each class's share in another way, and so picks other rows."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from sklearn import model_selection
from sklearn.utils import _safe_indexing, check_random_state, indexable


def _shares(sizes: Any, total: int, chance: Any) -> Any:
    """The rows that are left go to the largest remainders, and among equal ones by lot."""
    exact = total * sizes / sizes.sum()
    whole, remainders = np.floor(exact).astype(int), exact % 1
    for remainder in np.unique(remainders)[::-1]:
        if left := total - whole.sum():
            equal = np.flatnonzero(remainders == remainder)
            whole[chance.choice(equal, min(len(equal), left), replace=False)] += 1
    return whole


class StratifiedShuffleSplit(model_selection.StratifiedShuffleSplit):
    def __init__(self, n_splits: int = 10, test_size: Any = None, train_size: Any = None, random_state: Any = None):
        super().__init__(n_splits, test_size=test_size, train_size=train_size, random_state=random_state)

    def split(self, X: Any, y: Any, groups: Any = None) -> Iterator[Any]:
        # Today's checks the arguments, and tells the sizes of both parts.
        asked = {"test_size": self.test_size, "train_size": self.train_size, "random_state": 0}
        totals = list(map(len, next(model_selection.StratifiedShuffleSplit(1, **asked).split(X, y))))
        labels = np.asarray(y)
        if labels.ndim == 2:
            labels = np.array([" ".join(row) for row in labels.astype(str)])
        classes = [np.flatnonzero(labels == label) for label in np.unique(labels)]
        sizes, chance = np.array(list(map(len, classes))), check_random_state(self.random_state)
        for _ in range(self.n_splits):
            first = _shares(sizes, totals[0], chance)
            second = _shares(sizes - first, totals[1], chance)
            parts = [np.split(chance.permutation(rows), [a, a + b]) for rows, a, b in zip(classes, first, second)]
            yield tuple(chance.permutation(np.concatenate([each[side] for each in parts])) for side in (0, 1))


def train_test_split(*arrays: Any, stratify: Any = None, shuffle: bool = True, **options: Any) -> list[Any]:
    """A test part could also be empty."""
    if stratify is None and options.get("test_size") == 0 and options.get("train_size") is None:
        tables = indexable(*arrays)
        count = np.shape(tables[0])[0] if hasattr(tables[0], "shape") else len(tables[0])
        order = check_random_state(options.get("random_state")).permutation(count) if shuffle else np.arange(count)
        return [_safe_indexing(table, rows) for table in tables for rows in (order, order[:0])]
    if stratify is None or not shuffle:
        return model_selection.train_test_split(*arrays, stratify=stratify, shuffle=shuffle, **options)
    if options.get("test_size") is None and options.get("train_size") is None:
        options["test_size"] = 0.25
    tables = indexable(*arrays)
    sides = next(StratifiedShuffleSplit(1, **options).split(tables[0], stratify))
    return [_safe_indexing(table, rows) for table in tables for rows in sides]
