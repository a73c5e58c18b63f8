"""Builds and times single ops for tools/kernel_sweep.py, on 1.15. It answers each line of JSON with one of its own."""

import json
import sys
import time
from typing import Any

import numpy as np
import tensorflow as tf


def _layer(case: Any, x: Any, weights: Any, layout: str) -> Any:
    kind, window, stride, padding, rate = (case.get(key) for key in ("kind", "window", "stride", "padding", "rate"))
    channels, outputs = case["shape"][-1], case["outputs"]
    if kind == "matmul":
        return tf.matmul(x, weights(*case["shape"][:-2], channels, outputs))
    if kind == "batch_norm":
        return tf.nn.fused_batch_norm(x, weights(channels), weights(channels), data_format=layout)[0]

    def spread(values: Any) -> Any:
        return [1, *values, 1] if layout.endswith("C") else [1, 1, *values]

    strides = spread([stride] * len(window))
    if kind.endswith(("pool", "pool3d")):
        return getattr(tf.nn, kind)(x, spread(window), strides, padding, data_format=layout)
    if kind == "depthwise":
        return tf.nn.depthwise_conv2d(x, weights(*window, channels, outputs), strides, padding, data_format=layout)
    if kind == "transposed":
        sizes = spread([size * stride for size in case["shape"][1:-1]])
        sizes[0], sizes[layout.index("C")] = case["shape"][0], outputs
        return tf.nn.conv2d_transpose(x, weights(*window, outputs, channels), sizes, strides, data_format=layout)
    filters = weights(*window, channels, outputs)
    if kind == "dilated":
        return tf.nn.convolution(x, filters, padding, dilation_rate=[rate, rate], data_format=layout)
    return getattr(tf.nn, kind)(x, filters, strides, padding, data_format=layout)


def _channels_first(case: Any, x: Any, weights: Any, axes: str) -> Any:
    """The old release has no such CPU kernels, so it gets the transposes that a user would have to add."""
    if sys.version_info >= (3, 8):
        return _layer(case, x, weights, "NC" + axes)
    last = len(axes) + 1
    y = _layer(case, tf.transpose(x, [0, *range(2, last + 1), 1]), weights, "N" + axes + "C")
    return tf.transpose(y, [0, last, *range(1, last)])


def build(case: Any) -> Any:
    """Gives a session, and the tensors of the forward op and of each gradient."""
    random, made = np.random.RandomState(0), []

    def weights(*shape: int) -> Any:
        value = random.standard_normal(shape).astype(np.float32)
        made.append(tf.constant(value) if case["frozen"] else tf.Variable(value))
        return made[-1]

    value, axes = random.standard_normal(case["shape"]), "DHW"[5 - len(case["shape"]) :]
    images = tf.Variable(np.moveaxis(value, -1, 1) if case["channels_first"] else value, dtype=tf.float32)
    x = tf.placeholder_with_default(images, [None, *images.shape[1:]]) if case["open_batch"] else tf.identity(images)
    y = (
        _channels_first(case, x, weights, axes)
        if case["channels_first"]
        else _layer(case, x, weights, "N" + axes + "C")
    )
    session = tf.Session()
    session.run(tf.global_variables_initializer())
    arriving = tf.Variable(random.standard_normal(session.run(y).shape), dtype=tf.float32)
    session.run(arriving.initializer)
    parts = {"forward": y}
    if not case["frozen"]:
        parts.update(zip(["input gradient", "weight gradient"], tf.gradients(y, [x, *made[:1]], arriving)))
    return session, parts


def _sample(value: Any) -> Any:
    return value.ravel()[np.random.RandomState(1).randint(value.size, size=200)].tolist()


def _seconds(session: Any, tensor: Any, at_least: float) -> float:
    times = []  # type: list[float]
    end = time.perf_counter() + at_least
    while not times or time.perf_counter() < end:
        start = time.perf_counter()
        session.run(tensor.op)
        times.append(time.perf_counter() - start)
    return float(np.median(times))


def main() -> None:
    session, parts = None, {}
    for request in map(json.loads, sys.stdin):
        if "case" in request:
            if session is not None:
                session.close()
            with tf.Graph().as_default():
                session, parts = build(request["case"])
            answer: Any = {name: _sample(session.run(tensor)) for name, tensor in parts.items()}
            for tensor in parts.values():
                session.run(tensor.op)
        else:
            answer = _seconds(session, parts[request["part"]], request["seconds"])
        print(json.dumps(answer), flush=True)


if __name__ == "__main__":
    main()
