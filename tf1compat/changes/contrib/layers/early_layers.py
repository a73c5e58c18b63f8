"""The layers of 0.12, which came before tf.layers and built other ops in another order."""

import contextlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from tf1compat.changes.contrib.framework.library import slim_module
from tf1compat.changes.contrib.framework.variables import model_variable
from tf1compat.changes.faithful import tf
from tf1compat.changes.layers import utils as shapes
from tf1compat.changes.layers.batch_statistics import unpartitioned
from tf1compat.changes.layers.normalization import assign_moving_average

_utils = slim_module("layers.utils")


@dataclass
class _Layer:
    """The arguments that all layers with weights take."""

    activation_fn: Any = tf.nn.relu
    normalizer_fn: Any = None
    normalizer_params: Any = None
    weights_initializer: Any = slim_module("layers.initializers").xavier_initializer()
    weights_regularizer: Any = None
    biases_initializer: Any = shapes.zeros
    biases_regularizer: Any = None
    reuse: Any = None
    variables_collections: Any = None
    outputs_collections: Any = None
    trainable: bool = True
    scope: Any = None

    @contextlib.contextmanager
    def entered(self, default_name: str, inputs: Any) -> Iterator[Any]:
        with tf.variable_scope(self.scope, default_name, [inputs], reuse=self.reuse) as scope:
            self._alias = scope.original_name_scope
            inputs = tf.convert_to_tensor(inputs)
            self._dtype = inputs.dtype.base_dtype
            yield inputs

    def variable(self, name: str, shape: Any, initializer: Any, kind: str | None = None, **options: Any) -> Any:
        collections = _utils.get_variable_collections(self.variables_collections, kind or name)
        return model_variable(
            name, shape=shape, dtype=self._dtype, initializer=initializer, collections=collections, **options
        )

    def weights(self, shape: list[Any], name: str = "weights") -> Any:
        options = {"regularizer": self.weights_regularizer, "trainable": self.trainable}
        return self.variable(name, shape, self.weights_initializer, "weights", **options)

    def finish(self, outputs: Any, size: Any, data_format: str | None = None, **bias_options: Any) -> Any:
        if self.normalizer_fn is not None:
            outputs = self.normalizer_fn(outputs, **self.normalizer_params or {})
        elif self.biases_initializer is not None:
            bias_options["regularizer"] = self.biases_regularizer
            biases = self.variable("biases", [size], self.biases_initializer, **bias_options)
            outputs = tf.nn.bias_add(outputs, biases, data_format)
        return self.activated(outputs)

    def activated(self, outputs: Any) -> Any:
        return outputs if self.activation_fn is None else self.activation_fn(outputs)

    def collected(self, outputs: Any) -> Any:
        return _utils.collect_named_outputs(self.outputs_collections, self._alias, outputs)


def _layout(data_format: str | None, choices: tuple[str | None, ...] = ("NHWC", "NCHW")) -> str:
    if data_format not in choices:
        raise ValueError(f"data_format must be one of {choices}, not {data_format!r}")
    return "channels_first" if data_format and data_format.startswith("NC") else "channels_last"


def convolution(
    inputs: Any,
    num_outputs: Any,
    kernel_size: Any,
    stride: Any = 1,
    padding: str = "SAME",
    data_format: str | None = None,
    rate: Any = 1,
    **options: Any,
) -> Any:
    layer, layout = _Layer(**options), _layout(data_format, (None, "NWC", "NCW", "NHWC", "NCHW", "NDHWC"))
    with layer.entered("Conv", inputs) as inputs:
        if inputs.shape.ndims not in (3, 4, 5):
            raise ValueError(f"a convolution needs inputs of rank 3, 4 or 5, not of shape {inputs.shape}")
        window, stride, rate = (
            _utils.n_positive_integers(inputs.shape.ndims - 2, n) for n in (kernel_size, stride, rate)
        )
        weights = layer.weights([*window, _utils.channel_dimension(inputs.shape, layout), num_outputs])
        outputs = tf.nn.convolution(inputs, weights, padding, stride, rate, data_format=data_format)
        return layer.collected(layer.finish(outputs, num_outputs, data_format, trainable=layer.trainable))


def convolution2d_transpose(
    inputs: Any,
    num_outputs: Any,
    kernel_size: Any,
    stride: Any = 1,
    padding: str = "SAME",
    data_format: str = "NHWC",
    **options: Any,
) -> Any:
    layer, layout = _Layer(**options), _layout(data_format)
    window, stride = _utils.two_element_tuple(kernel_size), _utils.two_element_tuple(stride)

    def length(old: Any, axis: int) -> Any:
        return shapes.deconv_output_length(old, window[axis], padding.lower(), stride[axis])

    with layer.entered("Conv2d_transpose", inputs) as inputs:
        weights = layer.weights([*window, num_outputs, _utils.channel_dimension(inputs.shape, layout)])
        shape = tf.shape(inputs)
        sizes = [None if letter == "C" else shape[axis] for axis, letter in enumerate(data_format)]
        shape = tf.stack(shapes.resized(sizes, layout, length, num_outputs))
        strides = list(shapes.along_space(stride, layout))
        outputs = tf.nn.conv2d_transpose(inputs, weights, shape, strides, padding, data_format)
        outputs.set_shape(shapes.resized(inputs.shape, layout, length, num_outputs))
        # The biases of this layer and the next were trainable whatever `trainable` said.
        return layer.collected(layer.finish(outputs, num_outputs, data_format))


def separable_convolution2d(
    inputs: Any,
    num_outputs: Any,
    kernel_size: Any,
    depth_multiplier: int = 1,
    stride: Any = 1,
    padding: str = "SAME",
    **options: Any,
) -> Any:
    layer, strides = _Layer(**options), [1, *_utils.two_element_tuple(stride), 1]
    with layer.entered("SeparableConv2d", inputs) as inputs:
        channels = _utils.last_dimension(inputs.shape, min_rank=4)
        shape = [*_utils.two_element_tuple(kernel_size), channels, depth_multiplier]
        depthwise = layer.weights(shape, "depthwise_weights")
        if num_outputs is None:
            outputs = tf.nn.depthwise_conv2d(inputs, depthwise, strides, padding)
        else:
            pointwise = layer.weights([1, 1, channels * depth_multiplier, num_outputs], "pointwise_weights")
            outputs = tf.nn.separable_conv2d(inputs, depthwise, pointwise, strides, padding)
        return layer.collected(layer.finish(outputs, num_outputs or channels * depth_multiplier))


def fully_connected(inputs: Any, num_outputs: int, activation_fn: Any = tf.nn.relu, **options: Any) -> Any:
    if not isinstance(num_outputs, int):
        raise ValueError(f"num_outputs should be an int, not {num_outputs!r}")
    layer = _Layer(activation_fn, **options)
    with layer.entered("fully_connected", inputs) as inputs:
        features = _utils.last_dimension(inputs.shape, min_rank=2)
        leading = tf.unstack(tf.shape(inputs))[:-1]
        weights = layer.weights([features, num_outputs])
        rows = tf.reshape(inputs, [-1, features]) if len(leading) > 1 else inputs
        outputs = layer.finish(tf.matmul(rows, weights), num_outputs, trainable=layer.trainable)
        if len(leading) > 1:
            outputs = tf.reshape(outputs, tf.stack([*leading, num_outputs]))
            outputs.set_shape(inputs.shape[:-1].concatenate([num_outputs]))
        return layer.collected(outputs)


def _without_weights(name: str, inputs: Any, function: Callable[[Any], Any], collections: Any, scope: Any) -> Any:
    with tf.name_scope(scope, name, [inputs]) as alias:
        return _utils.collect_named_outputs(collections, alias, function(tf.convert_to_tensor(inputs)))


def dropout(
    inputs: Any,
    keep_prob: Any = 0.5,
    noise_shape: Any = None,
    is_training: Any = True,
    outputs_collections: Any = None,
    scope: Any = None,
) -> Any:
    def drop(x: Any) -> Any:
        return _utils.smart_cond(is_training, lambda: tf.nn.dropout(x, keep_prob, noise_shape), lambda: tf.identity(x))

    return _without_weights("Dropout", inputs, drop, outputs_collections, scope)


def flatten(inputs: Any, outputs_collections: Any = None, scope: Any = None) -> Any:
    def join(x: Any) -> Any:
        if (x.shape.ndims or 0) < 2 or not x.shape[1:].is_fully_defined():
            raise ValueError(f"flatten needs at least 2 dimensions, all but the first defined, not the shape {x.shape}")
        return tf.reshape(x, [-1, x.shape[1:].num_elements()])

    return _without_weights("Flatten", inputs, join, outputs_collections, scope)


class _BatchNorm:
    def __init__(self, layer: _Layer, decay: Any, epsilon: float, is_training: Any, updates_collections: Any) -> None:
        self.layer, self.decay, self.epsilon = layer, decay, epsilon
        self.is_training, self.updates_collections = is_training, updates_collections
        known = _utils.constant_value(is_training)
        self.may_train = known is None or known

    def add_variables(self, channels: int, wanted: dict[str, bool], fused: bool, initializers: dict[str, Any]) -> None:
        def add(name: str, default: Any, trainable: bool) -> Any:
            return self.layer.variable(name, [channels], initializers.get(name, default), trainable=trainable)

        # The fused op needs both, and got an untrained variable for one that was not wanted.
        self.beta, self.gamma = (
            add(name, default, self.layer.trainable and wanted[name]) if wanted[name] or fused else None
            for name, default in (("beta", shapes.zeros), ("gamma", shapes.ones))
        )
        with unpartitioned(tf.get_variable_scope()):
            self.averages = add("moving_mean", shapes.zeros, False), add("moving_variance", shapes.ones, False)

    def update(self, moments: Any, results: list[Any], if_not_training: Any) -> Any:
        """Moves the averages: before `results` are returned, or else (returning None) in the collections' ops."""

        def move() -> list[Any]:
            return [assign_moving_average(*pair, self.decay) for pair in zip(self.averages, moments)]

        def move_first() -> list[Any]:
            with tf.control_dependencies(move()):
                return [tf.identity(result) for result in results]

        if self.updates_collections is None:
            return tf.nest.flatten(_utils.smart_cond(self.is_training, move_first, lambda: list(if_not_training)))
        for update in _utils.smart_cond(self.is_training, move, lambda: list(self.averages)):
            tf.add_to_collections(self.updates_collections, update)
        return None

    def fused(self, inputs: Any, data_format: str) -> Any:
        def normalize(*averages: Any) -> Any:
            arguments = averages or (None, None)
            return tf.nn.fused_batch_norm(
                inputs, self.gamma, self.beta, *arguments, self.epsilon, data_format, is_training=not averages
            )

        outputs, *moments = _utils.smart_cond(self.is_training, normalize, lambda: normalize(*self.averages))
        return (self.may_train and self.update(moments, [outputs], [outputs]) or [outputs])[0]

    def unfused(self, inputs: Any, axis: int, batch_weights: Any) -> Any:
        rank = inputs.shape.ndims
        is_last = axis == -1

        def spread(values: Any) -> Any:
            return values if is_last or values is None else tf.reshape(values, [1, -1, *[1] * (rank - 2)])

        moments = self.averages
        if self.may_train:
            axes = [other for other in range(rank) if other != axis % rank]
            if batch_weights is None:
                batch = tf.nn.moments(inputs, axes, spread(tf.add(self.averages[0], 0)), keep_dims=not is_last)
            else:
                batch = tf.nn.weighted_moments(inputs, axes, batch_weights, keep_dims=not is_last)
            batch = [moment if is_last else tf.reshape(moment, [-1]) for moment in batch]
            moments = self.update(batch, batch, self.averages) or _utils.smart_cond(
                self.is_training, lambda: batch, lambda: list(self.averages)
            )
        return tf.nn.batch_normalization(inputs, *map(spread, [*moments, self.beta, self.gamma]), self.epsilon)


def batch_norm(
    inputs: Any,
    decay: Any = 0.999,
    center: bool = True,
    scale: bool = False,
    epsilon: float = 0.001,
    activation_fn: Any = None,
    *,
    param_initializers: Any = None,
    updates_collections: Any = tf.GraphKeys.UPDATE_OPS,
    is_training: Any = True,
    batch_weights: Any = None,
    fused: bool = False,
    data_format: str = "NHWC",
    **options: Any,
) -> Any:
    layer, layout = _Layer(activation_fn, **options), _layout(data_format)
    norm = _BatchNorm(layer, decay, epsilon, is_training, updates_collections)
    with layer.entered("BatchNorm", inputs) as inputs:
        shape, channels = inputs.shape, _utils.channel_dimension(inputs.shape, layout)
        if fused and (batch_weights is not None or shape.ndims not in (2, 4)):
            raise ValueError(f"fused batch norm takes no batch_weights, and inputs of rank 2 or 4, not {shape}")
        if fused and shape.ndims == 2:
            inputs = tf.reshape(inputs, shapes.resized([-1, 1, 1, 1], layout, lambda *_: 1, channels))
        if batch_weights is not None:
            batch_weights = tf.convert_to_tensor(batch_weights)
            shape[:1].assert_is_compatible_with(batch_weights.shape)
            batch_weights = tf.reshape(batch_weights, [-1, *[1] * (shape.ndims - 1)])
        norm.add_variables(channels, {"beta": center, "gamma": scale}, fused, param_initializers or {})
        axis = 1 if layout == "channels_first" else -1
        outputs = norm.fused(inputs, data_format) if fused else norm.unfused(inputs, axis, batch_weights)
        outputs.set_shape(inputs.shape)
        if fused and shape.ndims == 2:
            outputs = tf.reshape(outputs, [-1, channels])
        return layer.collected(layer.activated(outputs))


LAYERS = [convolution, convolution2d_transpose, separable_convolution2d, fully_connected, dropout, flatten, batch_norm]
