"""tf.contrib.layers."""

from tf1compat.changes.contrib.layers import column_inputs, columns, embeddings, layers

__all__ = ["column_inputs", "columns", "embeddings", "layers"]
