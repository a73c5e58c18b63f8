"""The shapes of work that old repositories really do, at small sizes: `models.py [NAME ...]`, on 1.15.

Prints one JSON object, the median milliseconds per step of each workload.
"""

import json
import sys
import time
from typing import Any

import numpy as np
import tensorflow as tf

slim = tf.contrib.slim
RANDOM = np.random.RandomState(0)


def fed(*shape: Any) -> Any:
    x = tf.placeholder(tf.float32, shape)
    return x, {x: RANDOM.rand(*shape).astype(np.float32)}


def ids(count: Any, *shape: Any) -> Any:
    x = tf.placeholder(tf.int32, shape)
    return x, {x: RANDOM.randint(count, size=shape)}


def train(output: Any, optimizer: Any = tf.train.AdamOptimizer) -> Any:
    with tf.control_dependencies(tf.get_collection(tf.GraphKeys.UPDATE_OPS)):
        return optimizer(1e-4).minimize(tf.reduce_mean(tf.square(output - 1)))


def resnet(x: Any, training: Any) -> Any:
    with slim.arg_scope([slim.conv2d], normalizer_fn=slim.batch_norm, normalizer_params={"is_training": training}):
        net = slim.conv2d(x, 16, 3)
        for width in 16, 32, 64:
            net = slim.conv2d(net, width, 3, stride=2)
            net += slim.conv2d(slim.conv2d(net, width, 3), width, 3, activation_fn=None)
    return slim.fully_connected(tf.reduce_mean(net, [1, 2]), 10, activation_fn=None)


def classify_one_image() -> Any:
    x, feed = fed(1, 96, 96, 3)
    return resnet(x, False), feed


def resnet_training() -> Any:
    x, feed = fed(32, 32, 32, 3)
    return train(resnet(x, True), lambda rate: tf.train.MomentumOptimizer(rate, 0.9)), feed


def depthwise_inference() -> Any:
    net, feed = fed(4, 64, 64, 3)
    net = slim.conv2d(net, 16, 3, stride=2, activation_fn=tf.nn.relu6)
    for width in 32, 64, 128:
        net = slim.separable_conv2d(net, width, 3, 1, stride=2, activation_fn=tf.nn.relu6)
    return net, feed


def translate_one_image() -> Any:
    x, feed = fed(1, 48, 48, 3)
    net = tf.contrib.layers.instance_norm(tf.layers.conv2d(x, 16, 4, 2, "same", activation=tf.nn.leaky_relu))
    net = tf.layers.conv2d(net, 32, 4, 2, "same", activation=tf.nn.leaky_relu)
    net = tf.layers.conv2d_transpose(net, 16, 4, 2, "same", activation=tf.nn.relu)
    return train(tf.layers.conv2d_transpose(net, 3, 4, 2, "same", activation=tf.tanh)), feed


def small_convolutions() -> Any:
    net, feed = fed(8, 14, 14, 1)
    for _ in range(6):
        net = tf.layers.conv2d(net, 4, 3, padding="same", activation=tf.nn.relu)
    return train(net), feed


def transformer_block() -> Any:
    tokens, feed = ids(2000, 8, 32)
    net = tf.nn.embedding_lookup(tf.get_variable("table", [2000, 128]), tokens)
    for _ in range(2):
        q, k, v = (tf.transpose(tf.reshape(tf.layers.dense(net, 128), [8, 32, 4, 32]), [0, 2, 1, 3]) for _ in range(3))
        mixed = tf.matmul(tf.nn.softmax(tf.matmul(q, k, transpose_b=True) / 32**0.5), v)
        net = tf.contrib.layers.layer_norm(
            net + tf.reshape(tf.transpose(mixed, [0, 2, 1, 3]), [8, 32, 128]), begin_norm_axis=-1
        )
        net += tf.layers.dense(tf.layers.dense(net, 512, tf.nn.relu), 128)
    return train(net), feed


def word_embeddings() -> Any:
    words, feed = ids(20000, 128)
    vectors = tf.nn.embedding_lookup(tf.get_variable("table", [20000, 128]), words)
    loss = tf.nn.nce_loss(
        tf.get_variable("w", [20000, 128]),
        tf.get_variable("b", [20000]),
        tf.cast(words[:, None], tf.int64),
        vectors,
        64,
        20000,
    )
    return tf.train.GradientDescentOptimizer(0.1).minimize(tf.reduce_mean(loss)), feed


def sample_one_character() -> Any:
    character, feed = ids(65, 1)
    cell = tf.nn.rnn_cell.MultiRNNCell([tf.nn.rnn_cell.LSTMCell(128) for _ in range(2)])
    state = cell.zero_state(1, tf.float32)
    output, after = cell(tf.nn.embedding_lookup(tf.get_variable("table", [65, 128]), character), state)
    feed[state] = tuple(tf.nn.rnn_cell.LSTMStateTuple(*np.ones([2, 1, 128], np.float32)) for _ in range(2))
    return [tf.nn.softmax(tf.layers.dense(output, 65)), after], feed


def keras_fit() -> Any:
    model = tf.keras.Sequential([tf.keras.layers.Dense(64, "relu", input_shape=[20]), tf.keras.layers.Dense(1)])
    model.compile("adam", "mse")
    x = RANDOM.rand(640, 20).astype(np.float32)
    return lambda: model.fit(x, x[:, :1], batch_size=32, verbose=0), None


def dataset_pipeline() -> Any:
    data = tf.data.Dataset.from_tensor_slices(RANDOM.rand(2000, 16).astype(np.float32))
    return data.shuffle(500, seed=1).repeat().map(lambda row: row * 2 - 1).batch(
        64
    ).make_one_shot_iterator().get_next(), None


def median_step(build: Any, seconds: Any = 1.5) -> Any:
    fetch, feed = build()
    with tf.Session() as sess:
        if not sess.graph.finalized:
            sess.run(tf.global_variables_initializer())
        step = fetch if callable(fetch) else lambda: sess.run(fetch, feed)
        for _ in range(3):
            step()
        times, end = [], time.time() + seconds
        while time.time() < end:
            start = time.time()
            step()
            times.append(time.time() - start)
    return 1000 * float(np.median(times))


def main(workloads: Any) -> None:
    results = {}
    for workload in workloads:
        if workload.__name__ in sys.argv or len(sys.argv) == 1:
            with tf.Graph().as_default():
                results[workload.__name__] = round(median_step(workload), 4)
    print(json.dumps(results))


if __name__ == "__main__":
    main(
        [
            classify_one_image,
            resnet_training,
            depthwise_inference,
            translate_one_image,
            small_convolutions,
            transformer_block,
            word_embeddings,
            sample_one_character,
            keras_fit,
            dataset_pipeline,
        ]
    )
