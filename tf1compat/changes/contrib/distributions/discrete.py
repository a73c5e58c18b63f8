"""Distributions of counts and of categories."""

from typing import Any

import tensorflow.compat.v1 as tf

from tf1compat.changes.contrib.distributions import bijectors
from tf1compat.changes.contrib.distributions.base import Parametrized, logits_and_probs, member, new_seed, stock
from tf1compat.changes.contrib.distributions.mixtures import TransformedDistribution
from tf1compat.seeds.counter import doubt


class _Discrete(Parametrized):
    _is_reparameterized = False
    logits: Any
    probs: Any
    total_count: Any


@member
class Poisson(_Discrete):
    rate: Any
    log_rate: Any

    def __init__(self, rate: Any = None, log_rate: Any = None, **options: Any) -> None:
        if (rate is None) == (log_rate is None):
            raise ValueError("Must specify exactly one of `rate` and `log_rate`.")
        self._set_up(
            {
                "rate": tf.exp(log_rate) if rate is None else rate,
                "log_rate": tf.log(rate) if log_rate is None else log_rate,
            },
            **options,
        )

    def _log_prob(self, x: Any) -> Any:
        return x * self.log_rate - tf.lgamma(1 + x) - self.rate

    def _cdf(self, x: Any) -> Any:
        return tf.igammac(1 + x, self.rate)

    def _sample_n(self, n: Any, seed: Any = None) -> Any:
        return tf.random_poisson(self.rate, [n], self.dtype, seed)

    def _mean(self) -> Any:
        return tf.identity(self.rate)

    def _mode(self) -> Any:
        return tf.floor(self.rate)

    _variance = _mean


@member
class Binomial(_Discrete):
    def __init__(self, total_count: Any, logits: Any = None, probs: Any = None, **options: Any) -> None:
        self._set_up({**logits_and_probs(logits, probs), "total_count": total_count}, **options)

    def _log_prob(self, x: Any) -> Any:
        misses = self.total_count - x
        ways = tf.lgamma(1 + self.total_count) - tf.lgamma(1 + x) - tf.lgamma(1 + misses)
        return ways + x * tf.log(self.probs) + misses * tf.log1p(-self.probs)

    def _cdf(self, x: Any) -> Any:
        zeros = tf.zeros_like(x + self._whole())
        is_all = x + zeros >= self.total_count
        return tf.where_v2(
            is_all,
            zeros + 1,
            tf.betainc(tf.where_v2(is_all, zeros + 1, self.total_count - x), x + 1 + zeros, 1 - self.probs + zeros),
        )

    def _mean(self) -> Any:
        return self.total_count * self.probs

    def _variance(self) -> Any:
        return self._mean() * (1 - self.probs)

    def _mode(self) -> Any:
        return tf.floor((1 + self.total_count) * self.probs)


@member
class NegativeBinomial(_Discrete):
    def __init__(self, total_count: Any, logits: Any = None, probs: Any = None, **options: Any) -> None:
        self._set_up({**logits_and_probs(logits, probs), "total_count": total_count}, **options)

    def _log_prob(self, x: Any) -> Any:
        ways = tf.lgamma(self.total_count + x) - tf.lgamma(1 + x) - tf.lgamma(self.total_count)
        return ways + self.total_count * tf.log_sigmoid(-self.logits) + x * tf.log_sigmoid(self.logits)

    def _cdf(self, x: Any) -> Any:
        zeros = tf.zeros_like(x + self._whole())
        return tf.betainc(self.total_count + zeros, 1 + x + zeros, tf.sigmoid(-self.logits) + zeros)

    def _sample_n(self, n: Any, seed: Any = None) -> Any:
        rate = tf.random_gamma([n], self.total_count, tf.exp(-self.logits), self.dtype, seed)
        return tf.random_poisson(rate, [], self.dtype, new_seed(seed, "negative_binom"))

    def _mean(self) -> Any:
        return self.total_count * tf.exp(self.logits)

    def _variance(self) -> Any:
        return self._mean() / tf.sigmoid(-self.logits)

    def _mode(self) -> Any:
        return tf.floor(tf.nn.relu(self.total_count - 1) * tf.exp(self.logits))


@member
class Geometric(_Discrete):
    def __init__(self, logits: Any = None, probs: Any = None, **options: Any) -> None:
        self._set_up(logits_and_probs(logits, probs), **options)

    def _log_prob(self, x: Any) -> Any:
        return tf.math.xlog1py(tf.floor(x), -self.probs) + tf.log(self.probs)

    def _cdf(self, x: Any) -> Any:
        return -tf.expm1(tf.nn.relu(1 + tf.floor(x)) * tf.log1p(-self.probs))

    def _sample_n(self, n: Any, seed: Any = None) -> Any:
        return tf.floor(tf.log(self._uniform(n, seed)) / tf.log1p(-self.probs))

    def _entropy(self) -> Any:
        return tf.nn.softplus(self.logits) / self.probs - self.logits

    def _mean(self) -> Any:
        return tf.exp(-self.logits)

    def _variance(self) -> Any:
        return self._mean() / self.probs

    _mode = Parametrized._whole


@member
class BernoulliWithSigmoidProbs(stock.Bernoulli):
    def __init__(self, logits: Any = None, **options: Any) -> None:
        doubt(f"tf.contrib.distributions.{type(self).__name__}")
        super().__init__(probs=tf.sigmoid(logits), **options)


@member
class OneHotCategorical(_Discrete):
    _event_rank = 1

    def __init__(self, logits: Any = None, probs: Any = None, dtype: Any = tf.int32, **options: Any) -> None:
        self._set_up(logits_and_probs(logits, probs, multidimensional=True), dtype, **options)
        self.event_size = tf.shape(self.logits)[-1]

    def _log_prob(self, x: Any) -> Any:
        return tf.reduce_sum(tf.math.multiply_no_nan(tf.nn.log_softmax(self.logits), tf.cast(x, self.logits.dtype)), -1)

    def _sample_n(self, n: Any, seed: Any = None) -> Any:
        return tf.one_hot(stock.Categorical(self.logits).sample(n, seed), self.event_size, dtype=self.dtype)

    def _entropy(self) -> Any:
        return -self._log_prob(self.probs)

    def _mode(self) -> Any:
        return tf.one_hot(tf.argmax(self.logits, -1), self.event_size, dtype=self.dtype)

    def _mean(self) -> Any:
        return self.probs

    def _variance(self) -> Any:
        return self.probs * (1 - self.probs)


@stock.RegisterKL(OneHotCategorical, OneHotCategorical)
def _kl_of_one_hots(a: Any, b: Any, name: Any = None) -> Any:
    return a._log_prob(a.probs) - b._log_prob(a.probs)


@member
class ExpRelaxedOneHotCategorical(Parametrized):
    """The logarithm of a Gumbel-softmax sample."""

    _event_rank = 1
    logits: Any

    def __init__(
        self, temperature: Any, logits: Any = None, probs: Any = None, dtype: Any = None, **options: Any
    ) -> None:
        self._set_up(logits_and_probs(logits, probs, multidimensional=True), dtype, **options)
        self.temperature = tf.convert_to_tensor(temperature, self.dtype, "temperature")

    def _sample_n(self, n: Any, seed: Any = None) -> Any:
        return tf.nn.log_softmax((self.logits - tf.log(-tf.log(self._uniform(n, seed)))) / self.temperature[..., None])

    def _log_prob(self, x: Any) -> Any:
        size = tf.cast(tf.shape(self.logits)[-1], self.dtype)
        terms = tf.nn.log_softmax(self.logits - x * self.temperature[..., None])
        return tf.lgamma(size) + (size - 1) * tf.log(self.temperature) + tf.reduce_sum(terms, -1)


@member
class RelaxedOneHotCategorical(TransformedDistribution):
    def __init__(
        self,
        temperature: Any,
        logits: Any = None,
        probs: Any = None,
        dtype: Any = None,
        allow_nan_stats: bool = True,
        **options: Any,
    ) -> None:
        super().__init__(
            ExpRelaxedOneHotCategorical(temperature, logits, probs, dtype, allow_nan_stats=allow_nan_stats),
            bijectors.Exp(),
            **options,
        )
