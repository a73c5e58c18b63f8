"""Saves the values and gradients of ops that are large enough to get other kernels. Usage: OUTPUT (NHWC | NCHW)."""

import sys

import numpy as np
import tensorflow as tf

random, LAYOUT = np.random.RandomState(0), sys.argv[2]
results, feeds = {}, {}


def given(*shape, open_batch=False):
    tensor = tf.placeholder(tf.float32, [None, *shape[1:]] if open_batch else shape)
    feeds[tensor] = random.standard_normal(shape)
    return tensor


def keep(name, output, *inputs):
    gradients = tf.gradients(tf.sin(output), inputs)
    results.update({f"{name}/{index}": tensor for index, tensor in enumerate([output, *gradients])})


def laid_out(layer, images, *sizes):
    """Calls the layer in the chosen layout, with each (height, width) spread over four axes."""
    if LAYOUT == "NHWC":
        return layer(images, *([1, *pair, 1] for pair in sizes))
    return tf.transpose(layer(tf.transpose(images, [0, 3, 1, 2]), *([1, 1, *pair] for pair in sizes)), [0, 2, 3, 1])


for name, (image, filters, stride, padding) in {
    "one image": ([1, 48, 48, 3], [3, 3, 3, 32], 1, "SAME"),
    "many": ([32, 28, 28, 16], [3, 3, 16, 16], 1, "SAME"),
    "even window": ([4, 20, 20, 8], [4, 2, 8, 8], 1, "SAME"),
    "valid": ([4, 20, 20, 8], [3, 5, 8, 4], 1, "VALID"),
    "strided": ([32, 29, 29, 16], [3, 3, 16, 64], 2, "SAME"),
    "pointwise": ([32, 16, 16, 16], [1, 1, 16, 8], 1, "SAME"),
    "strided pointwise": ([32, 57, 57, 8], [1, 1, 8, 16], 2, "VALID"),
    "full width": ([32, 40, 64, 1], [5, 64, 1, 32], 1, "VALID"),
}.items():
    for is_open in False, True:
        x, w = given(*image, open_batch=is_open), given(*filters)
        y = laid_out(lambda x, s, w=w, p=padding: tf.nn.conv2d(x, w / 20, s, p, data_format=LAYOUT), x, [stride] * 2)
        keep(f"{name} {is_open}", y, x, w)

x, w = given(16, 32, 32, 8), given(3, 3, 8, 1)
keep("depthwise", laid_out(lambda x, s: tf.nn.depthwise_conv2d(x, w, s, "SAME", data_format=LAYOUT), x, [1, 1]), x, w)
for pool in tf.nn.max_pool, tf.nn.avg_pool:
    y = laid_out(lambda x, k, s, pool=pool: pool(x, k, s, "SAME", LAYOUT), x, [3, 3], [2, 2])
    keep(pool.__name__, y, x)
scale = given(8)
keep("batch norm", laid_out(lambda x: tf.nn.fused_batch_norm(x, scale, scale, data_format=LAYOUT)[0], x), x, scale)

w = given(3, 3, 8, 8)
step = lambda x, s: tf.tanh(tf.nn.conv2d(x, w / 20, s, "SAME", data_format=LAYOUT))  # noqa: E731
keep("loop", tf.while_loop(lambda i, x: i < 2, lambda i, x: (i + 1, laid_out(step, x, [1, 1])), (0, x))[1], x, w)

never_computed = tf.placeholder(tf.float32, x.shape) + 1
feeds[never_computed] = feeds[x]
keep("fed intermediate", laid_out(step, never_computed, [1, 1]), never_computed, w)

x, w = given(4, 6, 16, 16, 3), given(3, 3, 3, 3, 8)
keep("3-D", tf.nn.conv3d(x, w / 20, [1] * 5, "VALID"), x, w)
keep("3-D ties", tf.nn.max_pool3d(tf.nn.relu(x) // 1 + x * 1e-9, [1, 2, 2, 2, 1], [1, 2, 2, 2, 1], "SAME"), x)
for name, (left, right) in {"matmul": ([64, 90], [70, 90]), "batched": ([6, 4, 40, 30], [1, 4, 20, 30])}.items():
    x, w = given(*left, open_batch=True), given(*right)
    keep(name, tf.matmul(x, w / 20, transpose_b=True), x, w)

for size in 0, 2:
    x, w = given(size, 64, 64, 1, open_batch=True), given(5, 5, 1, 16)
    y = laid_out(lambda x, s, w=w: tf.nn.conv2d(x, w / 20, s, "SAME", data_format=LAYOUT), x, [1, 1])
    keep(f"batch of {size}", laid_out(lambda x, k: tf.nn.max_pool(x, k, k, "SAME", LAYOUT), y, [2, 2]), x, w)
x, w = given(0, 16, 16, 16, 3, open_batch=True), given(3, 3, 3, 3, 8)
keep("empty 3-D", tf.nn.conv3d(x, w, [1] * 5, "SAME"), x, w)

before = tf.get_default_graph().as_graph_def()
np.savez(sys.argv[1], **tf.Session().run(results, feeds))
assert tf.get_default_graph().as_graph_def() == before
