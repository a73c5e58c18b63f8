"""tf.contrib.staging."""

from tf1compat.api.registry import provides
from tf1compat.backend.contrib_ops_internals import data_flow_ops

provides("contrib.staging.StagingArea")(data_flow_ops.StagingArea)
