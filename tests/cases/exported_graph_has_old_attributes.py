# tensorflow: 1.15
"""A graph written for serving has only attributes that the old release knows, so an old server can load it."""

import json
import os
import tempfile

import tensorflow as tf
from tensorflow.core.protobuf import saved_model_pb2

x = tf.placeholder(tf.float32, [None, 2])
y = tf.matmul(x, tf.Variable([[1.0], [2.0]]), name="y")
folder = os.path.join(tempfile.mkdtemp(), "export")
with tf.Session() as session:
    session.run(tf.global_variables_initializer())
    tf.saved_model.simple_save(session, folder, {"x": x}, {"y": y})
    frozen = tf.graph_util.convert_variables_to_constants(session, session.graph_def, ["y"])
saved = saved_model_pb2.SavedModel()
with open(os.path.join(folder, "saved_model.pb"), "rb") as stream:
    saved.ParseFromString(stream.read())


def attributes(graph):
    return [sorted(key for key in node.attr if not key.startswith("_")) for node in graph.node if node.op == "MatMul"]


print(
    json.dumps(
        {"saved_model": attributes(saved.meta_graphs[0].graph_def), "frozen": attributes(frozen)}, sort_keys=True
    )
)
