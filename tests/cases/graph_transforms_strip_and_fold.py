# tensorflow: 1.15
# An export script strips and folds a frozen graph with tensorflow.tools.graph_transforms.
import json
import numpy as np
import tensorflow as tf
from tensorflow.tools.graph_transforms import TransformGraph


def flat(a):
    return [round(float(v), 5) for v in np.ravel(a)]


x = tf.placeholder(tf.float32, [None, 2], name="x")
w = tf.Variable([[1.0], [2.0]])
tf.sigmoid(tf.identity(tf.matmul(x, w * 3)), name="y")
with tf.Session() as sess:
    sess.run(w.initializer)
    frozen = tf.graph_util.convert_variables_to_constants(sess, sess.graph_def, ["y"])
small = TransformGraph(
    frozen, ["x"], ["y"], ["strip_unused_nodes", "remove_nodes(op=Identity)", "fold_constants(ignore_errors=true)"]
)
with tf.Graph().as_default(), tf.Session() as sess:
    tf.import_graph_def(small, name="")
    print(json.dumps({"y": flat(sess.run("y:0", {"x:0": [[0.1, -0.2]]}))}))
