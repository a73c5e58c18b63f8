"""Prints how far gradients through loops move the next seed. The real releases wrote goldens/seeds with it."""

import json

import tensorflow as tf

cells = tf.contrib.rnn
EXPRESSIONS = """
repeated(lambda i, y: y * w + 2.0)
repeated(lambda i, y: y + tf.reduce_mean(tf.gather(w, [i])))
repeated(lambda i, y: y + tf.gradients(tf.tanh(y * w), y)[0], back_prop=False) + x
tf.map_fn(lambda rows: tf.map_fn(lambda row: row * w, rows), x)
tf.map_fn(lambda row: tf.cond(row[0, 0] > 0, lambda: row * w, lambda: row), x)
tf.scan(lambda total, row: tf.sigmoid(total - row), x)
with_own_gradient(repeated(lambda i, y: y * y))
repeated(lambda i, y: y / tf.reduce_mean(tf.pad(y, [[0, 0], [1, 1], [0, 0]]), 1, True))
tf.nn.dynamic_rnn(cells.GRUCell(5), x, lengths, dtype=tf.float32)[0]
tf.nn.dynamic_rnn(cells.DropoutWrapper(cells.LSTMCell(5), 0.5, 0.5), x, lengths, dtype=tf.float32)[1][1]
""".strip().splitlines()
calls = []


@tf.RegisterGradient("Doubled")
def doubled(op, gradient):
    calls.append(op.name)
    return 2 * gradient


def with_own_gradient(x):
    with tf.get_default_graph().gradient_override_map({"Identity": "Doubled"}):
        return tf.identity(x)


def moved(expression, batch):
    def repeated(step, **options):
        return tf.while_loop(lambda i, _: i < 3, lambda i, y: (i + 1, step(i, y)), [0, x], **options)[1]

    with tf.Graph().as_default():
        tf.set_random_seed(batch and 1)  # So half of the graphs get their seed only after the gradients.
        x, lengths = tf.placeholder(tf.float32, [batch, 4, 3]), tf.placeholder(tf.int32, [batch])
        result = eval(expression, dict(globals(), x=x, lengths=lengths, w=tf.Variable([1.0, 2, 3]), repeated=repeated))
        tf.gradients(result, [x] + tf.trainable_variables())
        tf.gradients(result, x)
        tf.set_random_seed(1)
        return tf.get_seed(None)[1]


seeds = {expression: [moved(expression, batch) for batch in (2, None)] for expression in EXPRESSIONS}
print(json.dumps(dict(seeds, calls=len(calls))))
