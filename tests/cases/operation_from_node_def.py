# tensorflow: 1.8
"""An op is copied with the constructor of tf.Operation, as graph editors did."""

import json

import tensorflow as tf
from tensorflow.python.framework import ops

total = tf.add(1.0, 2.0, name="total")
node = tf.NodeDef()
node.CopyFrom(total.op.node_def)
node.name = "copy"
del node.input[:]
with tf.name_scope("ignored"):
    copy = tf.Operation(node, tf.get_default_graph(), [total, total], [tf.float32])
likes = [isinstance(total, ops._TensorLike), ops.is_dense_tensor_like(total), ops.is_dense_tensor_like(1.0)]
print(json.dumps([copy.name, copy.type, float(tf.Session().run(copy.outputs[0])), likes]))
