"""A small unseeded image model on two towers, in which the tests plant faults. Runs on 1.4 and 1.15."""

import numpy as np
import tensorflow as tf

pixels = tf.placeholder(tf.float32, [4, 12, 12, 3], name="pixels")
targets = tf.placeholder(tf.float32, [4, 3], name="targets")
bgr = tf.gather(pixels, [2, 1, 0], axis=3)
scaled = bgr / 255.0
resized = tf.image.resize_bilinear(scaled, [16, 16], align_corners=False)
kernel = tf.get_variable("kernel", [3, 3, 3, 4])
weights = tf.get_variable("weights", [256, 3])
bias = tf.get_variable("bias", [3], initializer=tf.constant_initializer(0.1))
moving_mean = tf.get_variable("moving_mean", [4], initializer=tf.zeros_initializer(), trainable=False)

features = tf.nn.conv2d(resized, kernel, [1, 1, 1, 1], "SAME")
mean, variance = tf.nn.moments(features, [0, 1, 2])
update = tf.assign(moving_mean, 0.9 * moving_mean + 0.1 * mean)
normal = tf.nn.batch_normalization(features, mean, variance, None, None, 1e-3)
active = tf.nn.relu(normal)
pooled = tf.nn.max_pool(active, [1, 2, 2, 1], [1, 2, 2, 1], "VALID")
flat = tf.reshape(pooled, [4, 256])
dropped = tf.nn.dropout(flat, keep_prob=0.75)

losses = []
for part, wanted in zip(tf.split(dropped, 2), tf.split(targets, 2)):
    logits = tf.matmul(part, weights) + bias
    errors = tf.nn.sigmoid_cross_entropy_with_logits(labels=wanted, logits=logits)
    losses.append(tf.reduce_mean(errors))
total = tf.reduce_mean(losses)
loss = total + 1e-2 * tf.nn.l2_loss(weights)
descend = tf.train.MomentumOptimizer(0.05, 0.9).minimize(loss)
train = tf.group(descend, update)

with tf.Session() as session:
    session.run(tf.global_variables_initializer())
    for _ in range(3):
        session.run([loss, train], {pixels: np.random.rand(4, 12, 12, 3) * 255, targets: np.random.rand(4, 3)})
