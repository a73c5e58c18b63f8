"""Names and parameters that were renamed, most of them for 1.0."""

import functools
import inspect
from typing import Any

import tensorflow.compat.v1 as tf

from tf1compat.backend import lookup
from tf1compat.backend.active import before
from tf1compat.backend.internals import gen_array_ops, gen_math_ops, gen_nn_ops
from tf1compat.changes.core.arrays import split
from tf1compat.changes.registry import provides

# name: (what it is now, its parameters' old names to their new ones)
RENAMED_IN_1_0: dict[str, tuple[Any, dict[str, str]]] = {
    "concat": (tf.concat, {"concat_dim": "axis"}),
    "concat_v2": (tf.concat, {}),
    "split": (split, {"split_dim": "axis", "num_split": "num_or_size_splits"}),
    "split_v": (split, {"split_dim": "axis", "size_splits": "num_or_size_splits"}),
    "sparse_split": (tf.sparse_split, {"split_dim": "axis"}),
    "sparse_concat": (tf.sparse_concat, {"concat_dim": "axis"}),
    "pack": (tf.stack, {}),
    "unpack": (tf.unstack, {}),
    "select": (gen_math_ops.select, {"t": "x", "e": "y"}),
    "neg": (tf.negative, {}),
    "complex_abs": (tf.abs, {}),
    "batch_matmul": (gen_math_ops.batch_mat_mul, {}),
    "nn.conv3d_backprop_filter": (gen_nn_ops.conv3d_backprop_filter, {}),
    "train.SummaryWriter": (tf.summary.FileWriter, {}),
    "train.SummaryWriterCache": (tf.summary.FileWriterCache, {}),
    "train.SyncReplicasOptimizerV2": (tf.train.SyncReplicasOptimizer, {}),
}
RENAMED_LATER: dict[str, tuple[Any, dict[str, str]]] = {
    "logging.set_verbosity": (tf.logging.set_verbosity, {"verbosity": "v"}),
    "resource_loader.readahead_file_path": (tf.resource_loader.readahead_file_path, {"unused_readahead": "readahead"}),
    "data.experimental.OptionalStructure": (tf.OptionalSpec, {"value_structure": "element_spec"}),
    "data.experimental.DatasetStructure": (tf.data.DatasetSpec, {"element_structure": "element_spec"}),
    "OptionalSpec": (tf.OptionalSpec, {"value_structure": "element_spec"}),
    "random.experimental.create_rng_state": (tf.random.experimental.create_rng_state, {"algorithm": "alg"}),
    "config.experimental.set_virtual_device_configuration": (
        tf.config.experimental.set_virtual_device_configuration,
        {"virtual_devices": "logical_devices"},
    ),
}
for _table, _end in (RENAMED_IN_1_0, "1.0"), (RENAMED_LATER, None):
    for _name, (_successor, _parameters) in _table.items():
        provides(_name, before=_end, renamed=_parameters)(_successor)


# name: (what its op was called, the release that changed that)
DEFAULT_NAMES = {
    "accumulate_n": ("AccumulateN" if before("1.7") else "AccumulateNV2", None),
    "matrix_diag": ("MatrixDiag", "1.15"),
    "matrix_diag_part": ("MatrixDiagPart", "1.15"),
    "matrix_set_diag": ("MatrixSetDiag", "1.15"),
    "regex_replace": ("RegexReplace", "1.13"),
    "train.natural_exp_decay": ("NaturalExpDecay", "1.14"),
}


def _called(function: Any, default: str) -> Any:
    @functools.wraps(function)
    def call(*arguments: Any, **keywords: Any) -> Any:
        bound = inspect.signature(function).bind(*arguments, **keywords)
        bound.arguments["name"] = bound.arguments.get("name") or default
        return function(*bound.args, **bound.kwargs)

    return call


for _name, (_default, _end) in DEFAULT_NAMES.items():
    provides(_name, before=_end)(_called(lookup.current(_name), _default))
provides("image.resize_images", since="1.6", before="1.13")(_called(tf.image.resize_images, "resize_images"))


@provides("reverse", before="1.0", own_signature=True)
def reverse(tensor: Any, dims: Any, name: str | None = None) -> tf.Tensor:
    """`dims` has one boolean for each dimension."""
    return gen_array_ops.reverse(tensor, dims, name=name)


@provides("convert_to_tensor", before="1.0", own_signature=True)
def convert_to_tensor(
    value: Any, dtype: Any = None, name: str | None = None, as_ref: bool = False, preferred_dtype: Any = None
) -> tf.Tensor:
    from tf1compat.backend.internals import ops

    return ops.convert_to_tensor(value, dtype, name, as_ref=as_ref, preferred_dtype=preferred_dtype)


@provides("convert_to_tensor_or_indexed_slices", before="1.0", own_signature=True)
def convert_to_tensor_or_indexed_slices(
    value: Any, dtype: Any = None, name: str | None = None, as_ref: bool = False
) -> Any:
    if as_ref and not isinstance(value, (tf.IndexedSlices, tf.SparseTensor)):
        return convert_to_tensor(value, dtype, name, as_ref)
    return tf.convert_to_tensor_or_indexed_slices(value, dtype, name)


@provides("SparseTensorValue", before="1.0", own_signature=True)
class SparseTensorValue(tf.SparseTensorValue):
    def __new__(cls, indices: Any, values: Any, shape: Any) -> "SparseTensorValue":
        return super().__new__(cls, indices, values, shape)


provides("SparseTensor", before="1.0", renamed={"shape": "dense_shape"})(tf.SparseTensor)
