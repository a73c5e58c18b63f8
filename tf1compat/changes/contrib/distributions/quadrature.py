"""Integrals over a normal or log-normal parameter, as weighted sums on a grid."""

import math
from typing import Any

import numpy as np
import tensorflow.compat.v1 as tf

from tf1compat.changes.contrib.distributions.base import Parametrized, member, new_seed, stock
from tf1compat.changes.registry import provides


def _hermite(loc: Any, scale: Any, size: int) -> tuple[Any, Any]:
    loc = tf.convert_to_tensor(loc)
    points, weights = np.polynomial.hermite.hermgauss(size)
    spread = tf.convert_to_tensor(scale, loc.dtype)[..., None] * (math.sqrt(2) * points)
    return loc[..., None] + spread, tf.constant(weights / weights.sum(), loc.dtype)


@member
def quadrature_scheme_lognormal_gauss_hermite(
    loc: Any, scale: Any, quadrature_size: int, validate_args: bool = False, name: Any = None
) -> tuple[Any, Any]:
    with tf.name_scope(name, "quadrature_scheme_lognormal_gauss_hermite"):
        return _hermite(stock.Normal(loc, scale, validate_args).loc, scale, quadrature_size)


@member
def quadrature_scheme_lognormal_quantiles(
    loc: Any, scale: Any, quadrature_size: int, validate_args: bool = False, name: Any = None
) -> tuple[Any, Any]:
    with tf.name_scope(name, "quadrature_scheme_lognormal_quantiles"):
        normal = stock.Normal(tf.expand_dims(loc, -1), tf.expand_dims(scale, -1), validate_args)
        edges = tf.exp(normal.quantile(tf.constant(np.linspace(0, 1, quadrature_size + 3)[1:-1], normal.dtype)))
        return (edges[..., :-1] + edges[..., 1:]) / 2, tf.constant(1 / quadrature_size, edges.dtype, [quadrature_size])


@provides("contrib.distributions.PoissonLogNormalQuadratureCompound", since="1.5")
class PoissonLogNormalQuadratureCompound(Parametrized):
    _is_reparameterized = False

    def __init__(
        self,
        loc: Any,
        scale: Any,
        quadrature_size: int = 8,
        quadrature_fn: Any = quadrature_scheme_lognormal_quantiles,
        **options: Any,
    ) -> None:
        self._set_up({"loc": loc, "scale": scale}, **options)
        self.quadrature_size = quadrature_size
        self._log_rates, self._weights = quadrature_fn(self.loc, self.scale, quadrature_size, self.validate_args)

    def _log_prob(self, x: Any) -> Any:
        x = x[..., None]
        of_points = x * self._log_rates - tf.lgamma(x + 1) - tf.exp(self._log_rates)
        return tf.reduce_logsumexp(tf.log(self._weights) + of_points, -1)

    def _mean(self) -> Any:
        return tf.reduce_sum(self._weights * tf.exp(self._log_rates), -1)

    def _variance(self) -> Any:
        rates = tf.exp(self._log_rates)
        return tf.reduce_sum(self._weights * (rates + tf.square(rates - self._mean()[..., None])), -1)

    def _sample_n(self, n: Any, seed: Any = None) -> Any:
        points = stock.Categorical(probs=self._weights).sample(self._noise_shape(n), new_seed(seed, "points"))
        chosen = tf.one_hot(points, self.quadrature_size, dtype=self.dtype)
        return tf.random_poisson(tf.exp(tf.reduce_sum(chosen * self._log_rates, -1)), [], self.dtype, seed)
