"""tf.contrib.metrics."""

from typing import Any

from tf1compat.api.contrib.framework.library import lend
from tf1compat.api.faithful import tf
from tf1compat.api.registry import provides
from tf1compat.api.runtime import era
from tf1compat.eras import Era

lend("metrics metrics.python.ops.metric_ops", "metrics.metric_ops")
lend("metrics metrics.python.metrics.classification", "metrics.classification")
lend("metrics metrics.python.ops.histogram_ops", "metrics.histogram_ops")
for _name in "difference", "intersection", "size", "union":
    provides(f"contrib.metrics.set_{_name}")(getattr(tf.sets, f"set_{_name}"))

if era() == Era.V0_12:

    @provides("contrib.metrics.streaming_mean_iou")
    def streaming_mean_iou(predictions: Any, labels: Any, num_classes: int, **options: Any) -> Any:
        """Its confusion matrix had a row for each prediction."""
        return tf.metrics.mean_iou(predictions, labels, num_classes, **options)
