"""One of contrib's feature columns, and the dense tensor that it stands for."""

import dataclasses
from collections.abc import Callable, Mapping
from typing import Any

from tf1compat.backend import lookup
from tf1compat.changes.contrib.framework.variables import model_variable
from tf1compat.changes.contrib.layers.embeddings import safe_embedding_lookup_sparse
from tf1compat.changes.faithful import tf
from tf1compat.seeds.counter import doubt

Features = Mapping[Any, Any]
_CoreDense, _CoreCategorical = (
    lookup.current(f"python.feature_column.feature_column.{name}") for name in ("_DenseColumn", "_CategoricalColumn")
)


@dataclasses.dataclass(unsafe_hash=True)
class Column:
    """`transform` gives a dense tensor for the kind `real`, and else sparse ids with their weights or None."""

    kind: str
    name: str
    config: dict[str, Any] = dataclasses.field(compare=False)
    transform: Callable[[Features], Any] = dataclasses.field(compare=False, repr=False)
    length: int
    combiner: Any = "sum"
    table: dict[str, Any] = dataclasses.field(default_factory=dict, hash=False)  # How an embedding's variable is made.
    leaves: Any = dataclasses.field(default=None, compare=False)  # Of a cross.
    arguments: dict[str, Any] = dataclasses.field(default_factory=dict, compare=False)  # They were its attributes.

    key = column_name = _var_scope_name = property(lambda self: self.name)
    dimension = property(lambda self: self.table.get("dimension", self.length))

    def __post_init__(self) -> None:
        # tf.feature_column and the canned estimators take these columns too, and tell their kinds by class.
        self.__class__ = {"sparse": _Categorical, "buckets": _Buckets}.get(self.kind, _Dense)

    def __getattr__(self, name: str) -> Any:
        try:
            return vars(self)["arguments"][name]
        except KeyError:
            raise AttributeError(f"this feature column has no attribute {name!r}") from None

    def make_weights(self, width: int, collections: Any, trainable: bool) -> Any:
        shared = f"SHARED_EMBEDDING_COLLECTION_{self.table.get('shared', '').upper()}"
        if "shared" in self.table and tf.get_collection(shared):
            return tf.get_collection(shared)[0]
        weights = model_variable(
            self.table.get("shared", "weights"),
            shape=[self.length, width],
            initializer=self.table.get("initializer", tf.constant_initializer(0.0)),
            trainable=trainable and self.table.get("trainable", True),
            collections=collections,
        )
        if "shared" in self.table:
            tf.add_to_collection(shared, weights)
        if "checkpoint" in self.table:
            path, name = self.table["checkpoint"]
            tf.train.init_from_checkpoint(path, {name: weights})
        return weights

    def dense(self, value: Any, collections: Any, trainable: bool, rank: int) -> Any:
        """`value` is what `transform` gave."""
        if self.kind == "real":
            if rank == 3 and value.shape.ndims == 3:
                return value  # A sequence keeps its own width, whatever the column's.
            has_inner_axes = rank == 3 and (value.shape.ndims or 0) > 3
            width = value.shape[2:].num_elements() if has_inner_axes else self.length
            return tf.reshape(value, tf.concat([tf.shape(value)[: rank - 1], [width]], 0))
        if self.kind == "embedding":
            table = self.make_weights(self.dimension, collections, trainable)
            return safe_embedding_lookup_sparse(table, *value, self.combiner, max_norm=self.table["max_norm"])  # type: ignore[call-arg]
        if self.kind == "sparse":
            raise ValueError(
                f"Error creating input layer for column: {self.name}. "
                "SparseColumn is not supported in DNN. Please use embedding_column or one_hot_column."
            )
        ids, weights = value
        marks = tf.one_hot(tf.sparse_tensor_to_dense(ids, -1), self.length)
        weighted = marks if weights is None else marks * tf.sparse_tensor_to_dense(weights)[..., None]
        return tf.reduce_sum(weighted, rank - 1)

    _parse_example_spec = property(lambda self: self.config)

    def _transform_feature(self, inputs: Any) -> Any:
        doubt("contrib's feature columns")
        return self.transform({name: inputs.get(name) for name in self.config})

    def _reset_config(self) -> None:
        """It keeps nothing from one graph to the next."""


@_CoreDense.register
class _Dense(Column):
    _variable_shape = property(lambda self: tf.TensorShape([self.dimension]))

    def _get_dense_tensor(self, inputs: Any, weight_collections: Any = None, trainable: Any = None) -> Any:
        return self.dense(inputs.get(self), weight_collections, trainable is not False, 2)


@_CoreCategorical.register
class _Categorical(Column):
    _num_buckets = property(lambda self: self.length)

    def _get_sparse_tensors(self, inputs: Any, weight_collections: Any = None, trainable: Any = None) -> Any:
        return _CoreCategorical.IdWeightPair(*inputs.get(self))


class _Buckets(_Dense, _Categorical):
    pass
