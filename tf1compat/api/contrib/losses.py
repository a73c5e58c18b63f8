"""tf.contrib.losses."""

from tf1compat.api.contrib.framework.library import lend

lend("losses losses.python.losses losses.python.losses.loss_ops", "losses.loss_ops")
lend("losses.metric_learning losses.python.metric_learning.metric_loss_ops", "losses.metric_learning")
