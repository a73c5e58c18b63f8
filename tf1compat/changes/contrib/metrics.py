"""tf.contrib.metrics."""

from typing import Any

from tf1compat.backend.active import before
from tf1compat.changes.contrib.framework.library import lend, slim_module
from tf1compat.changes.faithful import tf
from tf1compat.changes.registry import provides

lend("metrics metrics.python.ops.metric_ops", "metrics.metric_ops")
lend("metrics metrics.python.metrics.classification", "metrics.classification")
lend("metrics metrics.python.ops.histogram_ops", "metrics.histogram_ops")
for _name in "difference", "intersection", "size", "union":
    provides(f"contrib.metrics.set_{_name}")(getattr(tf.sets, f"set_{_name}"))

if before("1.0"):

    @provides("contrib.metrics.streaming_mean_iou")
    def streaming_mean_iou(predictions: Any, labels: Any, num_classes: int, **options: Any) -> Any:
        """Its confusion matrix had a row for each prediction."""
        return tf.metrics.mean_iou(predictions, labels, num_classes, **options)


@provides("contrib.metrics.{}", before="1.3")
def streaming_pearson_correlation(
    predictions: Any,
    labels: Any,
    weights: Any = None,
    metrics_collections: Any = None,
    updates_collections: Any = None,
    name: Any = None,
) -> Any:
    """Without any spread it was 0, not NaN."""
    later = slim_module("metrics.metric_ops").streaming_pearson_correlation
    results = [
        tf.where(tf.is_nan(one), tf.zeros_like(one), one) for one in later(predictions, labels, weights, name=name)
    ]
    for collections, result in zip((metrics_collections, updates_collections), results):
        tf.add_to_collections(collections or (), result)
    return tuple(results)
