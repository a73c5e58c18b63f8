"""Continuous distributions of one number."""

import math
from typing import Any

import tensorflow.compat.v1 as tf

from tf1compat.backend import lookup
from tf1compat.backend.active import since
from tf1compat.changes.contrib.distributions import bijectors
from tf1compat.changes.contrib.distributions.base import Parametrized, logits_and_probs, member, stock
from tf1compat.changes.contrib.distributions.mixtures import TransformedDistribution
from tf1compat.changes.registry import provides
from tf1compat.seeds.counter import doubt


def _inner(path: str) -> Any:
    return lookup.current(f"python.ops.distributions.{path}")


for _path in (
    "beta.BetaWithSoftplusConcentration exponential.ExponentialWithSoftplusRate laplace.LaplaceWithSoftplusScale "
    "gamma.GammaWithSoftplusConcentrationRate normal.NormalWithSoftplusScale student_t.StudentTWithAbsDfSoftplusScale"
).split():
    member(_inner(_path))
provides("contrib.distributions.*")(stock)


@member
class Chi2(stock.Gamma):
    def __init__(self, df: Any, name: str = "Chi2", **options: Any) -> None:
        self.df = tf.convert_to_tensor(df, name="df")
        super().__init__(0.5 * self.df, tf.constant(0.5, self.df.dtype), name=name, **options)


@member
class Chi2WithAbsDf(Chi2):
    def __init__(self, df: Any, name: str = "Chi2WithAbsDf", **options: Any) -> None:
        doubt(f"tf.contrib.distributions.{type(self).__name__}")
        super().__init__(tf.floor(tf.abs(df)), name, **options)


class _LocationScale(Parametrized):
    loc: Any
    scale: Any

    def __init__(self, loc: Any, scale: Any, **options: Any) -> None:
        self._set_up({"loc": loc, "scale": scale}, **options)

    def _z(self, x: Any) -> Any:
        return (x - self.loc) / self.scale

    def _sample_n(self, n: Any, seed: Any = None) -> Any:
        return self._quantile(self._uniform(n, seed))

    def _mode(self) -> Any:
        return self.loc + self._whole()


@member
class Logistic(_LocationScale):
    def _log_prob(self, x: Any) -> Any:
        return -self._z(x) - 2 * tf.nn.softplus(-self._z(x)) - tf.log(self.scale)

    def _log_cdf(self, x: Any) -> Any:
        return -tf.nn.softplus(-self._z(x))

    def _log_survival_function(self, x: Any) -> Any:
        return -tf.nn.softplus(self._z(x))

    def _quantile(self, p: Any) -> Any:
        return self.loc + self.scale * (tf.log(p) - tf.log1p(-p))

    def _entropy(self) -> Any:
        return 2 + tf.log(self.scale) + self._whole()

    def _stddev(self) -> Any:
        return self.scale * (math.pi / math.sqrt(3)) + self._whole()

    _mean = _LocationScale._mode


@member
class Cauchy(_LocationScale):
    def _log_prob(self, x: Any) -> Any:
        return -tf.log1p(tf.square(self._z(x))) - tf.log(math.pi * self.scale)

    def _cdf(self, x: Any) -> Any:
        return tf.atan(self._z(x)) / math.pi + 0.5

    def _quantile(self, p: Any) -> Any:
        return self.loc + self.scale * tf.tan(math.pi * (p - 0.5))

    def _entropy(self) -> Any:
        return tf.log(4 * math.pi * self.scale) + self._whole()

    def _mean(self) -> Any:
        if not self.allow_nan_stats:
            raise ValueError("The moments of a Cauchy distribution are undefined.")
        return self._whole() * math.nan

    _stddev = _mean


@member
class HalfNormal(Parametrized):
    scale: Any

    def __init__(self, scale: Any, **options: Any) -> None:
        self._set_up({"scale": scale}, **options)

    def _sample_n(self, n: Any, seed: Any = None) -> Any:
        return tf.abs(tf.random_normal(self._noise_shape(n), dtype=self.dtype, seed=seed) * self.scale)

    def _prob(self, x: Any) -> Any:
        return (
            math.sqrt(2 / math.pi) / self.scale * tf.exp(-0.5 * tf.square(x / self.scale)) * tf.cast(x >= 0, self.dtype)
        )

    def _cdf(self, x: Any) -> Any:
        return tf.erf(tf.nn.relu(x) / self.scale / math.sqrt(2))

    def _quantile(self, p: Any) -> Any:
        return math.sqrt(2) * self.scale * tf.math.erfinv(p)

    def _entropy(self) -> Any:
        return 0.5 * tf.log(math.pi * tf.square(self.scale) / 2) + 0.5

    def _mean(self) -> Any:
        return self.scale * math.sqrt(2 / math.pi)

    def _variance(self) -> Any:
        return tf.square(self.scale) * (1 - 2 / math.pi)

    _mode = Parametrized._whole


@member
class InverseGamma(Parametrized):
    _is_reparameterized = False
    concentration: Any
    rate: Any

    def __init__(self, concentration: Any, rate: Any, **options: Any) -> None:
        self._set_up({"concentration": concentration, "rate": rate}, **options)

    def _sample_n(self, n: Any, seed: Any = None) -> Any:
        return 1 / tf.random_gamma([n], self.concentration, self.rate, self.dtype, seed)

    def _log_prob(self, x: Any) -> Any:
        shape = self.concentration
        return shape * tf.log(self.rate) - tf.lgamma(shape) - (shape + 1) * tf.log(x) - self.rate / x

    def _cdf(self, x: Any) -> Any:
        return tf.igammac(self.concentration, self.rate / x)

    def _entropy(self) -> Any:
        shape = self.concentration
        return shape + tf.log(self.rate) + tf.lgamma(shape) - (1 + shape) * tf.digamma(shape)

    def _defined_above(self, least: float, value: Any) -> Any:
        checks = [] if self.allow_nan_stats else [tf.assert_greater(self.concentration, tf.cast(least, self.dtype))]
        with tf.control_dependencies(checks):
            return tf.where_v2(self.concentration > least, value, math.nan)

    def _mean(self) -> Any:
        return self._defined_above(1, self.rate / (self.concentration - 1))

    def _variance(self) -> Any:
        return self._defined_above(2, tf.square(self.rate / (self.concentration - 1)) / (self.concentration - 2))

    def _mode(self) -> Any:
        return self.rate / (1 + self.concentration)


@member
class InverseGammaWithSoftplusConcentrationRate(InverseGamma):
    def __init__(self, concentration: Any, rate: Any, **options: Any) -> None:
        super().__init__(tf.nn.softplus(concentration), tf.nn.softplus(rate), **options)


@member
class Kumaraswamy(TransformedDistribution):
    def __init__(
        self, concentration1: Any = None, concentration0: Any = None, allow_nan_stats: bool = True, **options: Any
    ) -> None:
        self.concentration1, self.concentration0 = map(tf.convert_to_tensor, (concentration1, concentration0))
        zeros = tf.zeros_like(self.concentration1 + self.concentration0)
        uniform = stock.Uniform(zeros, zeros + 1, allow_nan_stats=allow_nan_stats)
        super().__init__(uniform, bijectors.Kumaraswamy(self.concentration1, self.concentration0), **options)

    def _moment(self, order: int) -> Any:
        first, second = 1 + order / self.concentration1, self.concentration0
        return second * tf.exp(tf.lgamma(first) + tf.lgamma(second) - tf.lgamma(first + second))

    def _mean(self) -> Any:
        return self._moment(1)

    def _variance(self) -> Any:
        return self._moment(2) - tf.square(self._moment(1))


@member
class RelaxedBernoulli(TransformedDistribution):
    def __init__(
        self, temperature: Any, logits: Any = None, probs: Any = None, allow_nan_stats: bool = True, **options: Any
    ) -> None:
        self.__dict__.update(logits_and_probs(logits, probs), temperature=tf.convert_to_tensor(temperature))
        logistic = Logistic(self.logits / self.temperature, 1 / self.temperature, allow_nan_stats=allow_nan_stats)
        super().__init__(logistic, bijectors.Sigmoid(), **options)


@member
class SinhArcsinh(TransformedDistribution):
    def __init__(
        self,
        loc: Any,
        scale: Any,
        skewness: Any = None,
        tailweight: Any = None,
        distribution: Any = None,
        allow_nan_stats: bool = True,
        **options: Any,
    ) -> None:
        self.loc, self.scale = map(tf.convert_to_tensor, (loc, scale))
        bend = bijectors.SinhArcsinh(skewness, tailweight)
        self.skewness, self.tailweight = bend.skewness, bend.tailweight
        zeros = tf.zeros_like(self.loc + self.scale + self.skewness + self.tailweight)
        spread = (
            2
            * self.scale
            / (bijectors.SinhArcsinh(0.0, tailweight) if since("1.5") else bend).forward(tf.constant(2, zeros.dtype))
        )
        base = distribution or stock.Normal(zeros, zeros + 1, allow_nan_stats=allow_nan_stats)
        super().__init__(base, bijectors.Chain([bijectors.AffineScalar(self.loc, spread), bend]), **options)


@member
class Deterministic(Parametrized):
    _is_reparameterized = False
    loc: Any

    def __init__(self, loc: Any, atol: Any = None, rtol: Any = None, **options: Any) -> None:
        self._set_up({"loc": loc}, **options)
        self.atol, self.rtol = (
            tf.convert_to_tensor(0 if slack is None else slack, self.dtype) for slack in (atol, rtol)
        )

    def _prob(self, x: Any) -> Any:
        is_near = tf.abs(x - self.loc) <= self.atol + self.rtol * tf.abs(self.loc)
        return tf.cast(tf.reduce_all(is_near, -1) if self._event_rank else is_near, self.dtype)

    def _cdf(self, x: Any) -> Any:
        return tf.cast(x >= self.loc - self.atol - self.rtol * tf.abs(self.loc), self.dtype)

    def _sample_n(self, n: Any, seed: Any = None) -> Any:
        return tf.zeros(self._noise_shape(n), self.dtype) + self.loc

    def _entropy(self) -> Any:
        return tf.zeros(self.batch_shape_tensor(), self.dtype)

    def _mean(self) -> Any:
        return tf.identity(self.loc)

    _mode, _variance = _mean, Parametrized._whole


@member
class VectorDeterministic(Deterministic):
    _event_rank = 1
