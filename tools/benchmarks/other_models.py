"""Twelve more shapes of work from old repositories, on 1.15: `other_models.py [NAME ...]`."""

import tempfile
from typing import Any

import numpy as np
import tensorflow as tf
from models import RANDOM, fed, ids, main, train

slim = tf.contrib.slim
FOLDER = tempfile.TemporaryDirectory()


def text_cnn() -> Any:
    tokens, feed = ids(5000, 32, 40)
    words = tf.nn.embedding_lookup(tf.get_variable("table", [5000, 64]), tokens)[..., None]
    pooled = [
        tf.nn.max_pool(
            tf.layers.conv2d(words, 32, (size, 64), activation=tf.nn.relu), [1, 41 - size, 1, 1], [1] * 4, "VALID"
        )
        for size in (3, 4, 5)
    ]
    return train(tf.layers.dense(tf.nn.dropout(tf.layers.flatten(tf.concat(pooled, 3)), 0.5), 2)), feed


def unrolled_gru() -> Any:
    x, feed = fed(16, 20, 32)
    outputs, _ = tf.nn.static_rnn(tf.nn.rnn_cell.GRUCell(64), tf.unstack(x, axis=1), dtype=tf.float32)
    return train(tf.layers.dense(outputs[-1], 10)), feed


def attention_decoder() -> Any:
    x, feed = fed(8, 12, 32)
    cells = [tf.nn.rnn_cell.LSTMCell(48) for _ in range(3)]
    memory = tf.concat(tf.nn.bidirectional_dynamic_rnn(cells[0], cells[1], x, dtype=tf.float32)[0], 2)
    cell = tf.contrib.seq2seq.AttentionWrapper(cells[2], tf.contrib.seq2seq.BahdanauAttention(48, memory))
    return train(tf.nn.dynamic_rnn(cell, x, dtype=tf.float32)[0]), feed


def variational_autoencoder() -> Any:
    x = tf.placeholder(tf.float32, [None, 784])
    mean, spread = tf.split(tf.layers.dense(tf.layers.dense(x, 256, tf.nn.softplus), 40), 2, 1)
    code = mean + tf.exp(spread / 2) * tf.random_normal(tf.shape(mean))
    logits = tf.layers.dense(tf.layers.dense(code, 256, tf.nn.softplus), 784)
    loss = tf.reduce_sum(tf.nn.sigmoid_cross_entropy_with_logits(labels=x, logits=logits), 1)
    loss += tf.reduce_sum(tf.square(mean) + tf.exp(spread) - spread, 1) / 2
    return tf.train.AdamOptimizer(1e-4).minimize(tf.reduce_mean(loss)), {x: RANDOM.rand(64, 784)}


def image_generator() -> Any:
    net, feed = fed(16, 32)
    net = tf.reshape(tf.layers.dense(net, 4 * 4 * 64), [-1, 4, 4, 64])
    for width in 32, 16:
        net = tf.layers.conv2d_transpose(net, width, 5, 2, "same")
        net = tf.nn.relu(tf.layers.batch_normalization(net, training=True))
    return train(tf.tanh(tf.layers.conv2d_transpose(net, 3, 5, 2, "same"))), feed


def choose_one_action() -> Any:
    x = tf.placeholder(tf.uint8, [None, 84, 84, 4])
    net = slim.conv2d(slim.conv2d(tf.to_float(x) / 255, 16, 8, 4, "VALID"), 32, 4, 2, "VALID")
    values = slim.fully_connected(slim.fully_connected(slim.flatten(net), 256), 6, None)
    return tf.argmax(values, 1), {x: RANDOM.randint(256, size=(1, 84, 84, 4)).astype(np.uint8)}


def graph_convolution() -> Any:
    net, feed = fed(1000, 200)
    edges = tf.sparse_placeholder(tf.float32)
    feed[edges] = (np.sort(RANDOM.randint(1000, size=(5000, 2)), 0), np.full(5000, 0.2), (1000, 1000))
    for width in 16, 7:
        net = tf.nn.relu(tf.sparse_tensor_dense_matmul(edges, tf.layers.dense(tf.nn.dropout(net, 0.5), width)))
    return train(net), feed


def dilated_audio() -> Any:
    net, feed = fed(1, 2000, 16)
    for rate in 1, 2, 4, 8:
        value, gate = (tf.layers.conv1d(net, 16, 2, padding="same", dilation_rate=rate) for _ in range(2))
        net += tf.layers.conv1d(tf.tanh(value) * tf.sigmoid(gate), 16, 1)
    return train(net), feed


def matrix_factorization() -> Any:
    (users, feed), (items, more) = ids(3000, 256), ids(2000, 256)
    left = tf.nn.embedding_lookup(tf.get_variable("users", [3000, 32]), users)
    right = tf.nn.embedding_lookup(tf.get_variable("items", [2000, 32]), items)
    feed.update(more)
    return train(tf.reduce_sum(left * right, 1)), feed


def keras_images() -> Any:
    layers = tf.keras.layers
    model = tf.keras.Sequential(
        [
            layers.Conv2D(16, 3, activation="relu", input_shape=[28, 28, 1]),
            layers.MaxPooling2D(),
            layers.BatchNormalization(),
            layers.Flatten(),
            layers.Dense(10, activation="softmax"),
        ]
    )
    model.compile("rmsprop", "sparse_categorical_crossentropy", ["accuracy"])
    x, y = RANDOM.rand(32, 28, 28, 1).astype(np.float32), RANDOM.randint(10, size=32)
    return lambda: model.train_on_batch(x, y), None


def parse_records() -> Any:
    path = FOLDER.name + "/records"
    with tf.python_io.TFRecordWriter(path) as writer:
        for row in RANDOM.rand(500, 20):
            feature = tf.train.Feature(float_list=tf.train.FloatList(value=row))
            writer.write(tf.train.Example(features=tf.train.Features(feature={"x": feature})).SerializeToString())
    form = {"x": tf.FixedLenFeature([20], tf.float32)}
    data = tf.data.TFRecordDataset(path).repeat().shuffle(200).map(lambda text: tf.parse_single_example(text, form))
    return train(tf.layers.dense(data.batch(32).make_one_shot_iterator().get_next()["x"], 4)), None


def monitored_training() -> Any:
    x, feed = fed(32, 20)
    loss = tf.reduce_mean(tf.square(tf.layers.dense(tf.layers.dense(x, 64, tf.nn.relu), 1)))
    step = tf.train.AdagradOptimizer(0.01).minimize(loss, tf.train.get_or_create_global_step())
    session = tf.train.MonitoredSession(hooks=[tf.train.NanTensorHook(loss), tf.train.StopAtStepHook(10**9)])
    return lambda: session.run(step, feed), None


if __name__ == "__main__":
    main(
        [
            text_cnn,
            unrolled_gru,
            attention_decoder,
            variational_autoencoder,
            image_generator,
            choose_one_action,
            graph_convolution,
            dilated_audio,
            matrix_factorization,
            keras_images,
            parse_records,
            monitored_training,
        ]
    )
