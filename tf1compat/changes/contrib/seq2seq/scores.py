"""Ways of scoring a memory against a query."""

import math
from typing import Any

from tf1compat.backend.active import before, since
from tf1compat.changes.faithful import tf
from tf1compat.changes.registry import provides
from tf1compat.changes.rnn.conventions import Tensor

_PRIVATE = "contrib.seq2seq.python.ops.attention_wrapper"
private = provides(f"{_PRIVATE}.{{}}")


@provides(f"{_PRIVATE}._luong_score", since="1.14")
def product(query: Tensor, keys: Tensor, scale: Any = None) -> Tensor:
    if query.shape[-1].value != keys.shape[-1].value:
        raise ValueError(
            f"Incompatible or unknown inner dimensions between query and keys: {query.shape} and {keys.shape}. "
            "Perhaps you need to set num_units to the query's dimension."
        )
    score = tf.squeeze(tf.matmul(tf.expand_dims(query, 1), keys, transpose_b=True), [1])
    return score if scale is None else scale * score


@provides(f"{_PRIVATE}._luong_score", before="1.14")
def luong(query: Tensor, keys: Tensor, scale: bool) -> Tensor:
    return product(query, keys, _gain(1.0, query.dtype, since("1.8")) if scale else None)


def first_length(units: int, dtype: Any) -> Any:
    return _gain(math.sqrt(1.0 / units), dtype, since("1.9"))


def _gain(value: float, dtype: Any, has_initializer: bool) -> Any:
    if has_initializer:
        return tf.get_variable("attention_g", [], dtype, tf.constant_initializer(value))
    return tf.get_variable("attention_g", dtype=dtype, initializer=value)


def _sum_of_activations(row: Tensor, keys: Tensor, weights: Any, length: Any = None, bias: Any = None) -> Tensor:
    if length is None or bias is None:
        return tf.reduce_sum(weights * tf.tanh(keys + row), [2])
    weights = length * weights * tf.rsqrt(tf.reduce_sum(tf.square(weights)))
    return tf.reduce_sum(weights * tf.tanh(keys + row + bias), [2])


@provides(f"{_PRIVATE}._bahdanau_score", since="1.14")
def additive(
    processed_query: Tensor, keys: Tensor, attention_v: Any, attention_g: Any = None, attention_b: Any = None
) -> Tensor:
    return _sum_of_activations(tf.expand_dims(processed_query, 1), keys, attention_v, attention_g, attention_b)


@provides(f"{_PRIVATE}._bahdanau_score", before="1.14")
def bahdanau(processed_query: Tensor, keys: Tensor, normalize: bool) -> Tensor:
    units, dtype = keys.shape[2].value, processed_query.dtype
    row = tf.expand_dims(processed_query, 1) if before("1.14") else None
    weights = [tf.get_variable("attention_v", [units], dtype)]
    if normalize:
        weights += [first_length(units, dtype), tf.get_variable("attention_b", [units], dtype, tf.zeros_initializer())]
    return additive(processed_query, keys, *weights) if row is None else _sum_of_activations(row, keys, *weights)
