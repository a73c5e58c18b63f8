"""The functions of tf.contrib.distributions."""

import hashlib
from typing import Any

import tensorflow.compat.v1 as tf

from tf1compat.backend import lookup
from tf1compat.changes.contrib.distributions.base import member, stock
from tf1compat.changes.registry import provides

for _name in (
    "fill_triangular fill_triangular_inverse matrix_diag_transform reduce_weighted_logsumexp softplus_inverse tridiag"
).split():
    provides(f"contrib.distributions.{_name}")(lookup.current(f"python.ops.distributions.util.{_name}"))


@member
def normal_conjugates_known_scale_posterior(prior: Any, scale: Any, s: Any, n: Any) -> Any:
    variance = 1 / (1 / tf.square(prior.scale) + tf.cast(n, prior.dtype) / tf.square(scale))
    return stock.Normal((prior.loc / tf.square(prior.scale) + s / tf.square(scale)) * variance, tf.sqrt(variance))


@member
def normal_conjugates_known_scale_predictive(prior: Any, scale: Any, s: Any, n: Any) -> Any:
    posterior = normal_conjugates_known_scale_posterior(prior, scale, s, n)
    return stock.Normal(posterior.loc, tf.sqrt(tf.square(posterior.scale) + tf.square(scale)))


@member
def percentile(
    x: Any,
    q: Any,
    axis: Any = None,
    interpolation: Any = None,
    keep_dims: bool = False,
    validate_args: bool = False,
    name: Any = None,
) -> Any:
    choices = {None: tf.round, "nearest": tf.round, "lower": tf.ceil, "higher": tf.floor}
    if interpolation not in choices:
        raise ValueError(f"Argument 'interpolation' must be lower, higher or nearest. Found {interpolation}")
    with tf.name_scope(name, "percentile", [x, q]):
        x, q = tf.convert_to_tensor(x), tf.to_double(q)
        axes = (
            list(range(x.shape.ndims)) if axis is None else sorted(one % x.shape.ndims for one in tf.nest.flatten(axis))
        )
        kept = [one for one in range(x.shape.ndims) if one not in axes]
        rows = tf.reshape(tf.transpose(x, kept + axes), [*(tf.shape(x)[one] for one in kept), -1])
        with tf.control_dependencies(
            [tf.Assert((q >= 0) & (q <= 100), ["q must be in [0, 100]"])] if validate_args else []
        ):
            place = choices[interpolation](tf.to_double(tf.shape(rows)[-1] - 1) * (1 - q / 100))
        result = tf.sort(rows, direction="DESCENDING")[..., tf.to_int32(place)]
        for one in axes if keep_dims else ():
            result = tf.expand_dims(result, one)
        return result


@member
def assign_moving_mean_variance(mean_var: Any, variance_var: Any, value: Any, decay: Any, name: Any = None) -> Any:
    with tf.name_scope(name, "assign_moving_mean_variance"):
        gap = value - mean_var
        mean = tf.assign_add(mean_var, (1 - decay) * gap)
        return mean, tf.assign_add(variance_var, (1 - decay) * (decay * tf.square(gap) - variance_var))


@member
def moving_mean_variance(value: Any, decay: Any, collections: Any = None, name: Any = None) -> Any:
    with tf.variable_scope(name, "moving_mean_variance"):
        options = {"initializer": tf.zeros_initializer(), "trainable": False, "collections": collections}
        kept = [tf.get_variable(f"moving_{what}", value.shape, value.dtype, **options) for what in ("mean", "variance")]
        return assign_moving_mean_variance(*kept, value, decay)  # type: ignore[call-arg]


@member
def assign_log_moving_mean_exp(log_mean_exp_var: Any, log_value: Any, decay: Any, name: Any = None) -> Any:
    with tf.name_scope(name, "assign_log_moving_mean_exp"):
        terms = [log_mean_exp_var + tf.log(decay), log_value + tf.log1p(tf.negative(decay))]
        return log_mean_exp_var.assign(tf.reduce_logsumexp(tf.stack(terms), 0))


@member
class SeedStream:
    def __init__(self, seed: Any, salt: str) -> None:
        self.original_seed, self.salt, self._counter = getattr(seed, "original_seed", seed), salt, 0

    def __call__(self) -> int | None:
        self._counter += 1
        if self.original_seed is None:
            return None
        return int(hashlib.sha512(str((self.original_seed, self._counter, self.salt)).encode()).hexdigest(), 16)


@member
def auto_correlation(
    x: Any, axis: int = -1, max_lags: Any = None, center: bool = True, normalize: bool = True, name: Any = None
) -> Any:
    with tf.name_scope(name, "auto_correlation", [x]):
        x = tf.convert_to_tensor(x)
        order = list(range(x.shape.ndims))
        order[axis], order[-1] = order[-1], order[axis]
        x = tf.transpose(x, order)
        x -= tf.reduce_mean(x, -1, keepdims=True) if center else 0
        length = tf.shape(x)[-1]
        # Padding keeps the circular correlation from wrapping around.
        wide = tf.cast(x, tf.complex128 if x.dtype.real_dtype == tf.float64 else tf.complex64)
        spectrum = tf.fft(tf.concat([wide, tf.zeros_like(wide)], -1))
        lags = length if max_lags is None else tf.minimum(length, max_lags + 1)
        sums = tf.ifft(spectrum * tf.conj(spectrum))[..., :lags]
        means = (sums if x.dtype.is_complex else tf.real(sums)) / tf.cast(length - tf.range(lags), x.dtype)
        return tf.transpose(means / means[..., :1] if normalize else means, order)
