# tensorflow: 1.12
"""The transforms that fold batch norm into convolutions and shrink the weights."""

import collections
import json

import numpy as np
import tensorflow as tf
from tensorflow.tools.graph_transforms import TransformGraph

random = np.random.RandomState(0)


def values(*shape):
    return tf.constant(random.uniform(0.1, 1, shape) - (len(shape) > 1) * 0.5, tf.float32)


net = tf.nn.conv2d(tf.placeholder(tf.float32, [1, 3, 3, 2], "x"), values(2, 2, 2, 4), [1] * 4, "SAME")
net = tf.nn.fused_batch_norm(net, values(4), values(4), values(4), values(4), is_training=False)[0]
net = tf.nn.conv2d(tf.nn.relu(net), values(3, 3, 4, 2), [1] * 4, "VALID") * (values(2) * 2)
tf.tanh(tf.identity(net), "y")
whole, image, results = tf.get_default_graph().as_graph_def(), random.rand(1, 3, 3, 2), {}
for last in "sort_by_execution_order", "round_weights(num_steps=16)", "quantize_weights(minimum_size=20)":
    steps = ["remove_nodes(op=Identity) fold_constants", "fold_batch_norms", "fold_old_batch_norms", last]
    small = TransformGraph(whole, ["x"], ["y"], steps)
    with tf.Graph().as_default(), tf.Session() as session:
        tf.import_graph_def(small, name="")
        kinds = collections.Counter(node.op for node in small.node)
        results[last] = [sorted(kinds.items()), session.run("y:0", {"x:0": image}).ravel().tolist()]
print(json.dumps(results))
