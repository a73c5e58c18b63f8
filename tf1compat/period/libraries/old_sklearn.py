"""scikit-learn's old splitters, which were given the data's size up front, and its solver of assignments."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from sklearn import model_selection
from sklearn.utils import check_random_state

from tf1compat.period.libraries import old_sklearn_shares
from tf1compat.period.libraries.versions import had_before

_HAS_OLD_FOLDS = had_before("scikit-learn", 0, 22)
_FOLDS = 3 if _HAS_OLD_FOLDS else 5


class _Splits:
    def __init__(self, splitter: Any, labels: Any) -> None:
        self._splitter, self._labels = splitter, np.asarray(labels)

    def __iter__(self) -> Iterator[Any]:
        return self._splitter.split(self._labels, self._labels)

    def __len__(self) -> int:
        return self._splitter.get_n_splits(self._labels)


class KFold(_Splits):
    def __init__(self, n: int, n_folds: int = 3, shuffle: bool = False, random_state: Any = None) -> None:
        splitter = model_selection.KFold(n_folds, shuffle=shuffle, random_state=random_state if shuffle else None)
        # The shuffle happened once, here.
        self._folds = list(splitter.split(np.zeros(n)))
        super().__init__(splitter, np.zeros(n))

    def __iter__(self) -> Iterator[Any]:
        return iter(self._folds)


def _folds_by_class(labels: Any, count: int, shuffle: bool, random_state: Any) -> Any:
    """Cuts each class into folds by itself; today's balances the folds' sizes, and so picks other rows."""
    folds = np.zeros(len(labels), int)
    for label in np.unique(labels):
        rows = np.flatnonzero(labels == label)
        for fold, (_, test) in enumerate(KFold(max(len(rows), count), count, shuffle, random_state)):
            folds[rows[test[test < len(rows)]]] = fold
    return folds


class StratifiedKFold:
    def __init__(self, y: Any, n_folds: int = 3, shuffle: bool = False, random_state: Any = None) -> None:
        self.n_folds = n_folds
        self.test_folds = _folds_by_class(np.asarray(y), n_folds, shuffle, check_random_state(random_state))

    def __iter__(self) -> Iterator[Any]:
        for fold in range(self.n_folds):
            yield np.flatnonzero(self.test_folds != fold), np.flatnonzero(self.test_folds == fold)

    def __len__(self) -> int:
        return self.n_folds


class ShuffleSplit(_Splits):
    def __init__(
        self, n: int, n_iter: int = 10, test_size: Any = 0.1, train_size: Any = None, random_state: Any = None
    ) -> None:
        sizes = {"test_size": test_size, "train_size": train_size}
        super().__init__(model_selection.ShuffleSplit(n_iter, random_state=random_state, **sizes), np.zeros(n))


class StratifiedShuffleSplit(_Splits):
    def __init__(
        self, y: Any, n_iter: int = 10, test_size: Any = 0.1, train_size: Any = None, random_state: Any = None
    ) -> None:
        sizes = {"test_size": test_size, "train_size": train_size}
        super().__init__(old_sklearn_shares.StratifiedShuffleSplit(n_iter, random_state=random_state, **sizes), y)


class LeaveOneOut(_Splits):
    def __init__(self, n: int) -> None:
        super().__init__(model_selection.LeaveOneOut(), np.zeros(n))


def linear_assignment(X: Any) -> Any:
    from scipy.optimize import linear_sum_assignment

    return np.column_stack(linear_sum_assignment(X))


def selection_KFold(n_splits: int = _FOLDS, shuffle: bool = False, random_state: Any = None) -> Any:
    """A seed with no shuffle did nothing."""
    return model_selection.KFold(n_splits, shuffle=shuffle, random_state=random_state if shuffle else None)


class selection_StratifiedKFold(model_selection.StratifiedKFold):
    def __init__(self, n_splits: int = _FOLDS, shuffle: bool = False, random_state: Any = None) -> None:
        super().__init__(n_splits, shuffle=shuffle, random_state=random_state if shuffle else None)

    def _make_test_folds(self, X: Any, y: Any = None) -> Any:
        """A number as the seed starts afresh for each class."""
        if not _HAS_OLD_FOLDS:
            return super()._make_test_folds(X, y)
        return _folds_by_class(np.ravel(y), self.n_splits, self.shuffle, self.random_state)
