"""Layers that take their initial weights as tensors."""

from collections.abc import Callable
from typing import Any

import tensorflow as tf


def choose(condition: Any, if_true: Callable[[], Any], if_false: Callable[[], Any]) -> Any:
    """Branches in the graph on a tensor, and in Python on anything else."""
    if tf.is_tensor(condition):
        return tf.cond(condition, if_true, if_false)
    return if_true() if condition else if_false()


def dropout(x: tf.Tensor, rate: Any, training: Any, noise_shape: Any = None) -> tf.Tensor:
    return choose(training, lambda: tf.nn.dropout(x, rate, noise_shape), lambda: x)


def flatten(x: tf.Tensor) -> tf.Tensor:
    size = x.shape[1:].num_elements()
    return tf.reshape(x, [-1, size] if size else [tf.shape(x)[0], -1])


class Affine(tf.Module):
    def __init__(self, kernel: tf.Tensor, bias: tf.Tensor | None = None, trainable: bool = True) -> None:
        super().__init__()
        self.kernel = tf.Variable(kernel, trainable=trainable)
        self.bias = None if bias is None else tf.Variable(bias, trainable=trainable)

    def biased(self, x: tf.Tensor) -> tf.Tensor:
        return x if self.bias is None else tf.nn.bias_add(x, self.bias)


class Dense(Affine):
    def __call__(self, x: tf.Tensor) -> tf.Tensor:
        return self.biased(tf.matmul(x, self.kernel) if x.shape.rank == 2 else tf.tensordot(x, self.kernel, 1))


class Conv(Affine):
    """A convolution in one, two or three dimensions, with the channels last."""

    def __init__(self, *weights: Any, strides: Any, padding: str, dilations: Any = 1, trainable: bool = True) -> None:
        super().__init__(*weights, trainable=trainable)  # type: ignore[misc]
        self.strides, self.padding, self.dilations = strides, padding, dilations

    def __call__(self, x: tf.Tensor) -> tf.Tensor:
        return self.biased(tf.nn.convolution(x, self.kernel, self.strides, self.padding, dilations=self.dilations))


class ConvTranspose(Conv):
    def __call__(self, x: tf.Tensor) -> tf.Tensor:
        *window, channels, _ = self.kernel.shape
        strides = [self.strides] * len(window) if isinstance(self.strides, int) else list(self.strides)
        sizes = [x.shape[axis] or tf.shape(x)[axis] for axis in range(len(window) + 1)]
        grown = [
            size * stride + (max(side - stride, 0) if self.padding == "VALID" else 0)
            for size, stride, side in zip(sizes[1:], strides, window, strict=True)
        ]
        return self.biased(tf.nn.conv_transpose(x, self.kernel, [sizes[0], *grown, channels], strides, self.padding))


class BatchNorm(tf.Module):
    """With `fused`, the moving variance follows the unbiased variance, as it did with the old fused kernel.

    With `always_update`, the averages also move when it is not training, as they did in TensorFlow 1.0 and 1.1.
    """

    def __init__(
        self,
        size: int,
        momentum: Any,
        epsilon: float,
        fused: bool,
        center: bool = True,
        scale: bool = True,
        beta: tf.Tensor | None = None,
        gamma: tf.Tensor | None = None,
        axis: int = -1,
        trainable: bool = True,
        always_update: bool = False,
    ) -> None:
        super().__init__()
        self.momentum, self.epsilon, self.fused, self.axis = momentum, epsilon, fused, axis
        self.always_update = always_update
        self.gamma = tf.Variable(tf.ones(size) if gamma is None else gamma, trainable=trainable) if scale else None
        self.beta = tf.Variable(tf.zeros(size) if beta is None else beta, trainable=trainable) if center else None
        self.moving_mean = tf.Variable(tf.zeros(size), trainable=False)
        self.moving_variance = tf.Variable(tf.ones(size), trainable=False)

    def __call__(self, x: tf.Tensor, training: Any, update: bool = True, momentum: Any = None) -> tf.Tensor:
        """`update=False` stands for a step in which the old program did not run the update ops."""

        def by_batch() -> tf.Tensor:
            y, mean, variance = self._normalize(x)
            if update:
                share = 1.0 - (self.momentum if momentum is None else momentum)
                self.moving_mean.assign_sub((self.moving_mean - mean) * share)
                self.moving_variance.assign_sub((self.moving_variance - variance) * share)
            return y

        def by_averages() -> tf.Tensor:
            y = self._normalize(x, self.moving_mean, self.moving_variance)[0]
            if update and self.always_update and tf.is_tensor(training):
                by_batch()
            return y

        return choose(training, by_batch, by_averages)

    def _normalize(self, x: tf.Tensor, mean: Any = None, variance: Any = None) -> tuple[Any, Any, Any]:
        rank, size = x.shape.rank, self.moving_mean.shape[0]
        if self.fused and rank == 4 and self.axis == -1:
            return tf.raw_ops.FusedBatchNormV3(
                x=x,
                scale=tf.ones(size) if self.gamma is None else self.gamma,
                offset=tf.zeros(size) if self.beta is None else self.beta,
                mean=tf.zeros(0) if mean is None else mean,
                variance=tf.zeros(0) if variance is None else variance,
                epsilon=self.epsilon,
                is_training=mean is None,
            )[:3]
        if mean is None:
            mean, variance = tf.nn.moments(x, [axis for axis in range(rank) if axis != self.axis % rank])
        parts = [mean, variance, self.beta, self.gamma]
        if self.axis != -1:
            shape = [size if axis == self.axis else 1 for axis in range(rank)]
            parts = [None if part is None else tf.reshape(part, shape) for part in parts]
        y = tf.nn.batch_normalization(x, *parts, self.epsilon)
        if self.fused:
            count = tf.cast(tf.size(x) // size, x.dtype)
            variance = variance * count / tf.maximum(count - 1, 1)
        return y, mean, variance


class ContribBatchNorm(BatchNorm):
    """It lists beta before gamma among its variables."""

    def __init__(self, *arguments: Any, **options: Any) -> None:
        self.beta = None
        super().__init__(*arguments, **options)


def with_late_weights(function: Callable[[tf.Tensor], tf.Tensor], x: tf.Tensor) -> tf.Tensor:
    """`function(x)`, whose gradient uses the weights as they are then, also if they were updated since."""
    return tf.recompute_grad(function)(x)
