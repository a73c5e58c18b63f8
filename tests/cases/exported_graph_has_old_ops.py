# tensorflow: 1.4
"""A saved graph has only op types that the old release knows, and gives the same values when it is loaded."""

import json

import tensorflow as tf
from tensorflow.python.framework import op_def_registry

records, x = tf.placeholder(tf.string, [None], "records"), tf.placeholder(tf.float32, [2, 2], "x")
spec = {"n": tf.FixedLenFeature([2], tf.float32), "ids": tf.VarLenFeature(tf.int64)}
batch, single = tf.parse_example(records, spec), tf.parse_single_example(records[0], spec)
outputs = [
    batch["n"],
    batch["ids"].indices,
    single["n"],
    tf.sparse_tensor_to_dense(single["ids"]),
    tf.losses.mean_squared_error(x, x * 2),
    tf.losses.mean_squared_error(x, x * 2, weights=0.0),
    tf.saturate_cast(x * 100, tf.uint8),
    tf.matrix_set_diag(x, tf.matrix_diag_part(tf.eye(2) * 3)),
    tf.trace(x),
    tf.nn.in_top_k(x, [0, 1], 1),
    tf.image.non_max_suppression(tf.concat([x, x + 9], 1), x[0], 2, 0.3),
    tf.gradients(tf.reduce_max(tf.maximum(x, 2.0) * tf.reduce_sum(x, 0)), x)[0],
]
saved, example = tf.get_default_graph().as_graph_def(), tf.train.Example()
example.features.feature["n"].float_list.value.extend([0.5, 1.5])
example.features.feature["ids"].int64_list.value.extend([4, 7])
with tf.Session(graph=tf.Graph()) as session:
    tf.import_graph_def(saved, name="")
    feeds = {"records:0": [example.SerializeToString()] * 2, "x:0": [[1, -2], [3, 4]]}
    values = [value.tolist() for value in session.run([output.name for output in outputs], feeds)]
print(json.dumps([sorted({node.op for node in saved.node} - set(op_def_registry.get_registered_ops())), values]))
