"""Versions, the Tensor class, and names that only moved."""

from typing import Any

import tensorflow.compat.v1 as tf

from tf1compat.backend import gpus, internals, patch
from tf1compat.backend.active import release
from tf1compat.changes import registry
from tf1compat.changes.registry import change, provides
from tf1compat.names.table import table

provides("__version__", "VERSION", "version.VERSION", "python.framework.versions.__version__")(release().version)
provides("python.framework.versions.VERSION", "compat.v2.__version__")(release().version)
provides("__git_version__", "GIT_VERSION", "version.GIT_VERSION")(
    table(release()).public["GIT_VERSION"].detail.strip("'")
)
provides("__compiler_version__")(tf.COMPILER_VERSION)
provides("__cxx11_abi_flag__", since="1.5")(tf.CXX11_ABI_FLAG)
provides("__monolithic_build__", since="1.5")(tf.MONOLITHIC_BUILD)

# Old code tests `type(x) is tf.Tensor`.
provides("Tensor", own_signature=True)(internals.SymbolicTensor)
provides("Variable", own_signature=True)(tf.Variable)
provides("RaggedTensor", own_signature=True)(tf.RaggedTensor)
provides("data.Iterator", own_signature=True)(tf.data.Iterator)


@provides("test.is_built_with_cuda", "test.is_built_with_gpu_support")
def is_built_with_cuda() -> bool:
    """The old wheels came in two builds, and a machine without a GPU had the one without CUDA."""
    return gpus.has_driver() and tf.test.is_built_with_cuda()


@provides("enable_eager_execution")
def enable_eager_execution(config: Any = None, device_policy: Any = None, execution_mode: Any = None) -> None:
    """Also makes `tf.Tensor` the class of eager and graph tensors alike."""
    tf.enable_eager_execution(config, device_policy, execution_mode)
    registry.provide_anew("Tensor", internals.Tensor)
    for name in "maximum", "minimum":
        registry.provide_anew(name, _skipping_second_nan(getattr(tf, name)))


def _skipping_second_nan(stock: Any) -> Any:
    """In a session, the kernels see to this."""

    def extreme(x: Any, y: Any, name: str | None = None) -> Any:
        result = stock(x, y, name)
        if tf.executing_eagerly() and result.dtype.is_floating and tf.reduce_any(tf.is_nan(result)):
            x, y = tf.convert_to_tensor(x, result.dtype), tf.convert_to_tensor(y, result.dtype)
            return tf.where_v2(tf.is_nan(y), x, result)
        return result

    return extreme


@provides("graph_util.set_cpu0")
def set_cpu0(device_string: str) -> str:
    spec = tf.DeviceSpec.from_string(device_string)
    return spec.replace(device_type="CPU", device_index=0).to_string()


@provides("config.experimental_list_devices")
def experimental_list_devices() -> list[str]:
    return [f"/job:localhost/replica:0/task:0{device.name}" for device in tf.config.list_logical_devices()]


# 0.12 exported every kernel of tf.nn.
for _kernel in (
    "avg_pool3d_grad bias_add_grad bias_add_v1 conv3d_backprop_input conv3d_backprop_input_v2 max_pool3d_grad "
    "dilation2d_backprop_filter dilation2d_backprop_input fused_batch_norm_grad fused_pad_conv2d "
    "fused_resize_and_pad_conv2d "
    "quantized_batch_norm_with_global_normalization quantized_bias_add quantized_relu quantized_relu6"
).split():
    provides(f"nn.{_kernel}")(getattr(internals.gen_nn_ops, _kernel))
provides("nn.xw_plus_b_v1")(internals.nn_ops.xw_plus_b_v1)
provides("resources.*")(internals.resources)
provides("sdca.*")(internals.gen_sdca_ops)
provides("distributions.bijectors.Bijector")(internals.Bijector)
provides("distributions.bijectors.Identity")(internals.Identity)
provides("python.eager.context.in_graph_mode", "contrib.eager.in_graph_mode", before="1.7")(
    lambda: not tf.executing_eagerly()
)
provides("python.eager.context.in_eager_mode", before="1.7")(tf.executing_eagerly)
provides("python.util.nest.is_sequence", "contrib.framework.nest.is_sequence")(tf.nest.is_nested)


@change()
def _name_the_local_job() -> None:
    def create(stock: Any, config: Any = None, start: bool = True) -> Any:
        return tf.train.Server({"local": ["localhost:0"]}, protocol="grpc", config=config, start=start)

    patch.wrap(tf.train.Server, "create_local_server", create)


for _name in "GFile", "FastGFile":

    class _File(getattr(tf.gfile, _name)):  # type: ignore[misc]
        """`read` gave bytes, and `readline` text, whatever the mode."""

        def __init__(self, name: Any, mode: str = "r") -> None:
            super().__init__(name, mode)

        def read(self, n: int = -1) -> bytes:
            self._binary_mode = True
            return super().read(n)

        def readline(self) -> str:
            self._binary_mode = False
            return super().readline()

    _File.__name__ = _File.__qualname__ = _name
    provides(f"gfile.{_name}", before="1.1")(_File)
