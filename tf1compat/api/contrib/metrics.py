"""tf.contrib.metrics."""

from tf1compat.api.contrib.framework.library import lend
from tf1compat.api.faithful import tf
from tf1compat.api.registry import provides

lend("metrics metrics.python.ops.metric_ops", "metrics.metric_ops")
lend("metrics metrics.python.metrics.classification", "metrics.classification")
lend("metrics metrics.python.ops.histogram_ops", "metrics.histogram_ops")
for _name in "difference", "intersection", "size", "union":
    provides(f"contrib.metrics.set_{_name}")(getattr(tf.sets, f"set_{_name}"))
