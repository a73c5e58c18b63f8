"""The k-means of tf.contrib.factorization, which lives on inside TensorFlow."""

from tf1compat.api.registry import borrow
from tf1compat.backend.contrib_ops_internals import clustering_ops, gen_clustering_ops

for _module in "contrib.factorization", "contrib.factorization.python.ops.clustering_ops":
    borrow(_module, clustering_ops, gen_clustering_ops)
