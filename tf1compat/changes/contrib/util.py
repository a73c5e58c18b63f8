"""tf.contrib.util."""

from typing import Any

from tf1compat.backend.internals import meta_graph
from tf1compat.changes.faithful import tf
from tf1compat.changes.registry import provides

provides("contrib.util.constant_value")(tf.get_static_value)
provides("contrib.util.make_ndarray")(tf.make_ndarray)
provides("contrib.util.make_tensor_proto")(tf.make_tensor_proto)
provides("contrib.util.ops_used_by_graph_def")(meta_graph.ops_used_by_graph_def)
provides("contrib.util.stripped_op_list_for_graph")(meta_graph.stripped_op_list_for_graph)


@provides("contrib.util.loader.load_op_library")
def load_op_library(path: str) -> Any:
    return tf.load_op_library(tf.resource_loader.get_path_to_datafile(path))
