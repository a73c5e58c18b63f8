"""scikit-learn's principal components, with the signs that they had: the largest score of each is positive."""

from typing import Any

import numpy as np
from sklearn import decomposition

_MOST_FOR_THE_FULL_SOLVER = 500


def _with_old_signs(model: Any, scores: Any) -> Any:
    values = np.asarray(scores)
    signs = np.where(values[np.abs(values).argmax(axis=0), np.arange(values.shape[1])] < 0, -1, 1).astype(values.dtype)
    model.components_ *= signs[:, None]
    return scores * signs


class PCA(decomposition.PCA):
    svd_solver: str

    def fit(self, X: Any, y: Any = None) -> "PCA":
        self.fit_transform(X)
        return self

    def fit_transform(self, X: Any, y: Any = None) -> Any:
        solver = self.svd_solver
        self.svd_solver = self._old_solver(np.shape(X)) if solver == "auto" else solver
        try:
            return _with_old_signs(self, super().fit_transform(X))
        finally:
            self.svd_solver = solver

    def _old_solver(self, shape: tuple[int, ...]) -> str:
        is_few = isinstance(self.n_components, int | np.integer) and 1 <= self.n_components < 0.8 * min(shape)
        return "randomized" if is_few and max(shape) > _MOST_FOR_THE_FULL_SOLVER else "full"


class TruncatedSVD(decomposition.TruncatedSVD):
    def fit_transform(self, X: Any, y: Any = None) -> Any:
        return _with_old_signs(self, super().fit_transform(X))
