"""Run as old code: `graph_generator.py FIRST COUNT` builds generated graphs, and prints each one's next seed as JSON.

Each graph is a chain of steps on an image batch, with sizes, arities and open dimensions drawn from its number.
"""

import json
import random
import sys
from typing import Any, Dict, List  # noqa: F401

import tensorflow as tf

slim, cells = tf.contrib.slim, tf.contrib.rnn
ON_IMAGES = """
slim.conv2d(x, size(), pick(1, 2, 3), pick(1, 2), normalizer_fn=pick(None, slim.batch_norm))
slim.batch_norm(x, scale=pick(True, False), is_training=training(), updates_collections=pick(None, "update_ops"))
slim.separable_conv2d(x, size(), 3, 1)
slim.conv2d_transpose(x, size(), 2, 2)
slim.max_pool2d(x, 2, pick(1, 2), "SAME")
tf.layers.conv2d(x, size(), pick(1, 3), padding="same", dilation_rate=pick(1, 2), use_bias=pick(True, False))
tf.layers.batch_normalization(x, training=training())
tf.image.resize_images(x, [size(), size()])
tf.map_fn(tf.image.random_flip_left_right, x)
tf.map_fn(tf.image.per_image_standardization, x)
tf.pad(x, [[0, 0], [1, size()], [0, 1], [0, 0]])
tf.nn.batch_normalization(x, *(list(tf.nn.moments(x, [0, 1, 2])) + [None, None, 1e-3]))
""".strip().splitlines()
ON_SEQUENCES = """
tf.nn.dynamic_rnn(cell(), x, lengths(x), dtype=tf.float32)[0]
tf.concat(tf.nn.bidirectional_dynamic_rnn(cell(), cell(), x, tf.fill(tf.shape(x)[:1], 1), dtype=tf.float32)[0], 2)
tf.stack(cells.static_rnn(cell(), tf.unstack(x, axis=1)[:2], dtype=tf.float32)[0], 1)
tf.layers.conv1d(x, size(), 2, padding="same")
tf.matmul(tf.nn.softmax(tf.matmul(x, x, transpose_b=True)), x)
x * tf.expand_dims(tf.sequence_mask(tf.fill(tf.shape(x)[:1], 1), int(x.shape[1]), tf.float32), -1)
x + tf.nn.embedding_lookup(tf.get_variable("table", [5, int(x.shape[2])]), tf.zeros(tf.shape(x)[:2], tf.int32))
""".strip().splitlines()
ON_ANY = """
tf.layers.dense(x, size(), pick(None, tf.nn.relu, tf.tanh))
slim.fully_connected(x, size(), weights_regularizer=pick(None, slim.l2_regularizer(0.1)))
tf.nn.dropout(x, pick(0.5, 1.0, tf.placeholder(tf.float32, [])))
tf.layers.dropout(x, 0.3, training=training())
slim.dropout(x, 0.7, is_training=training())
tf.contrib.layers.layer_norm(x)
tf.identity(x, name="named")
tf.concat([x] * pick(1, 2, 3, 5), x.shape.ndims - 1)
tf.add_n([x] * pick(1, 2, 4))
tf.gather(x, tf.placeholder(tf.int32, pick([None], [2])))
tf.clip_by_value(x, -1, 1) + tf.clip_by_norm(x, 2.0)
tf.clip_by_global_norm([x] * pick(1, 2, 3), 1.0)[0][0]
x + tf.random_normal(tf.shape(x)) * tf.zeros_like(x) * tf.ones_like(x)
x + tf.zeros(pick([1], [], [1] * x.shape.ndims))
x - pick(tf.reduce_mean, tf.reduce_max, tf.reduce_sum)(x)
tf.nn.l2_normalize(x, 1)
tf.where(x > 0, x, 0.2 * x)
tf.boolean_mask(x, tf.placeholder(tf.bool, [None]))
x[pick(0, 1):]
tf.cond(tf.placeholder(tf.bool, []), lambda: x * 2, lambda: x)
""".strip().splitlines()
AT_THE_END = """
tf.losses.mean_squared_error(x, x * 2)
tf.reduce_mean(tf.nn.softmax_cross_entropy_with_logits(labels=x, logits=x))
tf.losses.sparse_softmax_cross_entropy(tf.argmax(x, 1), x)
tf.metrics.accuracy(tf.argmax(x, 1), tf.argmax(x, 1))
pick(tf.train.AdamOptimizer, tf.train.RMSPropOptimizer)(0.1).minimize(tf.reduce_mean(tf.layers.dense(x, 1)))
tf.train.ExponentialMovingAverage(0.9).apply(tf.trainable_variables())
tf.summary.histogram("x", x)
""".strip().splitlines()


def build(number: int) -> Dict[str, Any]:
    draw = random.Random(number)

    def pick(*choices: Any) -> Any:
        return choices[int(draw.random() * len(choices))]

    def cell() -> Any:
        kind = pick(cells.GRUCell, cells.LSTMCell, cells.BasicLSTMCell, cells.BasicRNNCell)
        stack = [cells.DropoutWrapper(kind(3), output_keep_prob=pick(1.0, 0.5)) for _ in range(pick(1, 2, 3))]
        return cells.MultiRNNCell(stack) if len(stack) > 1 else stack[0]

    scope = dict(globals(), pick=pick, cell=cell, size=lambda: pick(1, 2, 3, 6, 40))  # type: Dict[str, Any]
    scope["training"] = lambda: pick(True, False, tf.placeholder(tf.bool, []))
    scope["lengths"] = lambda x: pick(None, tf.placeholder(tf.int32, x.shape[:1]))
    shape, own = pick(([6, 5, 3], ON_IMAGES), ([4, 3], ON_SEQUENCES), ([7], []))
    steps = [pick(*pick(own or ON_ANY, ON_ANY)) for _ in range(pick(1, 2, 3, 5))]
    tf.set_random_seed(1)
    scope["x"] = tf.placeholder(tf.float32, [pick(None, 4)] + shape)
    for index, step in enumerate(steps):
        with tf.variable_scope("step{}".format(index)):
            scope["x"] = eval(step, scope)
    if pick(True, False):
        steps.append(pick(*AT_THE_END))
        scope["x"] = slim.flatten(scope["x"])
        eval(steps[-1], scope)
    doubts = getattr(tf.get_default_graph(), "_tf1compat_unverified", [])
    return {"steps": steps, "seed": tf.get_seed(None)[1], "doubts": doubts[:3]}


if __name__ == "__main__":
    built = []  # type: List[Any]
    for number in range(int(sys.argv[1]), int(sys.argv[1]) + int(sys.argv[2])):
        with tf.Graph().as_default():
            try:
                built.append(build(number))
            except (ValueError, TypeError, LookupError) as error:
                built.append({"error": repr(error)[:200]})
    print(json.dumps(built))
