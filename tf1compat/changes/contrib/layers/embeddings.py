"""Embeddings of sequences and of bags of ids."""

from typing import Any

import tensorflow.compat.v1 as current

from tf1compat.changes.contrib.framework.variables import model_variable
from tf1compat.changes.faithful import tf
from tf1compat.changes.registry import provides

member = provides("contrib.layers.{}", "contrib.slim.{}")


@member
def embedding_lookup_unique(params: Any, ids: Any, partition_strategy: str = "mod", name: Any = None) -> Any:
    with tf.name_scope(name, "EmbeddingLookupUnique", [params, ids]):
        ids = tf.convert_to_tensor(ids)
        distinct, places = tf.unique(tf.reshape(ids, [-1]))
        rows = tf.nn.embedding_lookup(params, distinct, partition_strategy)
        embedded = tf.reshape(tf.gather(rows, places), tf.concat([tf.shape(ids), tf.shape(rows)[1:]], 0))
        embedded.set_shape(ids.shape.concatenate(rows.shape[1:]))
        return embedded


@member
def safe_embedding_lookup_sparse(
    embedding_weights: Any, sparse_ids: Any, sparse_weights: Any = None, combiner: Any = None, **options: Any
) -> Any:
    return tf.nn.safe_embedding_lookup_sparse(
        embedding_weights, sparse_ids, sparse_weights, combiner or "mean", **options
    )


@member
def embed_sequence(
    ids: Any,
    vocab_size: Any = None,
    embed_dim: Any = None,
    unique: bool = False,
    scope: Any = None,
    reuse: Any = None,
    **variable: Any,
) -> Any:
    if not (reuse or (vocab_size and embed_dim)):
        raise ValueError(
            "Must specify vocab size and embedding dimension when not reusing. "
            f"Got vocab_size={vocab_size} and embed_dim={embed_dim}"
        )
    with tf.variable_scope(scope, "EmbedSequence", [ids], reuse=reuse):
        table = model_variable(
            "embeddings", shape=[vocab_size, embed_dim] if vocab_size and embed_dim else None, **variable
        )
        return (embedding_lookup_unique if unique else tf.nn.embedding_lookup)(table, ids)


@member
def bow_encoder(
    ids: Any,
    vocab_size: int,
    embed_dim: int,
    sparse_lookup: bool = True,
    scope: Any = None,
    reuse: Any = None,
    **variable: Any,
) -> Any:
    """The mean embedding of each row. A sparse lookup leaves out the id 0."""
    if not vocab_size or not embed_dim:
        raise ValueError("Must specify vocab size and embedding dimension")
    with tf.variable_scope(scope, "bow_encoder", [ids], reuse=reuse):
        table = model_variable("embeddings", shape=[vocab_size, embed_dim], **variable)
        if not sparse_lookup:
            if isinstance(ids, current.SparseTensor):
                raise TypeError(f"ids are expected to be dense Tensor, got: {ids}")
            return tf.reduce_mean(tf.nn.embedding_lookup(table, ids), 1)
        ids = ids if isinstance(ids, current.SparseTensor) else tf.sparse.from_dense(ids)
        return safe_embedding_lookup_sparse([table], ids, default_id=0)
