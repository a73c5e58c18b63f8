"""Maximum and average pooling."""

from typing import Any

from tf1compat.changes.faithful import tf
from tf1compat.changes.layers import utils
from tf1compat.changes.layers.base import Layer
from tf1compat.changes.layers.input_checks import Demands
from tf1compat.changes.registry import provides


class _Pooling(Layer):
    rank: int
    operation: str

    def __init__(
        self,
        pool_size: Any,
        strides: Any,
        padding: str = "valid",
        data_format: str = "channels_last",
        name: Any = None,
        **kwargs: Any,
    ) -> None:
        super().__init__(name=name, **kwargs)
        self.pool_size = utils.normalize_tuple(pool_size, self.rank, "pool_size")
        self.strides = utils.normalize_tuple(strides, self.rank, "strides")
        self.padding = utils.normalize_padding(padding)
        self.data_format = utils.normalize_data_format(data_format)
        self.input_spec = Demands(ndim=self.rank + 2)

    def call(self, inputs: Any) -> Any:  # type: ignore[override]
        if self.rank == 2:
            return self._pool(inputs, self.data_format)
        if self.rank == 3:
            return self._pool_with_channels_last(inputs)
        width = 3 if self.data_format == "channels_first" else 2
        return tf.squeeze(self._pool_with_channels_last(tf.expand_dims(inputs, width)), width)

    def _pool_with_channels_last(self, inputs: Any) -> Any:
        if self.data_format == "channels_last":
            return self._pool(inputs, "channels_last")
        last = inputs.shape.ndims - 1
        outputs = self._pool(tf.transpose(inputs, (0, *range(2, last + 1), 1)), "channels_last")
        return tf.transpose(outputs, (0, last, *range(1, last)))

    def _pool(self, inputs: Any, data_format: str) -> Any:
        extra = (1,) if self.rank == 1 else ()
        window, strides = (utils.along_space(sizes + extra, data_format) for sizes in (self.pool_size, self.strides))
        op_format = utils.convert_data_format(data_format, len(window))
        return getattr(tf.nn, self.operation)(inputs, window, strides, self.padding.upper(), op_format)

    def compute_output_shape(self, input_shape: Any) -> Any:
        def length(old: Any, axis: int) -> Any:
            return utils.conv_output_length(old, self.pool_size[axis], self.padding, self.strides[axis])

        return tf.TensorShape(utils.resized(input_shape, self.data_format, length))


@provides("layers.MaxPooling1D")
class MaxPooling1D(_Pooling):
    rank, operation = 1, "max_pool"


@provides("layers.MaxPooling2D")
class MaxPooling2D(_Pooling):
    rank, operation = 2, "max_pool"


@provides("layers.MaxPooling3D")
class MaxPooling3D(_Pooling):
    rank, operation = 3, "max_pool3d"


@provides("layers.AveragePooling1D")
class AveragePooling1D(_Pooling):
    rank, operation = 1, "avg_pool"


@provides("layers.AveragePooling2D")
class AveragePooling2D(_Pooling):
    rank, operation = 2, "avg_pool"


@provides("layers.AveragePooling3D")
class AveragePooling3D(_Pooling):
    rank, operation = 3, "avg_pool3d"
