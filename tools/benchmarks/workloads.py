"""Graph-mode workloads in the TensorFlow 1.x idiom: `workloads.py [NAME ...]`.

Prints one JSON object, the median milliseconds per step of each workload.
"""

import io
import json
import sys
import time
from typing import Any

import numpy as np
import tensorflow as tf
from PIL import Image

RANDOM = np.random.RandomState(0)


def floats(*shape: Any) -> Any:
    return RANDOM.rand(*shape).astype(np.float32)


def weights(*shape: Any) -> Any:
    return tf.Variable(RANDOM.normal(0, 0.05, shape).astype(np.float32))


def train(logits: Any) -> Any:
    return tf.train.AdamOptimizer(1e-4).minimize(tf.reduce_mean(tf.square(logits - 1)))


def tiny_step() -> Any:
    x = tf.placeholder(tf.float32, [None, 4])
    return tf.nn.softmax(tf.matmul(tf.tanh(tf.matmul(x, weights(4, 32))), weights(32, 2))), {x: floats(1, 4)}


def mlp() -> Any:
    x = tf.placeholder(tf.float32, [None, 784])
    hidden = tf.nn.relu(tf.matmul(x, weights(784, 256)) + weights(256))
    return train(tf.matmul(hidden, weights(256, 10))), {x: floats(100, 784)}


def conv2d() -> Any:
    net = x = tf.placeholder(tf.float32, [None, 64, 64, 3])
    for fan_in, fan_out in (3, 32), (32, 64), (64, 64):
        net = tf.nn.conv2d(net, weights(3, 3, fan_in, fan_out), [1, 1, 1, 1], "SAME")
        net = tf.nn.max_pool(tf.nn.relu(tf.nn.bias_add(net, weights(fan_out))), [1, 2, 2, 1], [1, 2, 2, 1], "SAME")
    return train(net), {x: floats(16, 64, 64, 3)}


def conv3d() -> Any:
    net = x = tf.placeholder(tf.float32, [None, 9, 30, 50, 1])
    for fan_in, fan_out in (1, 16), (16, 32):
        net = tf.nn.relu(tf.nn.conv3d(net, weights(1, 3, 3, fan_in, fan_out), [1] * 5, "SAME"))
        net = tf.nn.max_pool3d(net, [1, 1, 3, 3, 1], [1, 1, 2, 2, 1], "VALID")
    return train(net), {x: floats(4, 9, 30, 50, 1)}


def lstm() -> Any:
    x = tf.placeholder(tf.float32, [None, 50, 64])
    outputs, _ = tf.nn.dynamic_rnn(tf.nn.rnn_cell.BasicLSTMCell(128), x, dtype=tf.float32)
    return train(outputs), {x: floats(32, 50, 64)}


def jpeg_queue() -> Any:
    jpeg = io.BytesIO()
    Image.fromarray((floats(24, 32, 3) * 255).astype(np.uint8)).resize(
        (500, 375), getattr(Image, "Resampling", Image).BICUBIC
    ).save(jpeg, "JPEG")
    (encoded,) = tf.train.slice_input_producer([[jpeg.getvalue()] * 8], shuffle=False)
    image = tf.image.resize_images(tf.image.decode_jpeg(encoded, channels=3), [400, 520])
    image = tf.image.resize_image_with_crop_or_pad(image, 512, 512) - 110.0
    return tf.train.batch([image], 16), None


def build_graph() -> Any:
    """Timed whole: building a 100-layer graph with its gradients, then its first step."""
    start = time.time()
    net = x = tf.placeholder(tf.float32, [None, 8])
    for _ in range(100):
        net = tf.nn.relu(tf.matmul(net, weights(8, 8)) + weights(8))
    step = train(net)
    with tf.Session() as sess:
        sess.run(tf.global_variables_initializer())
        sess.run(step, {x: floats(2, 8)})
    return 1000 * (time.time() - start)


def median_step(build: Any, seconds: Any = 2.0) -> Any:
    fetch, feed = build()
    with tf.Session() as sess:
        sess.run(tf.global_variables_initializer())
        coordinator = tf.train.Coordinator()
        threads = tf.train.start_queue_runners(sess, coordinator) if feed is None else []
        for _ in range(5):
            sess.run(fetch, feed)
        times, end = [], time.time() + seconds
        while time.time() < end:
            start = time.time()
            sess.run(fetch, feed)
            times.append(time.time() - start)
        coordinator.request_stop()
        coordinator.join(threads)
    return 1000 * float(np.median(times))


if __name__ == "__main__":
    results = {}
    for workload in tiny_step, mlp, conv2d, conv3d, lstm, jpeg_queue, build_graph:
        if workload.__name__ in sys.argv or len(sys.argv) == 1:
            with tf.Graph().as_default():
                results[workload.__name__] = round(workload() if workload is build_graph else median_step(workload), 4)
    print(json.dumps(results))
