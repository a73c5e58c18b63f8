"""Prints the seeds within each call, and the one that follows it. The real releases wrote goldens/seeds with it."""

import json

import tensorflow as tf

EXPRESSIONS = """
tf.reshape(x[:1, :1], [])
tf.reduce_sum(x, ())
tf.fill([], 1.0)
tf.map_fn(lambda ends: tf.reduce_sum(x[ends[0] : ends[1]]), bounds, tf.float32)
tf.map_fn(lambda ends: tf.zeros_like(x) + tf.nn.dropout(x, 0.5), bounds, tf.float32)
tf.cond(x[0, 0] > 0, lambda: x[bounds[0, 0] :], lambda: x[: bounds[0, 1]])
tf.scan(tf.add, x)
(lambda image: tf.cond(x[0, 0] > 0, lambda: tf.image.random_flip_left_right(image), lambda: image))(x[..., None])
""".strip().splitlines()


def seed_after(expression):
    with tf.Graph().as_default() as graph:
        tf.set_random_seed(1)
        eval(expression, {"tf": tf, "x": tf.placeholder(tf.float32, [None, 3]), "bounds": tf.constant([[0, 1]])})
        draws = [op.get_attr("seed2") for op in graph.get_operations() if op.type == "RandomUniform"]
        return draws + [tf.get_seed(None)[1]]


print(json.dumps({expression: seed_after(expression) for expression in EXPRESSIONS}))
