"""Slim's repeat, stack, separable convolutions and training op."""

import numpy as np
import tensorflow as tf

rng = np.random.RandomState(0)
slim = tf.contrib.slim


@slim.add_arg_scope
def unit(net, depth, stride, scope=None):
    with tf.variable_scope(scope, "unit"):
        shortcut = net
        if stride > 1 or net.get_shape()[-1] != depth:
            shortcut = slim.conv2d(net, depth, 1, stride=stride, activation_fn=None, scope="shortcut")
        net = slim.separable_conv2d(net, depth, 3, 1, stride=stride, scope="sep")
        net = slim.conv2d(net, depth, 3, rate=2, activation_fn=None, scope="conv")
        return tf.nn.relu6(net + shortcut)


def network(images, is_training):
    with slim.arg_scope(
        [slim.conv2d, slim.separable_conv2d],
        normalizer_fn=slim.batch_norm,
        weights_regularizer=slim.l2_regularizer(1e-3),
        normalizer_params={"is_training": is_training, "decay": 0.9},
    ):
        net = slim.repeat(images, 2, slim.conv2d, 4, [3, 3], scope="conv1")
        net = slim.max_pool2d(net, 2)
        for i, (depth, stride) in enumerate([(4, 1), (6, 2), (6, 1)]):
            net = unit(net, depth, stride, scope="unit%d" % i)
        net = slim.avg_pool2d(net, 2)
        net = slim.flatten(net)
        net = slim.dropout(net, 0.8, is_training=is_training)
        net = slim.stack(net, slim.fully_connected, [9, 7], scope="fc")
        return slim.fully_connected(net, 3, activation_fn=None, scope="logits")


images = tf.placeholder(tf.float32, [None, 16, 16, 3])
labels = tf.placeholder(tf.int64, [None])
is_training = tf.placeholder_with_default(False, [])
logits = network(images, is_training)
tf.losses.softmax_cross_entropy(slim.one_hot_encoding(labels, 3), logits, label_smoothing=0.1)
total = tf.losses.get_total_loss()
step = tf.train.get_or_create_global_step()
lr = tf.train.piecewise_constant(step, [2, 4], [0.1, 0.05, 0.01])
train_op = slim.learning.create_train_op(
    total, tf.train.MomentumOptimizer(lr, 0.9, use_nesterov=True), clip_gradient_norm=1.0
)
accuracy = tf.reduce_mean(tf.to_float(tf.equal(tf.argmax(logits, 1), labels)))
with tf.Session() as sess:
    sess.run(tf.global_variables_initializer())
    for _ in range(6):
        feed = {images: rng.rand(5, 16, 16, 3), labels: rng.randint(3, size=5)}
        print(sess.run(train_op, dict(feed, **{is_training.name: True})))
    print(sess.run(accuracy, feed))
