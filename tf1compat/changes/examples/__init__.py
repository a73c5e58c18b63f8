"""tensorflow.examples.tutorials.mnist.mnist, the tutorial's network. Its loader is contrib.learn's."""

from typing import Any

from tf1compat.backend.active import since
from tf1compat.changes.faithful import tf
from tf1compat.changes.registry import provides

_MODULE = "examples.tutorials.mnist.mnist"
NUM_CLASSES = provides(f"{_MODULE}.NUM_CLASSES")(10)
IMAGE_SIZE = provides(f"{_MODULE}.IMAGE_SIZE")(28)
IMAGE_PIXELS = provides(f"{_MODULE}.IMAGE_PIXELS")(IMAGE_SIZE**2)


@provides(f"{_MODULE}.inference")
def inference(images: Any, hidden1_units: int, hidden2_units: int) -> Any:
    widths = [IMAGE_PIXELS, hidden1_units, hidden2_units, NUM_CLASSES]
    signal = images
    for scope, fan_in, fan_out in zip(("hidden1", "hidden2", "softmax_linear"), widths, widths[1:]):
        with tf.name_scope(scope):
            weights = tf.Variable(tf.truncated_normal([fan_in, fan_out], stddev=fan_in**-0.5), name="weights")
            biases = tf.Variable(tf.zeros([fan_out]), name="biases")
            signal = tf.matmul(signal, weights) + biases
            if scope != "softmax_linear":
                signal = tf.nn.relu(signal)
    return signal


@provides(f"{_MODULE}.loss")
def loss(logits: Any, labels: Any) -> Any:
    labels = tf.to_int64(labels)
    if since("1.5"):
        return tf.losses.sparse_softmax_cross_entropy(labels, logits)
    each = tf.nn.sparse_softmax_cross_entropy_with_logits(labels=labels, logits=logits, name="xentropy")
    return tf.reduce_mean(each, name="xentropy_mean")


@provides(f"{_MODULE}.training")
def training(loss: Any, learning_rate: Any) -> Any:
    tf.summary.scalar("loss", loss)
    step = tf.Variable(0, name="global_step", trainable=False)
    return tf.train.GradientDescentOptimizer(learning_rate).minimize(loss, global_step=step)


@provides(f"{_MODULE}.evaluation")
def evaluation(logits: Any, labels: Any) -> Any:
    """Counts the right answers."""
    return tf.reduce_sum(tf.cast(tf.nn.in_top_k(logits, labels, 1), tf.int32))
