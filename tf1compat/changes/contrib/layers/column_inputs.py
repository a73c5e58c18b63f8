"""Turns feature columns into the input of a network, or into a linear model."""

from collections.abc import Iterable, Mapping
from typing import Any

import tensorflow.compat.v1 as current

from tf1compat.changes.contrib.framework.variables import model_variable
from tf1compat.changes.contrib.layers.column import Column, Features
from tf1compat.changes.contrib.layers.columns import real_valued_column
from tf1compat.changes.contrib.layers.embeddings import member, safe_embedding_lookup_sparse
from tf1compat.changes.faithful import tf
from tf1compat.seeds.counter import doubt


@member
def check_feature_columns(feature_columns: Iterable[Column]) -> None:
    if isinstance(feature_columns, dict):
        raise ValueError("Expected feature_columns to be iterable, found dict.")
    names = [column.name for column in feature_columns]
    for name in {name for name in names if names.count(name) > 1}:
        raise ValueError(f"Duplicate feature column key found for column: {name}.")


def _in_order(feature_columns: Iterable[Column]) -> list[Column]:
    doubt("contrib's feature columns")
    columns = list(dict.fromkeys(feature_columns))
    check_feature_columns(columns)
    return sorted(columns, key=lambda column: column.name)


def _input(
    features: Features, columns: Any, collections: Any, trainable: bool, scope: Any, name: str, rank: int
) -> dict[Column, Any]:
    outputs = {}
    with tf.variable_scope(scope, name):
        for column in _in_order(columns):
            with tf.variable_scope(None, column.name):
                outputs[column] = column.dense(column.transform(features), collections, trainable, rank)
                if column.kind != "real" or rank == 2:
                    outputs[column].set_shape([None] * (rank - 1) + [column.dimension])
    return outputs


@member
def input_from_feature_columns(
    columns_to_tensors: Features,
    feature_columns: Any,
    weight_collections: Any = None,
    trainable: bool = True,
    scope: Any = None,
    cols_to_outs: Any = None,
) -> Any:
    outputs = _input(
        columns_to_tensors, feature_columns, weight_collections, trainable, scope, "input_from_feature_columns", 2
    )
    if cols_to_outs is not None:
        cols_to_outs.update(outputs)
    return tf.concat(list(outputs.values()), 1)


@member
def sequence_input_from_feature_columns(
    columns_to_tensors: Features,
    feature_columns: Any,
    weight_collections: Any = None,
    trainable: bool = True,
    scope: Any = None,
) -> Any:
    name = "sequence_input_from_feature_columns"
    return tf.concat(
        list(_input(columns_to_tensors, feature_columns, weight_collections, trainable, scope, name, 3).values()), 2
    )


@member
def weighted_sum_from_feature_columns(
    columns_to_tensors: Features,
    feature_columns: Any,
    num_outputs: int,
    weight_collections: Any = None,
    trainable: bool = True,
    scope: Any = None,
) -> Any:
    terms, variables, zeros = [], {}, tf.constant_initializer(0.0)
    with tf.variable_scope(scope, "weighted_sum_from_feature_columns"):
        for column in _in_order(feature_columns):
            with tf.variable_scope(None, column.name):
                if column.kind == "real":
                    shape = [column.length, num_outputs]
                    weights = model_variable(
                        "weight", shape, initializer=zeros, trainable=trainable, collections=weight_collections
                    )
                    terms.append(tf.matmul(column.dense(column.transform(columns_to_tensors), None, False, 2), weights))
                elif column.kind in ("sparse", "buckets"):
                    weights = column.make_weights(num_outputs, weight_collections, trainable)
                    terms.append(
                        safe_embedding_lookup_sparse(weights, *column.transform(columns_to_tensors), column.combiner)  # type: ignore[call-arg]
                    )
                else:
                    raise ValueError(
                        f"Column {column.name} is not supported in linear models. Please use its sparse column."
                    )
            variables[column] = [weights]
        bias = model_variable(
            "bias_weight", [num_outputs], initializer=zeros, trainable=trainable, collections=weight_collections
        )
        return tf.nn.bias_add(tf.add_n(terms), bias), variables, bias


@member
def transform_features(features: Features, feature_columns: Any) -> dict[Column, Any]:
    values = {column: column.transform(features) for column in _in_order(feature_columns)}
    return {
        column: value[0] if isinstance(value, tuple) and value[1] is None else value for column, value in values.items()
    }


@member
def create_feature_spec_for_parsing(feature_columns: Any) -> dict[str, Any]:
    columns = feature_columns.values() if isinstance(feature_columns, Mapping) else feature_columns
    return {name: feature for column in columns for name, feature in column.config.items()}


@member
def make_place_holder_tensors_for_base_features(feature_columns: Any) -> dict[str, Any]:
    return {
        name: tf.sparse_placeholder(feature.dtype, name=f"Placeholder_{name}")
        if isinstance(feature, current.VarLenFeature)
        else tf.placeholder(feature.dtype, (None, *feature.shape), f"Placeholder_{name}")
        for name, feature in create_feature_spec_for_parsing(feature_columns).items()
    }


@member
def parse_feature_columns_from_examples(
    serialized: Any, feature_columns: Any, name: Any = None, example_names: Any = None
) -> Any:
    features = tf.parse_example(serialized, create_feature_spec_for_parsing(feature_columns), name, example_names)
    return {**features, **transform_features(features, feature_columns)}


@member
def parse_feature_columns_from_sequence_examples(
    serialized: Any,
    context_feature_columns: Any,
    sequence_feature_columns: Any,
    name: Any = None,
    example_name: Any = None,
) -> Any:
    context, steps = (
        create_feature_spec_for_parsing(columns or ())
        for columns in (context_feature_columns, sequence_feature_columns)
    )
    for key, feature in steps.items():
        if isinstance(feature, current.FixedLenFeature):
            steps[key] = tf.FixedLenSequenceFeature(feature.shape, feature.dtype, feature.default_value is not None)
    return tf.parse_single_sequence_example(tf.reshape(serialized, []), context, steps, example_name, name)


@member
def infer_real_valued_columns(features: Any) -> list[Column]:
    named = features if isinstance(features, dict) else {"": features}
    if any(isinstance(tensor, current.SparseTensor) for tensor in named.values()):
        raise ValueError(
            "SparseTensor is not supported for auto detection. Please define corresponding FeatureColumn for it."
        )
    return [
        real_valued_column(name, tensor.shape[1:].num_elements(), dtype=tensor.dtype) for name, tensor in named.items()
    ]
