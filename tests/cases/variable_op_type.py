# tensorflow: 0.12
"""A device function that picks out variables by their op type."""

import json

import tensorflow as tf

with tf.device(lambda op: "/job:ps" if op.type == "Variable" else "/job:worker"):
    weight = tf.get_variable("weight", [2])
print(json.dumps([weight.device, [n.name for n in tf.get_default_graph().as_graph_def().node if n.op == "Variable"]]))
