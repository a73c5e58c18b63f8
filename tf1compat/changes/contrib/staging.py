"""tf.contrib.staging."""

from tf1compat.backend.contrib_ops_internals import data_flow_ops
from tf1compat.changes.registry import provides

provides("contrib.staging.StagingArea")(data_flow_ops.StagingArea)
