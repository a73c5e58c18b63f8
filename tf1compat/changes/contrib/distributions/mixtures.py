"""Distributions that are made of others."""

from typing import Any

import tensorflow.compat.v1 as tf

from tf1compat.changes.contrib.distributions.base import member, new_seed, stock
from tf1compat.changes.contrib.distributions.bijectors import Identity
from tf1compat.seeds.counter import doubt


class _Around(stock.Distribution):
    """Has the shapes of `inner`, unless it says otherwise."""

    def _set_up(
        self,
        inner: Any,
        is_reparameterized: bool,
        validate_args: bool = False,
        allow_nan_stats: bool = True,
        name: Any = None,
    ) -> None:
        doubt(f"tf.contrib.distributions.{type(self).__name__}")
        self._inner = inner
        kind = inner.reparameterization_type if is_reparameterized else stock.NOT_REPARAMETERIZED
        super().__init__(inner.dtype, kind, validate_args, allow_nan_stats, name=name or type(self).__name__)

    def _batch_shape_tensor(self) -> Any:
        return self._inner.batch_shape_tensor()

    def _event_shape_tensor(self) -> Any:
        return self._inner.event_shape_tensor()

    def _batch_shape(self) -> Any:
        return self._inner.batch_shape

    def _event_shape(self) -> Any:
        return self._inner.event_shape


@member
class Independent(_Around):
    def __init__(
        self, distribution: Any, reinterpreted_batch_ndims: Any = None, reduce_batch_ndims: Any = None, **options: Any
    ) -> None:
        given = reduce_batch_ndims if reinterpreted_batch_ndims is None else reinterpreted_batch_ndims
        self.reinterpreted_batch_ndims = (
            max(distribution.batch_shape.ndims - 1, 0) if given is None else int(tf.get_static_value(given))
        )
        self.distribution, self._cut = distribution, distribution.batch_shape.ndims - self.reinterpreted_batch_ndims
        self._set_up(distribution, True, **options)

    def _summed(self, values: Any) -> Any:
        return tf.reduce_sum(values, list(range(-self.reinterpreted_batch_ndims, 0)))

    def _batch_shape_tensor(self) -> Any:
        return self._inner.batch_shape_tensor()[: self._cut]

    def _event_shape_tensor(self) -> Any:
        return tf.concat([self._inner.batch_shape_tensor()[self._cut :], self._inner.event_shape_tensor()], 0)

    def _batch_shape(self) -> Any:
        return self._inner.batch_shape[: self._cut]

    def _event_shape(self) -> Any:
        return self._inner.batch_shape[self._cut :].concatenate(self._inner.event_shape)

    def _sample_n(self, n: Any, seed: Any = None) -> Any:
        return self._inner.sample(n, seed)

    def _log_prob(self, x: Any) -> Any:
        return self._summed(self._inner.log_prob(x))

    def _entropy(self) -> Any:
        return self._summed(self._inner.entropy())

    def _mean(self) -> Any:
        return self._inner.mean()

    def _variance(self) -> Any:
        return self._inner.variance()

    def _mode(self) -> Any:
        return self._inner.mode()


@stock.RegisterKL(Independent, Independent)
def _kl_of_independents(a: Any, b: Any, name: Any = None) -> Any:
    if not a.event_shape.is_compatible_with(b.event_shape):
        raise ValueError("Event shapes do not match.")
    return a._summed(stock.kl_divergence(a.distribution, b.distribution))


@member
class TransformedDistribution(_Around):
    """`batch_shape` and `event_shape` make that many independent copies of a scalar distribution."""

    def __init__(
        self, distribution: Any, bijector: Any = None, batch_shape: Any = None, event_shape: Any = None, **options: Any
    ) -> None:
        self.distribution, self.bijector = distribution, bijector or Identity()
        self._copies: list[Any] = [
            [] if shape is None else tf.TensorShape(shape).as_list() for shape in (batch_shape, event_shape)
        ]
        if (self._copies[0] and distribution.batch_shape.ndims) or (self._copies[1] and distribution.event_shape.ndims):
            raise ValueError("base distribution not scalar")
        self._set_up(distribution, True, **options)

    def _batch_shape(self) -> Any:
        return self._inner.batch_shape.concatenate(self._copies[0])

    def _batch_shape_tensor(self) -> Any:
        return tf.concat([self._inner.batch_shape_tensor(), tf.constant(self._copies[0], tf.int32)], 0)

    def _event_shape(self) -> Any:
        return self.bijector.forward_event_shape(self._inner.event_shape.concatenate(self._copies[1]))

    def _event_shape_tensor(self) -> Any:
        return self.bijector.forward_event_shape_tensor(
            tf.concat([self._inner.event_shape_tensor(), tf.constant(self._copies[1], tf.int32)], 0)
        )

    def _sample_n(self, n: Any, seed: Any = None) -> Any:
        x = self._inner.sample([n, *self._copies[0], *self._copies[1]], seed)
        if self._copies[1] and (batch := self._inner.batch_shape.ndims):
            x = tf.transpose(x, [0, *range(x.shape.ndims - batch, x.shape.ndims), *range(1, x.shape.ndims - batch)])
        return self.bijector.forward(x)

    def _log_prob(self, y: Any) -> Any:
        each = self._inner.log_prob(self.bijector.inverse(y))
        total = tf.reduce_sum(each, list(range(-len(self._copies[1]), 0)))
        return total + self.bijector.inverse_log_det_jacobian(y, self.event_shape.ndims)

    def _cdf(self, y: Any) -> Any:
        return self._inner.cdf(self.bijector.inverse(y))

    def _quantile(self, p: Any) -> Any:
        return self.bijector.forward(self._inner.quantile(p))


class _Mixed(_Around):
    """`_each(method, *arguments)` gives the components' values along the last axis before the event."""

    cat: Any

    def _each(self, method: str, *arguments: Any) -> Any:
        raise NotImplementedError

    def _averaged(self, weights: Any, values: Any) -> Any:
        rank = self.event_shape.ndims
        return tf.reduce_sum(weights[(..., *[None] * rank)] * values, -1 - rank)

    def _log_prob(self, x: Any) -> Any:
        return tf.reduce_logsumexp(self._each("log_prob", x) + tf.nn.log_softmax(self.cat.logits), -1)

    def _log_cdf(self, x: Any) -> Any:
        return tf.reduce_logsumexp(self._each("log_cdf", x) + tf.nn.log_softmax(self.cat.logits), -1)

    def _mean(self) -> Any:
        return self._averaged(self.cat.probs, self._each("mean"))

    def _variance(self) -> Any:
        return self._averaged(self.cat.probs, self._each("variance") + tf.square(self._each("mean"))) - tf.square(
            self._mean()
        )

    def _chosen(self, samples: Any, n: Any, seed: Any) -> Any:
        draws = self.cat.sample(
            tf.concat([[n], self.batch_shape_tensor()], 0) if self.cat.batch_shape.ndims == 0 else n, seed
        )
        return self._averaged(tf.one_hot(draws, self.cat.event_size, dtype=self.dtype), samples)


@member
class Mixture(_Mixed):
    def __init__(self, cat: Any, components: Any, use_static_graph: bool = False, **options: Any) -> None:
        """`use_static_graph` chose between two ways of drawing from the same distribution."""
        if not isinstance(cat, stock.Categorical) or not components:
            raise TypeError("cat must be a Categorical distribution, and components a non-empty list")
        if cat.logits.shape[-1].value not in (None, len(components)):
            raise ValueError(f"cat.num_classes != len(components): {cat.logits.shape[-1]} vs. {len(components)}")
        self.cat, self.components, self.num_components = cat, list(components), len(components)
        self._set_up(components[0], False, **options)

    def _each(self, method: str, *arguments: Any) -> Any:
        rank = 0 if method.startswith(("log", "entropy")) else self.event_shape.ndims
        return tf.stack([getattr(component, method)(*arguments) for component in self.components], -1 - rank)

    def _sample_n(self, n: Any, seed: Any = None) -> Any:
        samples = [part.sample(n, new_seed(seed, f"mixture{index}")) for index, part in enumerate(self.components)]
        return self._chosen(tf.stack(samples, -1 - self.event_shape.ndims), n, seed)

    def entropy_lower_bound(self, name: str = "entropy_lower_bound") -> Any:
        return tf.reduce_sum(self.cat.probs * self._each("entropy"), -1, name=name)


@member
class MixtureSameFamily(_Mixed):
    def __init__(self, mixture_distribution: Any, components_distribution: Any, **options: Any) -> None:
        self.cat = self.mixture_distribution = mixture_distribution
        self.components_distribution = components_distribution
        self._set_up(components_distribution, False, **options)

    def _batch_shape_tensor(self) -> Any:
        return self._inner.batch_shape_tensor()[:-1]

    def _batch_shape(self) -> Any:
        return self._inner.batch_shape[:-1]

    def _each(self, method: str, *arguments: Any) -> Any:
        return getattr(self._inner, method)(*(tf.expand_dims(x, -1 - self.event_shape.ndims) for x in arguments))

    def _sample_n(self, n: Any, seed: Any = None) -> Any:
        return self._chosen(self._inner.sample(n, seed), n, new_seed(seed, "mixture"))


@member
class QuantizedDistribution(_Around):
    """The ceiling of a sample, kept between `low` and `high`."""

    def __init__(self, distribution: Any, low: Any = None, high: Any = None, **options: Any) -> None:
        self.distribution, self.low, self.high = distribution, low, high
        self._set_up(distribution, False, **options)

    def _sample_n(self, n: Any, seed: Any = None) -> Any:
        whole = tf.ceil(self._inner.sample(n, seed))
        whole = whole if self.low is None else tf.maximum(whole, self.low)
        return whole if self.high is None else tf.minimum(whole, self.high)

    def _tail(self, x: Any, method: str, below: float) -> Any:
        whole = tf.floor(x)
        value = getattr(self._inner, method)(whole)
        value = value if self.low is None else tf.where_v2(whole < self.low, tf.cast(below, self.dtype), value)
        return value if self.high is None else tf.where_v2(whole >= self.high, tf.cast(1 - below, self.dtype), value)

    def _cdf(self, x: Any) -> Any:
        return self._tail(x, "cdf", 0.0)

    def _survival_function(self, x: Any) -> Any:
        return self._tail(x, "survival_function", 1.0)

    def _prob(self, x: Any) -> Any:
        """From the nearer tail, which loses fewer digits."""
        above = self._survival_function
        return tf.where(above(x) < self._cdf(x), above(x - 1) - above(x), self._cdf(x) - self._cdf(x - 1))


@member
class BatchReshape(_Around):
    def __init__(self, distribution: Any, batch_shape: Any, **options: Any) -> None:
        self.distribution = distribution
        self._template = tf.reshape(tf.zeros(distribution.batch_shape_tensor()), batch_shape)
        self._set_up(distribution, True, **options)

    def _batch_shape_tensor(self) -> Any:
        return tf.shape(self._template)

    def _batch_shape(self) -> Any:
        return self._template.shape

    def _rebatched(self, value: Any, leading: Any = ()) -> Any:
        trailing = tf.shape(value)[len(leading) + tf.size(self._inner.batch_shape_tensor()) :]
        return tf.reshape(value, tf.concat([tf.cast(leading, tf.int32), self._batch_shape_tensor(), trailing], 0))

    def _sample_n(self, n: Any, seed: Any = None) -> Any:
        return self._rebatched(self._inner.sample(n, seed), [n])

    def _at(self, function: Any, x: Any) -> Any:
        event = self._event_shape_tensor()
        samples = tf.shape(x)[: tf.rank(x) - tf.rank(self._template) - tf.size(event)]
        found = function(tf.reshape(x, tf.concat([samples, self._inner.batch_shape_tensor(), event], 0)))
        return tf.reshape(found, tf.concat([samples, self._batch_shape_tensor()], 0))


def _pass_through(method: str, takes_value: bool) -> None:
    def of_value(self: Any, x: Any) -> Any:
        return self._at(getattr(self._inner, method), x)

    def statistic(self: Any) -> Any:
        return self._rebatched(getattr(self._inner, method)())

    setattr(BatchReshape, f"_{method}", of_value if takes_value else statistic)


for _method in "log_prob prob log_cdf cdf log_survival_function survival_function".split():
    _pass_through(_method, takes_value=True)
for _method in "entropy mean mode stddev variance covariance".split():
    _pass_through(_method, takes_value=False)
