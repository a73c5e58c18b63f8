"""The small tools of tf.contrib.framework that tf-slim does not have."""

from typing import Any

import numpy as np
import tensorflow.compat.v1 as current

from tf1compat.backend import lookup
from tf1compat.backend.active import since
from tf1compat.backend.rnn import nest
from tf1compat.changes.faithful import tf
from tf1compat.changes.registry import provides

_HOMES = "contrib.framework", "contrib.slim", "contrib.layers", "contrib.framework.python.framework.tensor_util"
member = provides(*(f"{home}.{{}}" for home in _HOMES))

for _name in "audio_spectrogram", "decode_wav", "encode_wav", "mfcc":
    provides(f"contrib.framework.python.ops.audio_ops.{_name}")(lookup.current(f"python.ops.gen_audio_ops.{_name}"))

for _name, _today in {
    "BoundedTensorSpec": "python.framework.tensor.BoundedTensorSpec",
    "RecordInput": "python.ops.data_flow_ops.RecordInput",
    "assert_same_float_dtype": "assert_same_float_dtype",
    "assert_scalar": "assert_scalar",
    "convert_to_tensor_or_sparse_tensor": "convert_to_tensor_or_sparse_tensor",
    "deprecated_arg_values": "python.util.deprecation.deprecated_arg_values",
    "deprecated_args": "python.util.deprecation.deprecated_args",
    "is_tensor": "is_tensor",
    "load_and_remap_matrix_initializer": "python.training.checkpoint_ops._load_and_remap_matrix_initializer",
    "load_embedding_initializer": "python.training.checkpoint_ops._load_embedding_initializer",
    "prepend_name_scope": "python.framework.ops.prepend_name_scope",
    "remove_squeezable_dimensions": "python.ops.confusion_matrix.remove_squeezable_dimensions",
    "smart_case": "python.framework.smart_cond.smart_case",
    "smart_cond": "python.framework.smart_cond.smart_cond",
    "smart_constant_value": "python.framework.smart_cond.smart_constant_value",
    "strip_name_scope": "python.framework.ops.strip_name_scope",
    **{
        f"convolutional_{kind}": f"python.ops.init_ops.convolutional_{kind}"
        for kind in ("delta_orthogonal", "orthogonal_1d", "orthogonal_2d", "orthogonal_3d")
    },
}.items():
    provides(*(f"{home}.{_name}" for home in _HOMES), renamed={"tensor": "x"} if _name == "is_tensor" else {})(
        lookup.current(_today)
    )


@member
def experimental(func: Any) -> Any:
    """It only logged a warning."""
    return func


@member
def assert_scalar_int(tensor: Any, name: Any = None) -> Any:
    tensor = tf.convert_to_tensor(tensor)
    if not tensor.dtype.base_dtype.is_integer:
        raise ValueError(f"Expected integer type for {tensor.name}, received type: {tensor.dtype}.")
    checked = tf.assert_scalar(tensor, name)
    return checked if since("1.0") else None


@member
def reduce_sum_n(tensors: Any, name: Any = None) -> Any:
    if not tensors:
        raise ValueError("No tensors provided.")
    with tf.name_scope(name, "reduce_sum_n", tensors) as scope:
        return tf.add_n([tf.reduce_sum(tensor) for tensor in tensors], name=scope)


def _shape_check(sizes: Any, tensor: Any) -> Any:
    """Since 1.11, a size of -1 stands for any."""
    with tf.name_scope("assert_shape"):
        actual = tf.shape(tensor, name="actual")
        has_rank = tf.equal(tf.size(sizes), tf.rank(tensor))
        wanted = tf.convert_to_tensor(sizes, tf.int32)
        fits = tf.equal(wanted, -1) | tf.equal(wanted, actual) if since("1.11") else tf.equal(wanted, actual)
        message = f"Wrong shape for {tensor.name} [expected] [actual]."
        return tf.Assert(has_rank & tf.reduce_all(fits), [message, sizes, actual])


@member
def with_shape(expected_shape: Any, tensor: Any) -> Any:
    if isinstance(tensor, current.SparseTensor):
        raise ValueError("SparseTensor not supported.")
    sizes, shape = expected_shape, tf.TensorShape(None)
    if not tf.is_tensor(expected_shape):
        shape = tf.TensorShape([expected_shape] if isinstance(expected_shape, int) else expected_shape)
        sizes = [-1 if size is None else size for size in shape.as_list()]
        if not sizes and tensor.shape.ndims != 0 and tensor.shape.num_elements() in (None, 1):
            return tf.reshape(tensor, [])
        if tensor.shape.is_fully_defined():
            if not tensor.shape.is_compatible_with(shape):
                raise ValueError(f"Invalid shape for tensor {tensor.name}, expected {shape}, got {tensor.shape}.")
            return tensor
    with tf.name_scope(f"{tensor.op.name}/"), tf.control_dependencies([_shape_check(sizes, tensor)]):
        checked = tf.identity(tensor)
    checked.set_shape(shape)
    return checked


@member
def with_same_shape(expected_tensor: Any, tensor: Any) -> Any:
    known = expected_tensor.shape
    return with_shape(known if known.is_fully_defined() else tf.shape(expected_tensor), tensor)


@provides("contrib.framework.zero_initializer", "contrib.slim.zero_initializer")
def zero_initializer(ref: Any, use_locking: bool = True, name: str = "zero_initializer") -> Any:
    is_fresh = tf.Assert(~tf.is_variable_initialized(ref), ["input is already initialized"])
    with tf.control_dependencies([is_fresh]):
        return tf.assign(ref, tf.zeros(ref.shape, ref.dtype.base_dtype), use_locking=use_locking, name=name)


@member
def get_placeholders(graph: Any) -> list[Any]:
    if not isinstance(graph, current.Graph):
        raise TypeError(f"Input graph needs to be a Graph: {graph}")
    return [operation.outputs[0] for operation in graph.get_operations() if operation.type == "Placeholder"]


@provides("contrib.framework.py_func")
def py_func(
    func: Any,
    args: Any = (),
    kwargs: Any = None,
    output_types: Any = None,
    output_shapes: Any = None,
    stateful: bool = True,
    name: Any = None,
) -> Any:
    """tf.py_func for nests."""
    given = (args, kwargs or {})
    types, shapes = (value(*args, **given[1]) if callable(value) else value for value in (output_types, output_shapes))
    flat_types = tf.nest.flatten(types)

    def flat(*values: Any) -> list[Any]:
        positional, named = tf.nest.pack_sequence_as(given, values)
        results = nest.flatten_up_to(types, func(*positional, **named))
        return [np.asarray(value, tf.as_dtype(dtype).as_numpy_dtype) for value, dtype in zip(results, flat_types)]

    results = tf.py_func(flat, tf.nest.flatten(given), flat_types, stateful, name)
    for result, shape in zip(results, () if shapes is None else nest.flatten_up_to(types, shapes)):
        result.set_shape(shape)
    return tf.nest.pack_sequence_as(types, results)


provides("contrib.framework.CriticalSection")(tf.CriticalSection)
provides("contrib.framework.broadcast_to")(tf.broadcast_to)
