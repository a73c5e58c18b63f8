"""Plain, separable and transposed convolutions."""

from typing import Any

from tf1compat.backend.active import before, since
from tf1compat.backend.layers import Convolution
from tf1compat.changes.faithful import tf
from tf1compat.changes.layers import utils
from tf1compat.changes.layers.core import Affine
from tf1compat.changes.layers.input_checks import Demands
from tf1compat.changes.layers.utils import ON_KERAS
from tf1compat.changes.registry import provides
from tf1compat.seeds.counter import count_ops


class _Conv(Affine):
    rank: int

    def __init__(
        self,
        filters: Any,
        kernel_size: Any,
        strides: Any = 1,
        padding: Any = "valid",
        data_format: str = "channels_last",
        dilation_rate: Any = 1,
        **kwargs: Any,
    ) -> None:
        super().__init__(**kwargs)
        self.filters = filters
        self.kernel_size = utils.normalize_tuple(kernel_size, self.rank, "kernel_size")
        self.strides = utils.normalize_tuple(strides, self.rank, "strides")
        self.dilation_rate = utils.normalize_tuple(dilation_rate, self.rank, "dilation_rate")
        self.padding = utils.normalize_padding(padding)
        if self.padding == "causal" and self.rank != 1:
            raise ValueError(f"causal padding is for one-dimensional convolutions, not for {type(self).__name__}")
        self.data_format = utils.normalize_data_format(data_format)
        self.input_spec = Demands(ndim=self.rank + 2)

    @property
    def _op_padding(self) -> Any:
        return self.padding.upper().replace("CAUSAL", "VALID") if isinstance(self.padding, str) else self.padding

    def _op_format(self, ndim: int = 4) -> str:
        return utils.convert_data_format(self.data_format, ndim)

    def build(self, input_shape: Any) -> None:
        input_shape = tf.TensorShape(input_shape)
        axis = 1 if self.data_format == "channels_first" else -1
        channels = input_shape.as_list()[axis]
        if channels is None:
            raise ValueError(f"{self.name}: The channel dimension of the inputs should be defined. Found `None`.")
        self.input_spec = Demands(ndim=self.rank + 2, axes={axis: channels})
        self._add_kernels(channels)
        self._add_bias(self.filters)
        self._prepare(input_shape)

    def _add_kernels(self, channels: int) -> None:
        self.kernel = self._add("kernel", (*self.kernel_size, channels, self.filters))

    def _prepare(self, input_shape: Any) -> None:
        """Builds the ops that all calls share."""

    def _pad_if_causal(self, inputs: Any) -> Any:
        if self.padding != "causal":
            return inputs
        time, channels = [self.dilation_rate[0] * (self.kernel_size[0] - 1), 0], [0, 0]
        return tf.pad(
            inputs, [[0, 0], *([channels, time] if self.data_format == "channels_first" else [time, channels])]
        )

    def _biased(self, outputs: Any) -> Any:
        return tf.nn.bias_add(outputs, self.bias, self._op_format()) if self.use_bias else outputs

    def _biased_as_4d(self, outputs: Any) -> Any:
        """1.4 could not add a bias in five dimensions, and joined two of them."""
        shape = [-1 if size is None else size for size in outputs.shape.as_list()]
        if not self.use_bias or ON_KERAS or -1 in shape[1:]:
            return self._biased(outputs)
        axis = 2 if self.data_format == "channels_first" else 1
        joined = [*shape[:axis], shape[axis] * shape[axis + 1], *shape[axis + 2 :]]
        return tf.reshape(self._biased(tf.reshape(outputs, joined)), shape)

    def _output_length(self, length: Any, axis: int) -> Any:
        size, stride, dilation = self.kernel_size[axis], self.strides[axis], self.dilation_rate[axis]
        return utils.conv_output_length(length, size, self.padding, stride, dilation)

    def compute_output_shape(self, input_shape: Any) -> Any:
        return tf.TensorShape(utils.resized(input_shape, self.data_format, self._output_length, self.filters))


class _PlainConv(_Conv):
    def _prepare(self, input_shape: Any) -> None:
        self._convolve = Convolution(
            input_shape,
            self.kernel.get_shape(),
            self._op_padding,
            self.strides,
            self.dilation_rate,
            data_format=self._op_format(self.rank + 2),
        )

    def call(self, inputs: Any) -> Any:  # type: ignore[override]
        count_ops(before("1.4") and max(self.dilation_rate) == 1)  # A constant of the filter's shape.
        outputs = self._convolve(self._pad_if_causal(inputs), self.kernel)
        if not self.use_bias or self.data_format == "channels_last" or self.rank == 2:
            return self._activate(self._biased(outputs))
        if self.rank == 1:
            return self._activate(outputs + tf.reshape(self.bias, (1, self.filters, 1)))
        return self._activate(self._biased_as_4d(outputs))


class _SeparableConv(_Conv):
    roles = {"depthwise": None, "pointwise": None, "bias": utils.zeros}

    def __init__(self, filters: Any, kernel_size: Any, *, depth_multiplier: int = 1, **kwargs: Any) -> None:
        super().__init__(filters, kernel_size, **kwargs)
        self.depth_multiplier = depth_multiplier

    def _add_kernels(self, channels: int) -> None:
        depthwise = (*self.kernel_size, channels, self.depth_multiplier)
        pointwise = (*[1] * self.rank, channels * self.depth_multiplier, self.filters)
        self.depthwise_kernel = self._add("depthwise", depthwise, "depthwise_kernel")
        self.pointwise_kernel = self._add("pointwise", pointwise, "pointwise_kernel")

    def _convolve(self, inputs: Any, kernels: list[Any], strides: tuple[int, ...], rate: tuple[int, ...]) -> Any:
        strides = utils.along_space(strides, self.data_format)
        return self._biased(
            tf.nn.separable_conv2d(inputs, *kernels, strides, self._op_padding, rate, data_format=self._op_format())
        )


class _TransposedConv(_Conv):
    def _add_kernels(self, channels: int) -> None:
        self.kernel = self._add("kernel", (*self.kernel_size, self.filters, channels))

    def _output_length(self, length: Any, axis: int) -> Any:
        return utils.deconv_output_length(length, self.kernel_size[axis], self.padding, self.strides[axis])

    def _output_shape_tensor(self, inputs: Any) -> Any:
        shape = tf.shape(inputs)
        channels = 1 if self.data_format == "channels_first" else self.rank + 1
        sizes = [None if axis == channels else shape[axis] for axis in range(self.rank + 2)]
        return tf.stack(utils.resized(sizes, self.data_format, self._output_length, int(self.filters)))


@provides("layers.Conv1D")
class Conv1D(_PlainConv):
    rank = 1


@provides("layers.Conv2D")
class Conv2D(_PlainConv):
    rank = 2


@provides("layers.Conv3D")
class Conv3D(_PlainConv):
    rank = 3


@provides("layers.SeparableConv1D")
class SeparableConv1D(_SeparableConv):
    rank = 1

    def call(self, inputs: Any) -> Any:  # type: ignore[override]
        height = 2 if self.data_format == "channels_first" else 1
        inputs = tf.expand_dims(self._pad_if_causal(inputs), height)
        kernels = [tf.expand_dims(kernel, 0) for kernel in (self.depthwise_kernel, self.pointwise_kernel)]
        outputs = self._convolve(inputs, kernels, self.strides * 2, (1, *self.dilation_rate))
        return self._activate(tf.squeeze(outputs, [height]))


@provides("layers.SeparableConv2D")
class SeparableConv2D(_SeparableConv):
    rank = 2

    def call(self, inputs: Any) -> Any:  # type: ignore[override]
        kernels = [self.depthwise_kernel, self.pointwise_kernel]
        return self._activate(self._convolve(inputs, kernels, self.strides, self.dilation_rate))


@provides("layers.Conv2DTranspose")
class Conv2DTranspose(_TransposedConv):
    rank = 2

    def call(self, inputs: Any) -> Any:  # type: ignore[override]
        shape = self._output_shape_tensor(inputs)
        if since("1.13") and self.data_format == "channels_first":
            # On a CPU, Keras worked with the channels last.
            moved = tf.transpose(inputs, (0, 2, 3, 1))
            shape = [shape[axis] for axis in (0, 2, 3, 1)]
            outputs = tf.transpose(self._convolve(moved, tf.stack(shape), "channels_last"), (0, 3, 1, 2))
        else:
            count_ops(4 * since("1.13"))  # Keras sliced the batch size out of the shape, and dropped it.
            outputs = self._convolve(inputs, shape, self.data_format)
        outputs.set_shape(self.compute_output_shape(inputs.shape))
        return self._activate(self._biased(outputs))

    def _convolve(self, inputs: Any, shape: Any, data_format: str) -> Any:
        strides, op_format = utils.along_space(self.strides, data_format), utils.convert_data_format(data_format, 4)
        return tf.nn.conv2d_transpose(inputs, self.kernel, shape, strides, self._op_padding, op_format)


@provides("layers.Conv3DTranspose")
class Conv3DTranspose(_TransposedConv):
    rank = 3

    def call(self, inputs: Any) -> Any:  # type: ignore[override]
        shape, strides = self._output_shape_tensor(inputs), utils.along_space(self.strides, self.data_format)
        if not ON_KERAS:
            count_ops(4)  # 1.4 also sliced the channel count out of the shape.
        outputs = tf.nn.conv3d_transpose(inputs, self.kernel, shape, strides, self._op_padding, self._op_format(5))
        outputs.set_shape(self.compute_output_shape(inputs.shape))
        return self._activate(self._biased_as_4d(outputs))
