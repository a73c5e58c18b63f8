"""The private modules in which parts of contrib live on."""

from tensorflow.python.checkpoint import checkpoint
from tensorflow.python.checkpoint.util import list_objects
from tensorflow.python.eager import backprop, context
from tensorflow.python.framework import op_callbacks
from tensorflow.python.ops import (
    clustering_ops,
    data_flow_ops,
    gen_clustering_ops,
    gen_stateless_random_ops,
    resource_variable_ops,
    summary_ops_v2,
    template,
    variable_scope,
)
from tensorflow.python.trackable import autotrackable, data_structures
from tensorflow.python.trackable.base import Trackable
from tensorflow.python.training.saving import saveable_object_util

contrib_should_record_summaries = summary_ops_v2._legacy_contrib_should_record_summaries

__all__ = [
    "Trackable",
    "autotrackable",
    "backprop",
    "checkpoint",
    "clustering_ops",
    "context",
    "contrib_should_record_summaries",
    "data_flow_ops",
    "data_structures",
    "gen_clustering_ops",
    "gen_stateless_random_ops",
    "list_objects",
    "op_callbacks",
    "resource_variable_ops",
    "saveable_object_util",
    "summary_ops_v2",
    "template",
    "variable_scope",
]
