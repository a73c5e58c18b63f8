"""Saved graphs, which the real release must be able to load."""

import copy
import functools
import uuid
from typing import Any

import tensorflow.compat.v1 as tf
from google.protobuf import text_format

from tf1compat.backend import graph_downgrades, graph_export, patch
from tf1compat.backend.active import before, release
from tf1compat.backend.internals import builder_impl, convert_to_constants, gen_io_ops, saveable_object_util, saver
from tf1compat.changes.registry import change, provides, replaces
from tf1compat.errors import notice
from tf1compat.names.table import rows_of


@functools.cache
def _known() -> graph_export.Attributes:
    return {kind: frozenset(attributes.split()) for kind, attributes in rows_of("ops.tsv", release())}


def _checked(graph_def: Any) -> Any:
    if parts := graph_export.unknown_parts(graph_def, _known()):
        notice(f"the real TensorFlow {release()} cannot load the exported graph, since it lacks {', '.join(parts)}")
    return graph_def


@change()
def _write_old_attributes() -> None:
    def as_graph_def(stock: Any, graph: Any, *arguments: Any, **keywords: Any) -> Any:
        graph_def, version = stock(graph, *arguments, **keywords)
        if not graph.building_function:
            graph_downgrades.downgrade(graph_def, _known())
            graph_export.drop_later_attributes(graph_def, _known())
        return graph_def, version

    def save(stock: Any, builder: Any, *arguments: Any, **keywords: Any) -> Any:
        for meta_graph in builder._saved_model.meta_graphs:
            _checked(meta_graph.graph_def)
        return stock(builder, *arguments, **keywords)

    patch.wrap(tf.Graph, "_as_graph_def", as_graph_def)
    patch.wrap(builder_impl._SavedModelBuilder, "save", save)


@provides("graph_util.convert_variables_to_constants")
@replaces(convert_to_constants, "convert_variables_to_constants")
def convert_variables_to_constants(
    stock: Any,
    sess: Any,
    input_graph_def: Any,
    output_node_names: Any,
    variable_names_whitelist: Any = None,
    variable_names_blacklist: Any = None,
) -> Any:
    choice = variable_names_whitelist, variable_names_blacklist
    if before("1.0"):
        input_graph_def = copy.deepcopy(input_graph_def)
        for node in input_graph_def.node:
            node.op = "VariableV2" if node.op == "Variable" else node.op  # Today's freezes only these.
    frozen = stock(sess, input_graph_def, output_node_names, *choice)
    graph_export.drop_later_attributes(frozen, _known())
    return _checked(frozen)


@replaces(saver.BaseSaverBuilder, "_AddShardedSaveOpsForV2")
def _save_in_shards(stock: Any, builder: Any, prefix: Any, per_device: Any) -> Any:
    """Today's tells S3 paths from others, with an op that came in 1.12."""
    draft = tf.string_join([prefix, f"_temp_{uuid.uuid4().hex}/part"])
    count, parts, saves = tf.constant(len(per_device), name="num_shards"), [], []
    host = None
    for index, (device, saveables) in enumerate(per_device):
        with tf.device(host := saveable_object_util.set_cpu0(device)):
            parts.append(builder.sharded_filename(draft, index, count))
            saves.append(builder._AddSaveOps(parts[-1], saveables).op)
    with tf.control_dependencies(saves), tf.device(host):
        with tf.control_dependencies([gen_io_ops.merge_v2_checkpoints(parts, prefix, delete_old_dirs=True)]):
            return tf.identity(prefix)


@change()
def _print_graphs_with_protobuf_7() -> None:
    """`write_graph` of TensorFlow 2.20 asks for the default format of floats by a keyword that is gone."""

    def print_message(stock: Any, *arguments: Any, **keywords: Any) -> Any:
        if keywords.get("float_format") == "":
            del keywords["float_format"]
        return stock(*arguments, **keywords)

    patch.wrap(text_format, "MessageToString", print_message)
