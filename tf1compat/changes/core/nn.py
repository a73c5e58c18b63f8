"""The composites of tf.nn, built as they were."""

import numbers
from typing import Any

import numpy as np
import tensorflow.compat.v1 as current

from tf1compat.backend.active import before, since
from tf1compat.backend.internals import gen_nn_ops, nn_impl, nn_ops, tensor_util
from tf1compat.changes.faithful import tf
from tf1compat.changes.registry import provides, replaces
from tf1compat.seeds.counter import count_ops, counted_as, doubt

_SMALLEST_FUSED_EPSILON = 1.001e-5


@provides("nn.dropout")
def dropout(
    x: Any, keep_prob: Any = None, noise_shape: Any = None, seed: Any = None, name: Any = None, rate: Any = None
) -> Any:
    if before("1.13"):
        return _dropout_by_floor(x, 1 - rate if keep_prob is None else keep_prob, noise_shape, seed, name)
    if (keep_prob is None) == (rate is None):
        raise ValueError("You must provide a rate or a keep_prob to dropout, and not both.")
    rate = 1.0 - keep_prob if rate is None else rate
    with tf.name_scope(name, "dropout", [x]):
        x = _scalable(x)
        if isinstance(rate, numbers.Real) and not 0 <= rate < 1:  # type: ignore[operator]
            raise ValueError(f"rate must be a scalar tensor or a float in the range [0, 1), got {rate:g}")
        if isinstance(rate, numbers.Real) and rate == 0:
            return x
        rate = _scalar(rate, x.dtype, "rate")
        if tensor_util.constant_value(rate) == 0:
            return x
        shape = nn_ops._get_noise_shape(x, noise_shape)
        if before("1.14"):
            keep_prob = 1 - rate
            kept = tf.floor(keep_prob + tf.random_uniform(shape, seed=seed, dtype=x.dtype))
            return _shaped_like(x, x / keep_prob * kept)
        noise = tf.random_uniform(shape, seed=seed, dtype=x.dtype)
        scale, kept = 1 / (1 - rate), noise >= rate
        return _shaped_like(x, x * scale * tf.cast(kept, x.dtype))


def _scalable(x: Any) -> Any:
    x = tf.convert_to_tensor(x, name="x")
    if not x.dtype.is_floating:
        raise ValueError(f"x has to be a floating point tensor to be scaled, not one of {x.dtype}")
    return x


def _dropout_by_floor(x: Any, keep_prob: Any, noise_shape: Any, seed: Any, name: Any) -> Any:
    with tf.name_scope(name, "dropout", [x]):
        x = _scalable(x)
        if isinstance(keep_prob, numbers.Real) and not 0 < keep_prob <= 1:  # type: ignore[operator]
            raise ValueError(f"keep_prob must be a scalar tensor or a float in the range (0, 1], got {keep_prob:g}")
        if isinstance(keep_prob, float) and keep_prob == 1 and since("1.9"):
            return x
        keep_prob = _scalar(keep_prob, x.dtype, "keep_prob")
        if tensor_util.constant_value(keep_prob) == 1:
            return x
        is_plain = noise_shape is not None and before("1.7")
        shape = noise_shape if is_plain else nn_ops._get_noise_shape(x, noise_shape)
        kept = tf.floor(keep_prob + tf.random_uniform(shape, seed=seed, dtype=x.dtype))
        return _shaped_like(x, current.div(x, keep_prob) * kept)


def _scalar(value: Any, dtype: Any, name: str) -> Any:
    tensor = tf.convert_to_tensor(value, dtype, name)
    tensor.shape.assert_is_compatible_with([])
    return tensor


def _shaped_like(model: Any, result: Any) -> Any:
    result.set_shape(model.shape)
    return result


@provides("nn.moments", since="1.3")
def moments(x: Any, axes: Any, shift: Any = None, name: Any = None, keep_dims: Any = None, keepdims: Any = None) -> Any:
    """`shift` has had no effect since 1.3."""
    with tf.name_scope(name, "moments", [x, axes]):
        x = tf.convert_to_tensor(x, name="x")
        wide = tf.cast(x, tf.float32) if x.dtype == tf.float16 else x
        mean = tf.reduce_mean(wide, axes, keepdims=True, name="mean")
        variance = tf.reduce_mean(tf.squared_difference(wide, tf.stop_gradient(mean)), axes, True, "variance")
        results = [mean, variance] if keep_dims or keepdims else [tf.squeeze(mean, axes), tf.squeeze(variance, axes)]
        return tuple(tf.cast(result, tf.float16) if x.dtype == tf.float16 else result for result in results)


@provides("nn.moments", before="1.3")
def shifted_moments(x: Any, axes: Any, shift: Any = None, name: Any = None, keep_dims: Any = False) -> Any:
    """From 1.0 on, the default shift was the mean."""
    with tf.name_scope(name, "moments", [x, axes, shift]):
        x = tf.convert_to_tensor(x, name="x")
        wide = tf.cast(x, tf.float32) if x.dtype == tf.float16 else x
        if shift is None and since("1.0"):
            shift = tf.stop_gradient(tf.reduce_mean(wide, axes, keepdims=True))
        elif shift is not None:
            shift = tf.cast(shift, wide.dtype)
        if before("1.2"):
            results = _moments_from_sums(wide, axes, shift, keep_dims, name)
        else:
            results = _moments_from_means(wide, axes, shift, keep_dims)
        return tuple(tf.cast(result, tf.float16) if x.dtype == tf.float16 else result for result in results)


def _moments_from_sums(x: Any, axes: Any, shift: Any, keep_dims: Any, name: Any) -> Any:
    """Both parts took the caller's name, and moving averages of the results are named after them."""
    *sums, shift = tf.nn.sufficient_statistics(x, axes, shift, keep_dims, name)
    if since("1.0"):
        count_ops(-(sums[0].op.type != "Const"))  # Today's counts the elements with one constant more.
        shift = _shaped_like(sums[1], tf.reshape(shift, tf.shape(sums[1])))
    with tf.control_dependencies(sums):
        return tf.nn.normalize_moments(*sums, shift, name)


def _moments_from_means(x: Any, axes: Any, shift: Any, keep_dims: Any) -> Any:
    excess = tf.reduce_mean(tf.subtract(x, shift), axes, True, "shifted_mean")
    variance = tf.subtract(tf.reduce_mean(tf.squared_difference(x, shift), axes, True), tf.square(excess), "variance")
    results = tf.add(excess, shift, "mean"), variance
    return results if keep_dims else [tf.squeeze(result, axes) for result in results]


@provides("nn.sufficient_statistics", before="1.0")
def sufficient_statistics(x: Any, axes: Any, shift: Any = None, keep_dims: Any = False, name: Any = None) -> Any:
    """It counted in the graph unless the whole shape was known."""
    axes = list(set(axes))
    with tf.name_scope(name, "sufficient_statistics", [x, shift]):
        x = tf.convert_to_tensor(x, name="x")
        if x.shape.is_fully_defined():
            counts = tf.constant(np.prod(np.array(x.shape.as_list())[axes]), x.dtype)
        else:
            counts = tf.cast(tf.reduce_prod(tf.gather(tf.shape(x), axes)), x.dtype, name="count")
        shift = None if shift is None else tf.convert_to_tensor(shift, name="shift")
        terms = (x, tf.square(x)) if shift is None else (tf.subtract(x, shift), tf.squared_difference(x, shift))
        sums = [tf.reduce_sum(term, axes, keep_dims, label) for term, label in zip(terms, ("mean_ss", "var_ss"))]
        return counts, *sums, shift


@provides("nn.leaky_relu", before="1.13")
def leaky_relu_by_maximum(features: Any, alpha: Any = 0.2, name: Any = None) -> Any:
    with tf.name_scope(name, "LeakyRelu", [features, alpha]) as scope:
        features = tf.convert_to_tensor(features, name="features")
        features = tf.to_float(features) if features.dtype.is_integer and since("1.6") else features
        alpha = tf.convert_to_tensor(alpha, features.dtype.base_dtype, "alpha")
        return tf.maximum(alpha * features, features, scope if since("1.9") else None)


def _along(kernel: Any, logits: Any, axis: Any, name: Any, dim: Any) -> Any:
    """Anything but the last axis of a matrix was flattened to one, and the result ended in a Reshape."""
    axis = next(value for value in (axis, dim, -1) if value is not None)
    logits = tf.convert_to_tensor(logits)
    rank = logits.shape.ndims
    is_last = axis == -1 or (rank is not None and axis == rank - 1)
    if rank == 2 and (axis == -1 if before("1.1") else is_last):
        return kernel(logits, name=name)
    if not is_last:
        count_ops(12)
        return nn_ops._wrap_2d_function(logits, kernel, axis, name)
    with counted_as(14):
        flat = tf.reshape(logits, [-1, tf.shape(logits)[-1]])
        inner, outer = (name, None) if before("1.2") else (None, name)
        return _shaped_like(logits, tf.reshape(kernel(flat, name=inner), tf.shape(logits), outer))


@provides("nn.softmax", before="1.11")
def softmax(logits: Any, axis: Any = None, name: Any = None, dim: Any = None) -> Any:
    return _along(gen_nn_ops.softmax, logits, axis, name, dim)


@provides("nn.log_softmax", before="1.11")
def log_softmax(logits: Any, axis: Any = None, name: Any = None, dim: Any = None) -> Any:
    return _along(gen_nn_ops.log_softmax, logits, axis, name, dim)


@provides("nn.fused_batch_norm")
def fused_batch_norm(
    x: Any,
    scale: Any,
    offset: Any,
    mean: Any = None,
    variance: Any = None,
    epsilon: float = 0.001,
    data_format: str = "NHWC",
    is_training: bool = True,
    name: Any = None,
) -> Any:
    """Since 1.4 the epsilon was raised to the least that cuDNN took."""
    epsilon = epsilon if before("1.4") else max(epsilon, _SMALLEST_FUSED_EPSILON)
    name = name or (None if since("1.15") else "FusedBatchNorm")
    return current.nn.fused_batch_norm(x, scale, offset, mean, variance, epsilon, data_format, is_training, name)


@replaces(gen_nn_ops, "conv2d_backprop_input")
def _transposed_convolution(stock: Any, *arguments: Any, **keywords: Any) -> Any:
    """Its static shape was all of `output_shape`. Today's takes the batch size from the input."""
    result = stock(*arguments, **keywords)
    declared = tensor_util.constant_value_as_shape(result.op.inputs[0])
    if result.shape.is_compatible_with(declared):
        result.set_shape(declared)
    return result


@replaces(gen_nn_ops, "avg_pool3d")
def _avg_pool3d(stock: Any, input: Any, ksize: Any, strides: Any, padding: Any, *more: Any, **options: Any) -> Any:
    """Where windows leave gaps, the first began at the edge. Today's kernel centres them, so cut the spare end off."""
    if padding == "SAME" and any(stride - window > 1 for window, stride in zip(ksize, strides)):
        input = tf.convert_to_tensor(input, name="input")
        with counted_as(0):
            sizes = [size or tf.shape(input)[axis] for axis, size in enumerate(input.shape.with_rank(5).as_list())]
            ends = [(size - 1) // stride * stride + window for size, window, stride in zip(sizes, ksize, strides)]
            input = input[tuple(slice(None if stride == 1 else end) for end, stride in zip(ends, strides))]
    return stock(input, ksize, strides, padding, *more, **options)


@provides("nn.embedding_lookup", before="1.11")
def embedding_lookup(
    params: Any,
    ids: Any,
    partition_strategy: str = "mod",
    name: Any = None,
    validate_indices: bool = True,
    max_norm: Any = None,
) -> Any:
    parts = list(params) if isinstance(params, (list, tuple)) or hasattr(params, "_get_variable_list") else [params]
    if len(parts) != 1:
        doubt("tf.nn.embedding_lookup in a partitioned table")
        return current.nn.embedding_lookup(params, ids, partition_strategy, name, validate_indices, max_norm)
    with tf.name_scope(name, "embedding_lookup", [*parts, ids]) as scope, current.colocate_with(parts[0]):
        rows = tf.gather(parts[0], ids, name=scope)
        if max_norm is None:
            return rows
        # Up to 1.2 it clipped each entry of the first axis as a whole.
        first = 1 if before("1.3") else rows.shape.ndims - tf.convert_to_tensor(parts[0]).shape.ndims + 1
        return tf.clip_by_norm(rows, max_norm, list(range(first, rows.shape.ndims)))


@provides("nn.atrous_conv2d", before="1.2")
def atrous_conv2d(value: Any, filters: Any, rate: int, padding: str, name: Any = None) -> Any:
    with tf.name_scope(name, "atrous_conv2d", [value, filters]):
        value, filters = tf.convert_to_tensor(value, name="value"), tf.convert_to_tensor(filters, name="filters")
        if rate == 1:
            return tf.nn.conv2d(value, filters, [1, 1, 1, 1], padding)
        with counted_as(7 if value.shape.is_fully_defined() else 48):
            return current.nn.atrous_conv2d(
                value, filters, rate, padding, tf.get_default_graph().get_name_scope() + "/"
            )


@provides("nn.convolution", before="1.14")
def convolution(
    input: Any, filter: Any, padding: str, strides: Any = None, dilation_rate: Any = None, **options: Any
) -> Any:
    if np.all(np.equal(1 if dilation_rate is None else dilation_rate, 1)):
        count_ops(2 if before("1.4") else 1)
    elif before("1.4"):
        doubt("a dilated tf.nn.convolution")
    return current.nn.convolution(input, filter, padding, strides, dilation_rate, **options)


@provides("nn.atrous_conv2d", since="1.2", before="1.14")
def dilated_conv2d(value: Any, filters: Any, rate: int, padding: str, name: Any = None) -> Any:
    return convolution(value, filters, padding, dilation_rate=[rate, rate], name=name)


@provides("nn.ctc_beam_search_decoder", before="1.11")
def ctc_beam_search_decoder(
    inputs: Any, sequence_length: Any, beam_width: int = 100, top_paths: int = 1, merge_repeated: bool = True
) -> Any:
    """Each step's scores were lowered by their maximum, not normalised."""
    paths, scores = current.nn.ctc_beam_search_decoder(inputs, sequence_length, beam_width, top_paths, merge_repeated)
    with counted_as(0), tf.name_scope(scores.op.name + "/"):
        excess = tf.reduce_logsumexp(inputs, 2) - tf.reduce_max(inputs, 2)
        is_real = tf.sequence_mask(sequence_length, tf.shape(inputs)[0], excess.dtype)
        return paths, tf.stop_gradient(scores + tf.reduce_sum(tf.transpose(excess) * is_real, 1, keepdims=True))


if before("1.13"):

    @provides("nn.zero_fraction")
    @replaces(nn_impl, "zero_fraction")
    def zero_fraction(stock: Any, value: Any, name: Any = None) -> Any:
        with tf.name_scope(name, "zero_fraction", [value]):
            value = tf.convert_to_tensor(value, name="value")
            return tf.reduce_mean(tf.cast(tf.equal(value, tf.constant(0, value.dtype, name="zero")), tf.float32))


@provides("nn.max_pool_with_argmax", before="1.14")
def max_pool_with_argmax(
    input: Any, ksize: Any, strides: Any, padding: str, Targmax: Any = current.int64, name: Any = None
) -> Any:
    """On a CPU, an index counted from the start of the batch. On a GPU it counted from that of its image.

    Before 1.8 there was only the kernel for a GPU.
    """
    is_on_cpu = since("1.8") and not current.config.list_physical_devices("GPU")
    return gen_nn_ops.max_pool_with_argmax(input, ksize, strides, padding, Targmax, is_on_cpu, name)
