"""Unseeded, shuffled, fed by queue threads, with dropout, and endless. Runs on 0.12 to 1.15."""

import numpy as np
import tensorflow as tf

examples = np.random.RandomState(0).rand(64, 6).astype(np.float32)
example, label = tf.train.slice_input_producer([examples, (examples.sum(1) > 3).astype(np.int32)])
example += tf.random_normal([6], stddev=0.01)
inputs, labels = tf.train.shuffle_batch([example, label], 8, capacity=64, min_after_dequeue=16, num_threads=2)

keep = tf.placeholder(tf.float32, [], name="keep")
first = tf.get_variable("first", [6, 12])
second = tf.Variable(np.random.randn(12, 2).astype(np.float32), name="second")
hidden = tf.nn.dropout(tf.tanh(tf.matmul(inputs, first)), keep)
logits = tf.matmul(hidden, second)
loss = tf.reduce_mean(tf.nn.sparse_softmax_cross_entropy_with_logits(labels=labels, logits=logits), name="loss")
train = tf.train.AdamOptimizer(0.01).minimize(loss)

with tf.Session() as session:
    session.run(tf.global_variables_initializer())
    coordinator = tf.train.Coordinator()
    threads = tf.train.start_queue_runners(session, coordinator)
    while True:
        print(session.run([loss, train], {keep: np.random.uniform(0.6, 0.9)})[0])
