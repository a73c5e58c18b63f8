"""The k-means of tf.contrib.factorization, which lives on inside TensorFlow."""

from typing import Any

from tf1compat.backend.contrib_ops_internals import clustering_ops, gen_clustering_ops
from tf1compat.changes.registry import provides

for _module in "contrib.factorization", "contrib.factorization.python.ops.clustering_ops":
    provides(f"{_module}.*")(clustering_ops)
    provides(f"{_module}.*")(gen_clustering_ops)


@provides("contrib.factorization.KMeans", since="1.4", before="1.5")
class KMeans(clustering_ops.KMeans):
    """This one release also returned the variable of the centres."""

    def _create_variables(self, num_clusters: Any) -> Any:
        variables = super()._create_variables(num_clusters)
        self._centres = variables[0]
        return variables

    def training_graph(self) -> tuple[Any, ...]:
        results = super().training_graph()
        return (*results[:4], self._centres, *results[4:])
