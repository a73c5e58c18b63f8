"""tf.contrib.metrics."""

from tf1compat.api.contrib.framework.library import lend

lend("metrics metrics.python.ops.metric_ops", "metrics.metric_ops")
lend("metrics metrics.python.metrics.classification", "metrics.classification")
lend("metrics metrics.python.ops.histogram_ops", "metrics.histogram_ops")
