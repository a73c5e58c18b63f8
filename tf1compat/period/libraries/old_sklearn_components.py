"""scikit-learn's principal components and clusters, with the signs and the first centres that they had."""

from typing import Any

import numpy as np
from sklearn import cluster, decomposition

_MOST_FOR_THE_FULL_SOLVER = 500


def _with_old_signs(model: Any, scores: Any) -> Any:
    """The largest score of each component is positive."""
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


class _UnweightedDraws:
    """Today's code draws examples by their weights, which takes other numbers from the generator."""

    def __init__(self, generator: Any) -> None:
        self._generator = generator

    def __getattr__(self, name: str) -> Any:
        return getattr(self._generator, name)

    def choice(self, count: int, size: int | None = None, **weighting: Any) -> Any:
        return self._generator.randint(count) if size is None else self._generator.permutation(count)[:size]


class KMeans(cluster.KMeans):
    def _init_centroids(self, X: Any, *, random_state: Any, **options: Any) -> Any:
        return super()._init_centroids(X, random_state=_UnweightedDraws(random_state), **options)
