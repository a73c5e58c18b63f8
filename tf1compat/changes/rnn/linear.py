"""The affine map that nearly every cell is made of, under each release's variable names."""

import numbers
from typing import Any

from tf1compat.backend.active import before, since
from tf1compat.backend.rnn import nest
from tf1compat.changes.faithful import tf
from tf1compat.changes.registry import provides
from tf1compat.changes.rnn.conventions import Tensor
from tf1compat.changes.rnn.shapes import depth

KERNEL, BIAS = ("weights", "biases") if before("1.2") else ("kernel", "bias")
_CONTRIB_HOME, _FIRST_HOME = "contrib.rnn.python.ops.core_rnn_cell", "contrib.rnn.python.ops.core_rnn_cell_impl"
for _home in "python.ops.rnn_cell_impl", _CONTRIB_HOME, _FIRST_HOME:
    provides(f"{_home}._WEIGHTS_VARIABLE_NAME", since="1.1")(KERNEL)
    provides(f"{_home}._BIAS_VARIABLE_NAME", since="1.1")(BIAS)


def _operands(args: Any) -> list[Tensor]:
    if args is None or (nest.is_nested(args) and not args):
        raise ValueError("`args` must be specified")
    return list(args) if nest.is_nested(args) else [args]


def _kernel_shape(operands: list[Tensor], output_size: int) -> list[int]:
    return [sum(depth(operand.get_shape()) for operand in operands), output_size]


def project(operands: list[Tensor], kernel: Any, bias: Any = None) -> Tensor:
    product = tf.matmul(operands[0] if len(operands) == 1 else tf.concat(operands, 1), kernel)
    return product if bias is None else tf.nn.bias_add(product, bias)


def _get_bias(size: int, dtype: Any, initializer: Any) -> Any:
    if isinstance(initializer, numbers.Real):
        raise TypeError("_linear took a number, bias_start, only up to TensorFlow 1.1: run this with --tf 1.1 or 1.0")
    with tf.variable_scope(tf.get_variable_scope()) as scope:
        scope.set_partitioner(None)
        initializer = tf.constant_initializer(0.0, dtype=dtype) if initializer is None else initializer
        return tf.get_variable(BIAS, [size], dtype=dtype, initializer=initializer)


@provides("contrib.legacy_seq2seq.python.ops.seq2seq.Linear")
@provides(f"{_CONTRIB_HOME}._Linear", "contrib.rnn.python.ops.rnn_cell._Linear")
@provides("python.ops.rnn_cell_impl._Linear", since="1.4", before="1.5")
class Linear:
    """Gets its variables now, from the current scope, and applies them on each call."""

    def __init__(
        self,
        args: Any,
        output_size: int,
        build_bias: bool,
        bias_initializer: Any = None,
        kernel_initializer: Any = None,
    ) -> None:
        operands = _operands(args)
        dtype = operands[0].dtype
        shape = _kernel_shape(operands, output_size)
        self._weights = tf.get_variable(KERNEL, shape, dtype=dtype, initializer=kernel_initializer)
        self._biases = _get_bias(output_size, dtype, bias_initializer) if build_bias else None

    def __call__(self, args: Any) -> Tensor:
        return project(_operands(args), self._weights, self._biases)


@provides(f"{_CONTRIB_HOME}._linear", since="1.5")
@provides("contrib.rnn.python.ops.rnn_cell._linear", "contrib.legacy_seq2seq.python.ops.seq2seq.linear", since="1.2")
@provides("python.ops.rnn_cell_impl._linear", since="1.2", before="1.5")
def linear(
    args: Any, output_size: int, bias: bool, bias_initializer: Any = None, kernel_initializer: Any = None
) -> Tensor:
    """Multiplies the joined `args` by a variable of the current scope."""
    operands = _operands(args)
    dtype = operands[0].dtype
    with tf.variable_scope(tf.get_variable_scope()):
        shape = _kernel_shape(operands, output_size)
        product = project(operands, tf.get_variable(KERNEL, shape, dtype=dtype, initializer=kernel_initializer))
        offset = _get_bias(output_size, dtype, bias_initializer) if bias else None
        if bias and since("1.1"):
            return tf.nn.bias_add(product, offset)
    return tf.nn.bias_add(product, offset) if bias else product


@provides("nn.rnn_cell._linear", "nn.seq2seq.linear", before="1.0")
def linear_0_12(args: Any, output_size: int, bias: bool, bias_start: float = 0.0, scope: Any = None) -> Tensor:
    """Multiplies the joined `args` by a variable of the scope `Linear`."""
    operands = _operands(args)
    dtype = operands[0].dtype
    with tf.variable_scope(scope or "Linear"):
        product = project(operands, tf.get_variable("Matrix", _kernel_shape(operands, output_size), dtype=dtype))
        if not bias:
            return product
        start = tf.constant_initializer(bias_start, dtype=dtype)
        offset = tf.get_variable("Bias", [output_size], dtype=dtype, initializer=start)
    return product + offset


@provides(
    f"{_FIRST_HOME}._linear",
    "contrib.rnn.python.ops.rnn_cell._linear",
    "contrib.legacy_seq2seq.python.ops.seq2seq.linear",
    since="1.0",
    before="1.2",
)
def linear_1_0(args: Any, output_size: int, bias: bool, bias_start: float = 0.0, scope: Any = None) -> Tensor:
    """The scope had no effect."""
    return linear(args, output_size, bias, tf.constant_initializer(bias_start))


def affine(args: Any, size: int, bias: bool = True) -> Tensor:
    """What the release's own cells used."""
    if before("1.4"):
        return (linear_0_12 if before("1.0") else linear)(args, size, bias)
    return Linear(args, size, bias)(args)


@provides("nn.rnn_cell._get_sharded_variable", "contrib.rnn.python.ops.rnn_cell._get_sharded_variable")
def shards(name: str, shape: list[int], dtype: Any, num_shards: int) -> list[Any]:
    """The rows of a matrix, spread over the variables NAME_0, NAME_1 and so on."""
    if num_shards > shape[0]:
        raise ValueError(f"Too many shards: shape={shape}, num_shards={num_shards}")
    rows, extra = divmod(shape[0], num_shards)
    return [
        tf.get_variable(f"{name}_{index}", [rows + (index < extra), *shape[1:]], dtype=dtype)
        for index in range(num_shards)
    ]


@provides("nn.rnn_cell._get_concat_variable", "contrib.rnn.python.ops.rnn_cell._get_concat_variable")
def sharded_matrix(name: str, shape: list[int], dtype: Any, num_shards: int) -> Tensor:
    """The shards as one tensor, which later steps in the same scope share."""
    parts = shards(name, shape, dtype, num_shards)
    if len(parts) == 1:
        return parts[0]
    key, wanted = tf.GraphKeys.CONCATENATED_VARIABLES, f"{tf.get_variable_scope().name}/{name}/concat:0"
    joined = next((tensor for tensor in tf.get_collection(key) if tensor.name == wanted), None)
    if joined is None:
        joined = tf.concat(parts, 0, name=f"{name}/concat")
        tf.add_to_collection(key, joined)
    return joined
