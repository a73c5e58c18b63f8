"""The k-means of tf.contrib.factorization, which lives on inside TensorFlow."""

from tf1compat.backend.contrib_ops_internals import clustering_ops, gen_clustering_ops
from tf1compat.changes.registry import provides

for _module in "contrib.factorization", "contrib.factorization.python.ops.clustering_ops":
    provides(f"{_module}.*")(clustering_ops)
    provides(f"{_module}.*")(gen_clustering_ops)
