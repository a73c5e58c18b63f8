"""Contrib's feature columns: what each is called, what it is parsed from, and what it turns a feature into."""

import dataclasses
import math
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
import tensorflow.compat.v1 as current

from tf1compat.backend import contrib_ops, lookup
from tf1compat.changes.contrib.layers.column import Column, Features
from tf1compat.changes.contrib.layers.embeddings import member
from tf1compat.changes.faithful import tf
from tf1compat.changes.registry import provides

provides("contrib.layers.SPARSE_FEATURE_CROSS_DEFAULT_HASH_KEY", "contrib.slim.SPARSE_FEATURE_CROSS_DEFAULT_HASH_KEY")(
    0xDECAFCAFFE
)


@provides("contrib.layers.python.layers.feature_column._SparseIdLookupConfig", own_signature=True)
class LookupConfig(NamedTuple):
    vocabulary_file: Any = None
    keys: Any = None
    num_oov_buckets: int = 0
    vocab_size: Any = None
    default_value: int = -1


def _as_sparse(tensor: Any) -> Any:
    if isinstance(tensor, current.SparseTensor):
        return tensor
    tensor = tf.convert_to_tensor(tensor)
    tensor = tf.expand_dims(tensor, -1) if tensor.shape.ndims == 1 else tensor
    places = tf.where(tf.not_equal(tensor, "" if tensor.dtype == tf.string else -1))
    return tf.SparseTensor(places, tf.gather_nd(tensor, places), tf.shape(tensor, out_type=tf.int64))


def _sparse_column(
    name: str, dtype: Any, size: int, combiner: Any, to_ids: Callable[[Any], Any], **arguments: Any
) -> Column:
    def transform(features: Features) -> Any:
        values = _as_sparse(features[name])
        return values.with_values(to_ids(values.values)), None

    arguments = {"dtype": dtype, "is_integerized": False, "bucket_size": None, "lookup_config": None, **arguments}
    return Column(
        "sparse", name, {name: tf.VarLenFeature(dtype)}, transform, size, combiner or "sum", arguments=arguments
    )


def _as_text(values: Any) -> Any:
    return values if values.dtype == tf.string else tf.as_string(values)


@member
def real_valued_column(
    column_name: str,
    dimension: int = 1,
    default_value: Any = None,
    dtype: Any = current.float32,
    normalizer: Any = None,
) -> Column:
    if not isinstance(dimension, int) or dimension < 1:
        raise ValueError(
            f"dimension must be an integer of at least 1. dimension: {dimension}, column_name: {column_name}"
        )
    default = None if default_value is None else np.broadcast_to(default_value, dimension).tolist()
    config = {column_name: tf.FixedLenFeature([dimension], dtype, default)}
    return Column(
        "real",
        column_name,
        config,
        lambda features: tf.to_float((normalizer or tf.identity)(features[column_name])),
        dimension,
        arguments={"default_value": default and tuple(default), "dtype": dtype, "normalizer": normalizer},
    )


@member
def sparse_column_with_hash_bucket(
    column_name: str, hash_bucket_size: int, combiner: Any = "sum", dtype: Any = current.string
) -> Column:
    return _sparse_column(
        column_name,
        dtype,
        hash_bucket_size,
        combiner,
        lambda values: tf.string_to_hash_bucket_fast(_as_text(values), hash_bucket_size),
        bucket_size=hash_bucket_size,
    )


@member
def sparse_column_with_integerized_feature(
    column_name: str, bucket_size: int, combiner: Any = "sum", dtype: Any = current.int64
) -> Column:
    return _sparse_column(
        column_name,
        dtype,
        bucket_size,
        combiner,
        lambda values: tf.mod(tf.to_int64(values), bucket_size),
        bucket_size=bucket_size,
        is_integerized=True,
    )


@member
def sparse_column_with_keys(
    column_name: str, keys: Any, default_value: int = -1, combiner: Any = "sum", dtype: Any = current.string
) -> Column:
    def to_ids(values: Any) -> Any:
        entries = tf.lookup.KeyValueTensorInitializer(list(keys), np.arange(len(keys)), values.dtype, tf.int64)
        return tf.lookup.StaticHashTable(entries, default_value).lookup(values)

    config = LookupConfig(keys=tuple(keys), vocab_size=len(keys), default_value=default_value)
    return _sparse_column(column_name, dtype, len(keys), combiner, to_ids, lookup_config=config)


@member
def sparse_column_with_vocabulary_file(
    column_name: str,
    vocabulary_file: str,
    num_oov_buckets: int = 0,
    vocab_size: Any = None,
    default_value: int = -1,
    combiner: Any = "sum",
    dtype: Any = current.string,
) -> Column:
    if vocab_size is None:
        raise ValueError(f"vocab_size should be defined. column_name: {column_name}")

    def to_ids(values: Any) -> Any:
        index = lookup.current("python.ops.lookup_ops.index_table_from_file")
        return index(vocabulary_file, num_oov_buckets, vocab_size, default_value).lookup(_as_text(values))

    config = LookupConfig(vocabulary_file, None, num_oov_buckets, vocab_size, default_value)
    return _sparse_column(column_name, dtype, vocab_size + num_oov_buckets, combiner, to_ids, lookup_config=config)


@member
def weighted_sparse_column(sparse_id_column: Column, weight_column_name: str, dtype: Any = current.float32) -> Column:
    if not (dtype.is_integer or dtype.is_floating):
        raise ValueError(f"dtype is not convertible to float. Given {dtype}")

    def transform(features: Features) -> Any:
        weights = _as_sparse(features[weight_column_name])
        return sparse_id_column.transform(features)[0], weights.with_values(tf.to_float(weights.values))

    config = {**sparse_id_column.config, weight_column_name: tf.VarLenFeature(dtype)}
    return dataclasses.replace(
        sparse_id_column,
        name=f"{sparse_id_column.name}_weighted_by_{weight_column_name}",
        config=config,
        transform=transform,
        arguments={"sparse_id_column": sparse_id_column, "weight_column_name": weight_column_name, "dtype": dtype},
    )


@member
def bucketized_column(source_column: Column, boundaries: Any) -> Column:
    if getattr(source_column, "kind", None) != "real":
        raise TypeError(f"source_column must be an instance of _RealValuedColumn, not {source_column}")
    if not isinstance(boundaries, list) or not boundaries or boundaries != sorted(boundaries):
        raise ValueError(f"boundaries must be a sorted list that is not empty, not {boundaries}")
    boundaries = tuple(dict.fromkeys(boundaries))
    buckets, width = len(boundaries) + 1, source_column.length

    def transform(features: Features) -> Any:
        found = tf.raw_ops.Bucketize(input=source_column.transform(features), boundaries=list(map(float, boundaries)))
        return _as_sparse(tf.to_int64(tf.reshape(found, [-1, width]) + tf.range(width) * buckets)), None

    return Column(
        "buckets",
        f"{source_column.name}_bucketized",
        source_column.config,
        transform,
        buckets * width,
        arguments={"source_column": source_column, "boundaries": boundaries},
    )


@member
def sparse_feature_cross(
    inputs: Any, hashed_output: bool = False, num_buckets: int = 0, name: Any = None, hash_key: Any = None
) -> Any:
    if not hashed_output:
        return tf.sparse.cross(inputs, name)
    return (
        tf.sparse.cross_hashed(inputs, num_buckets, hash_key, name)
        if hash_key
        else contrib_ops.legacy_hashed_cross(inputs, num_buckets)
    )


def _loading(ckpt_to_load_from: Any, tensor_name_in_ckpt: Any) -> dict[str, Any]:
    if (ckpt_to_load_from is None) != (tensor_name_in_ckpt is None):
        raise ValueError("Must specify both `ckpt_to_load_from` and `tensor_name_in_ckpt` or none of them.")
    return {"checkpoint": (ckpt_to_load_from, tensor_name_in_ckpt)} if ckpt_to_load_from else {}


@member
def crossed_column(
    columns: Any,
    hash_bucket_size: int,
    combiner: Any = "sum",
    ckpt_to_load_from: Any = None,
    tensor_name_in_ckpt: Any = None,
    hash_key: Any = None,
) -> Column:
    leaves = [leaf for column in sorted(columns, key=lambda column: column.name) for leaf in column.leaves or [column]]
    if len(columns) < 2 or any(leaf.kind not in ("sparse", "buckets") for leaf in leaves):
        raise ValueError("columns must be at least 2 sparse, crossed or bucketized columns")

    def transform(features: Features) -> Any:
        parts = [
            _as_sparse(features[leaf.name]) if leaf.kind == "sparse" else leaf.transform(features)[0] for leaf in leaves
        ]
        return sparse_feature_cross(parts, True, hash_bucket_size, hash_key=hash_key), None

    config = {name: feature for leaf in leaves for name, feature in leaf.config.items()}
    name, table = (
        "_X_".join(sorted(column.name for column in columns)),
        _loading(ckpt_to_load_from, tensor_name_in_ckpt),
    )
    arguments = {"columns": tuple(columns), "hash_bucket_size": hash_bucket_size, "hash_key": hash_key}
    return Column("sparse", name, config, transform, hash_bucket_size, combiner or "sum", table, leaves, arguments)


@member
def one_hot_column(sparse_id_column: Column) -> Column:
    return dataclasses.replace(
        sparse_id_column,
        kind="one_hot",
        name=f"{sparse_id_column.name}_one_hot",
        arguments={"sparse_id_column": sparse_id_column},
    )


@member
def embedding_column(
    sparse_id_column: Column,
    dimension: int,
    combiner: Any = "mean",
    initializer: Any = None,
    ckpt_to_load_from: Any = None,
    tensor_name_in_ckpt: Any = None,
    max_norm: Any = None,
    trainable: bool = True,
) -> Column:
    initializer = initializer or tf.truncated_normal_initializer(stddev=1 / math.sqrt(sparse_id_column.length))
    table = dict(
        dimension=dimension,
        initializer=initializer,
        max_norm=max_norm,
        trainable=trainable,
        **_loading(ckpt_to_load_from, tensor_name_in_ckpt),
    )
    return dataclasses.replace(
        sparse_id_column,
        kind="embedding",
        name=f"{sparse_id_column.name}_embedding",
        combiner=combiner or "mean",
        table=table,
        arguments={
            "sparse_id_column": sparse_id_column,
            "ckpt_to_load_from": ckpt_to_load_from,
            "tensor_name_in_ckpt": tensor_name_in_ckpt,
            "shared_embedding_name": None,
            **table,
        },
    )


@member
def shared_embedding_columns(
    sparse_id_columns: Any, dimension: int, combiner: Any = "mean", shared_embedding_name: Any = None, **options: Any
) -> tuple[Column, ...]:
    if not isinstance(sparse_id_columns, list | tuple) or not all(isinstance(one, Column) for one in sparse_id_columns):
        raise TypeError(f"sparse_id_columns must be a non-string sequence of columns, not {sparse_id_columns!r}")
    names = sorted(column.name for column in sparse_id_columns)
    shared = (
        shared_embedding_name
        or "_".join(names[:3]) + f"_plus_{len(names) - 3}_others" * (len(names) > 3) + "_shared_embedding"
    )
    columns = tuple(embedding_column(column, dimension, combiner, **options) for column in sparse_id_columns)
    for column, source in zip(columns, sparse_id_columns) if len(columns) > 1 else ():
        column.name, column.table["shared"] = f"{source.name}_shared_embedding", shared
        column.arguments["shared_embedding_name"] = shared
    return columns
