"""What stands in for each op of an old file that TensorFlow has since removed.

A stand-in takes the node and its input tensors, and builds the outputs.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

import tensorflow.compat.v1 as tf

from tf1compat.backend import contrib_ops

Tensors = list[tf.Tensor]


class StandIn(NamedTuple):
    input_types: Callable[[Any], list[Any]]
    output_names: list[str]
    build: Callable[..., Any]


STAND_INS: dict[str, StandIn] = {}


def _stands_in(op: str, inputs: str | Callable[[Any], list[Any]], outputs: str) -> Callable[[Any], Any]:
    """`inputs` has a word for each input: a dtype, or the attribute that holds one."""

    def listed_types(node: Any) -> list[Any]:
        return [node.attr[word].type if word in node.attr else word for word in str(inputs).split()]

    def register(build: Callable[..., Any]) -> Callable[..., Any]:
        STAND_INS[op] = StandIn(inputs if callable(inputs) else listed_types, outputs.split(), build)
        return build

    return register


@_stands_in("ImageProjectiveTransform", "dtype float32", "transformed_images")
def _transform(node: Any, images: tf.Tensor, transforms: tf.Tensor) -> tf.Tensor:
    # Files from before 1.2 have no such attribute.
    interpolation = node.attr["interpolation"].s.decode() if "interpolation" in node.attr else "NEAREST"
    return contrib_ops.projective_transform(images, transforms, interpolation)


@_stands_in("Resampler", "T T", "output")
def _resampler(node: Any, data: tf.Tensor, warp: tf.Tensor) -> tf.Tensor:
    return contrib_ops.resample(data, warp)


@_stands_in("ResamplerGrad", "T T T", "grad_data grad_warp")
def _resampler_gradient(node: Any, data: tf.Tensor, warp: tf.Tensor, gradient: tf.Tensor) -> Tensors:
    return tf.gradients(contrib_ops.resample(data, warp), [data, warp], gradient)


@_stands_in("GatherTree", "T T int32 T", "beams")
def _gather_tree(node: Any, *inputs: tf.Tensor) -> tf.Tensor:
    return contrib_ops.gather_tree(*inputs)


@_stands_in("AdjustHsvInYiq", "T float32 float32 float32", "output")
def _adjust_hsv(node: Any, *inputs: tf.Tensor) -> tf.Tensor:
    return contrib_ops.adjust_hsv_in_yiq(*inputs)


@_stands_in("ImageConnectedComponents", "dtype", "components")
def _components(node: Any, images: tf.Tensor) -> tf.Tensor:
    return contrib_ops.label_components(images)


@_stands_in("BipartiteMatch", "float32 float32", "row_to_col_match_indices col_to_row_match_indices")
def _match(node: Any, distances: tf.Tensor, valid_rows: tf.Tensor) -> Tensors:
    return contrib_ops.match_greedily(distances, valid_rows, node.attr["top_k"].i)


@_stands_in("CompareAndBitpack", "T T", "output")
def _bitpack(node: Any, values: tf.Tensor, threshold: tf.Tensor) -> tf.Tensor:
    bits = tf.cast(values if values.dtype == tf.bool else values > threshold, tf.int32)
    octets = tf.reshape(bits, tf.concat([tf.shape(bits)[:-1], [-1, 8]], 0))
    return tf.cast(tf.reduce_sum(octets * [128, 64, 32, 16, 8, 4, 2, 1], -1), tf.uint8)


@_stands_in("TopK", "T", "values indices")
def _top_k(node: Any, values: tf.Tensor) -> Tensors:
    return tf.nn.top_k(values, node.attr["k"].i, "sorted" not in node.attr or node.attr["sorted"].b)


_stands_in("BytesInUse", "", "out")(lambda node: contrib_ops.memory_figure("current"))
_stands_in("MaxBytesInUse", "", "out")(lambda node: contrib_ops.memory_figure("peak"))


def _cross_types(node: Any) -> list[Any]:
    indices = [tf.int64] * node.attr["N"].i
    return [*indices, *node.attr["sparse_types"].list.type, *indices, *node.attr["dense_types"].list.type]


@_stands_in("SparseFeatureCross", _cross_types, "output_indices output_values output_shape")
@_stands_in("SparseFeatureCrossV2", _cross_types, "output_indices output_values output_shape")
def _cross(node: Any, *inputs: tf.Tensor) -> Tensors:
    count, is_hashed, buckets = node.attr["N"].i, node.attr["hashed_output"].b, node.attr["num_buckets"].i
    indices, values, shapes = (inputs[part * count : (part + 1) * count] for part in range(3))
    dense = inputs[3 * count :]
    if is_hashed and "hash_key" not in node.attr:
        cross = contrib_ops.legacy_hashed_cross([*map(tf.SparseTensor, indices, values, shapes), *dense], buckets)
        return [cross.indices, cross.values, cross.dense_shape]
    return tf.raw_ops.SparseCross(
        indices=indices,
        values=values,
        shapes=shapes,
        dense_inputs=dense,
        hashed_output=is_hashed,
        num_buckets=buckets,
        hash_key=node.attr["hash_key"].i if is_hashed else 0,
        out_type=node.attr["out_type"].type,
        internal_type=node.attr["internal_type"].type,
    )
