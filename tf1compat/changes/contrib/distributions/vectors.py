"""Distributions of vectors: a matrix times independent noise, plus a location."""

import math
from typing import Any

import tensorflow.compat.v1 as tf

from tf1compat.changes.contrib.distributions.base import Parametrized, member, new_seed, stock


def scale_operator(loc: Any, diag: Any, multiplier: Any) -> Any:
    if diag is None:
        if loc is None:
            raise ValueError("Cannot infer `event_shape` unless `loc` or `scale_diag` is specified.")
        diag, multiplier = tf.zeros_like(loc), 1.0 if multiplier is None else multiplier
    diag = tf.convert_to_tensor(diag)
    return tf.linalg.LinearOperatorDiag(
        diag if multiplier is None else diag + tf.convert_to_tensor(multiplier, diag.dtype)[..., None]
    )


class _Transformed(Parametrized):
    _event_rank = 1
    loc: Any

    def __init__(self, loc: Any, scale: Any, **options: Any) -> None:
        self.scale, zeros = scale, tf.zeros_like(scale.diag_part())
        self._set_up(
            {"loc": zeros if loc is None else tf.convert_to_tensor(loc, zeros.dtype), "_zeros": zeros}, **options
        )

    def _noise(self) -> Any:
        return stock.Normal(tf.zeros([], self.dtype), tf.ones([], self.dtype))

    def _times_scale(self, x: Any) -> Any:
        return x * self.scale.diag if hasattr(self.scale, "diag") else tf.linalg.matvec(self.scale.to_dense(), x)

    def _over_scale(self, x: Any) -> Any:
        if hasattr(self.scale, "diag"):
            return x / self.scale.diag
        matrix = self.scale.to_dense() + tf.zeros_like(x)[..., None]
        solve = (
            tf.linalg.triangular_solve
            if isinstance(self.scale, tf.linalg.LinearOperatorLowerTriangular)
            else tf.linalg.solve
        )
        return solve(matrix, (x + self._whole())[..., None])[..., 0]

    def _sample_n(self, n: Any, seed: Any = None) -> Any:
        return self.loc + self._times_scale(self._noise().sample(self._noise_shape(n), seed))

    def _log_prob(self, x: Any) -> Any:
        return (
            tf.reduce_sum(self._noise().log_prob(self._over_scale(x - self.loc)), -1) - self.scale.log_abs_determinant()
        )

    def _entropy(self) -> Any:
        return tf.reduce_sum(self._noise().entropy() + self._whole(), -1) + self.scale.log_abs_determinant()

    def _mean(self) -> Any:
        return self.loc + self._times_scale(self._noise().mean() + self._whole())

    def _mode(self) -> Any:
        return self.loc + self._whole()

    def _covariance(self) -> Any:
        return self._noise().variance() * self.scale.matmul(self.scale.to_dense(), adjoint_arg=True)

    def _variance(self) -> Any:
        spread = (
            tf.square(self.scale.diag)
            if hasattr(self.scale, "diag")
            else tf.reduce_sum(tf.square(self.scale.to_dense()), -1)
        )
        return self._noise().variance() * spread


class MultivariateNormal(_Transformed):
    pass


@stock.RegisterKL(MultivariateNormal, MultivariateNormal)
def _kl_of_normals(a: Any, b: Any, name: Any = None) -> Any:
    if hasattr(a.scale, "diag") and hasattr(b.scale, "diag"):
        spread = tf.square(a.scale.diag / b.scale.diag)
    else:
        spread = tf.reduce_sum(tf.square(b.scale.solve(a.scale.to_dense())), -1)
    terms = spread + tf.square(b._over_scale(b.mean() - a.mean())) - 1
    return b.scale.log_abs_determinant() - a.scale.log_abs_determinant() + 0.5 * tf.reduce_sum(terms, -1)


class _Diagonal(_Transformed):
    def __init__(
        self, loc: Any = None, scale_diag: Any = None, scale_identity_multiplier: Any = None, **options: Any
    ) -> None:
        super().__init__(loc, scale_operator(loc, scale_diag, scale_identity_multiplier), **options)


@member
class MultivariateNormalDiag(_Diagonal, MultivariateNormal):
    pass


@member
class VectorLaplaceDiag(_Diagonal):
    def _noise(self) -> Any:
        return stock.Laplace(tf.zeros([], self.dtype), tf.ones([], self.dtype))


@member
class VectorExponentialDiag(_Diagonal):
    def _noise(self) -> Any:
        return stock.Exponential(tf.ones([], self.dtype))


@member
class MultivariateNormalDiagWithSoftplusScale(MultivariateNormalDiag):
    def __init__(self, loc: Any, scale_diag: Any, **options: Any) -> None:
        super().__init__(loc, tf.nn.softplus(scale_diag), **options)


@member
class MultivariateNormalTriL(MultivariateNormal):
    def __init__(self, loc: Any = None, scale_tril: Any = None, **options: Any) -> None:
        scale = (
            scale_operator(loc, None, None)
            if scale_tril is None
            else tf.linalg.LinearOperatorLowerTriangular(scale_tril)
        )
        super().__init__(loc, scale, **options)


@member
class MultivariateNormalFullCovariance(MultivariateNormalTriL):
    def __init__(self, loc: Any = None, covariance_matrix: Any = None, **options: Any) -> None:
        super().__init__(loc, None if covariance_matrix is None else tf.cholesky(covariance_matrix), **options)


@member
class MultivariateNormalDiagPlusLowRank(MultivariateNormal):
    def __init__(
        self,
        loc: Any = None,
        scale_diag: Any = None,
        scale_identity_multiplier: Any = None,
        scale_perturb_factor: Any = None,
        scale_perturb_diag: Any = None,
        **options: Any,
    ) -> None:
        scale = scale_operator(loc, scale_diag, scale_identity_multiplier)
        if scale_perturb_factor is not None:
            scale = tf.linalg.LinearOperatorFullMatrix(
                tf.linalg.LinearOperatorLowRankUpdate(scale, scale_perturb_factor, scale_perturb_diag).to_dense()
            )
        super().__init__(loc, scale, **options)


@member
class WishartCholesky(Parametrized):
    _event_rank, _is_reparameterized = 2, False
    _root: Any

    def __init__(self, df: Any, scale: Any, cholesky_input_output_matrices: bool = False, **options: Any) -> None:
        self._set_up({"_root": tf.matrix_band_part(scale, -1, 0)}, **options)
        self.df, self.cholesky_input_output_matrices = (
            tf.convert_to_tensor(df, self.dtype),
            cholesky_input_output_matrices,
        )
        self.dimension = tf.cast(tf.shape(self._root)[-1], self.dtype)

    def _matrix(self, root: Any) -> Any:
        return root if self.cholesky_input_output_matrices else tf.matmul(root, root, adjoint_b=True)

    def _halves(self) -> Any:
        return 0.5 * (self.df[..., None] - tf.range(self.dimension))

    def _log_prob(self, x: Any) -> Any:
        root, size = x if self.cholesky_input_output_matrices else tf.cholesky(x), self.dimension
        log_root, log_scale = (tf.reduce_sum(tf.log(tf.matrix_diag_part(one)), -1) for one in (root, self._root))
        trace = tf.reduce_sum(tf.square(tf.linalg.triangular_solve(self._root, root)), [-2, -1])
        log_gamma = 0.25 * size * (size - 1) * math.log(math.pi) + tf.reduce_sum(tf.lgamma(self._halves()), -1)
        return (
            (self.df - size - 1) * log_root - 0.5 * trace - self.df * (log_scale + 0.5 * size * math.log(2)) - log_gamma
        )

    def _sample_n(self, n: Any, seed: Any = None) -> Any:
        below = tf.matrix_band_part(tf.random_normal(self._noise_shape(n), dtype=self.dtype, seed=seed), -1, 0)
        squares = tf.random_gamma(
            [n], self._halves() + tf.matrix_diag_part(self._whole()), 0.5, self.dtype, new_seed(seed, "wishart")
        )
        return self._matrix(tf.matmul(self._root, tf.matrix_set_diag(below, tf.sqrt(squares))))

    def _mean(self) -> Any:
        return self._matrix(tf.sqrt(self.df)[..., None, None] * self._root)

    def _mode(self) -> Any:
        return self._matrix(tf.sqrt(self.df - self.dimension - 1)[..., None, None] * self._root)


@member
class WishartFull(WishartCholesky):
    def __init__(self, df: Any, scale: Any, **options: Any) -> None:
        super().__init__(df, tf.cholesky(scale), **options)
