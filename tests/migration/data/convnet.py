"""A small classifier with batch norm, dropout, weight decay and a schedule, at a fixed batch size."""

import sys

import numpy as np
import tensorflow as tf

BATCH = 6


def block(net, filters, is_training, name):
    with tf.variable_scope(name):
        decay = tf.contrib.layers.l2_regularizer(0.01)
        net = tf.layers.conv2d(net, filters, 3, padding="same", use_bias=False, kernel_regularizer=decay)
        net = tf.nn.relu(tf.layers.batch_normalization(net, momentum=0.9, training=is_training))
        if filters > 100:
            net = tf.nn.lrn(net)
        return tf.layers.max_pooling2d(net, 2, 2)


def classify(images, is_training):
    net = block(images, 4, is_training, "block1")
    net = block(net, 8, is_training, "block2")
    net = tf.reshape(net, [BATCH, 32])
    net = tf.layers.dropout(net, 0.25, training=is_training)
    return tf.layers.dense(net, 3, name="logits")


images = tf.placeholder(tf.float32, [BATCH, 8, 8, 1])
labels = tf.placeholder(tf.int32, [BATCH])
is_training = tf.placeholder(tf.bool, [])
logits = classify(images, is_training)
loss = tf.losses.sparse_softmax_cross_entropy(labels, logits) + tf.losses.get_regularization_loss()
step = tf.train.get_or_create_global_step()
rate = tf.train.exponential_decay(0.01, step, 2, 0.5, staircase=True)
with tf.control_dependencies(tf.get_collection(tf.GraphKeys.UPDATE_OPS)):
    train_op = tf.train.AdamOptimizer(rate).minimize(loss, step)

data = np.random.RandomState(0)
with tf.Session() as session:
    session.run(tf.global_variables_initializer())
    for _ in range(8):
        batch = {images: data.randn(BATCH, 8, 8, 1), labels: data.randint(3, size=BATCH), is_training: True}
        session.run([train_op, loss], batch)
    examples = data.randn(BATCH, 8, 8, 1).astype(np.float32)
    outputs = session.run(logits, {images: examples, is_training: False})
    if sys.argv[1:]:
        tf.train.Saver().save(session, sys.argv[1] + "/model", write_meta_graph=False)
        np.savez(sys.argv[1] + "/outputs.npz", examples=examples, outputs=outputs)
