"""tf.contrib.nn."""

import numbers
from typing import Any

from tf1compat.backend.internals import gen_nn_ops
from tf1compat.changes.faithful import tf
from tf1compat.changes.registry import provides

_SELU_FLOOR = -1.7580993408473766
_FLIPPED = "contrib.nn.deprecated_flipped"

provides("contrib.nn.nth_element")(gen_nn_ops.nth_element)


@provides("contrib.nn.alpha_dropout")
def alpha_dropout(x: Any, keep_prob: Any, noise_shape: Any = None, seed: Any = None, name: str | None = None) -> Any:
    """Dropout to SELU's floor that keeps the mean and the variance (Klambauer et al., 2017)."""
    with tf.name_scope(name, "alpha_dropout", [x]):
        x = tf.convert_to_tensor(x, name="x")
        if isinstance(keep_prob, numbers.Real) and not 0 < float(keep_prob) <= 1:
            raise ValueError(f"keep_prob must be a scalar tensor or a float in the range (0, 1], got {keep_prob}")
        keep = tf.convert_to_tensor(keep_prob, x.dtype, "keep_prob")
        keep.shape.assert_has_rank(0)
        if tf.get_static_value(keep) == 1:
            return x
        noise = tf.random_uniform(tf.shape(x) if noise_shape is None else noise_shape, seed=seed, dtype=x.dtype)
        kept = tf.cast(noise >= 1 - keep, x.dtype)
        scale = tf.rsqrt(keep + keep * (1 - keep) * _SELU_FLOOR**2)
        return scale * (x * kept + _SELU_FLOOR * (1 - kept) - _SELU_FLOOR * (1 - keep))


@provides("contrib.nn.scaled_softplus")
def scaled_softplus(x: Any, alpha: Any, clip: Any = None, name: str | None = None) -> Any:
    with tf.name_scope(name, "scaled_softplus", [x, alpha, clip]):
        result = alpha * tf.nn.softplus(tf.convert_to_tensor(x, name="x") / alpha)
        return result if clip is None else tf.minimum(result, clip)


@provides(f"{_FLIPPED}_sigmoid_cross_entropy_with_logits")
def flipped_sigmoid_cross_entropy(logits: Any, targets: Any, name: str | None = None) -> Any:
    return tf.nn.sigmoid_cross_entropy_with_logits(labels=targets, logits=logits, name=name)


@provides(f"{_FLIPPED}_softmax_cross_entropy_with_logits")
def flipped_softmax_cross_entropy(logits: Any, labels: Any, dim: int = -1, name: str | None = None) -> Any:
    return tf.nn.softmax_cross_entropy_with_logits(labels=labels, logits=logits, dim=dim, name=name)


@provides(f"{_FLIPPED}_sparse_softmax_cross_entropy_with_logits")
def flipped_sparse_softmax_cross_entropy(logits: Any, labels: Any, name: str | None = None) -> Any:
    return tf.nn.sparse_softmax_cross_entropy_with_logits(labels=labels, logits=logits, name=name)


provides("contrib.nn.conv1d_transpose", renamed={"value": "input", "filter": "filters", "stride": "strides"})(
    tf.nn.conv1d_transpose
)
