"""A small program for TensorFlow 0.12, on which the manual's commands work. It learns to tell two rings apart."""

import numpy as np
import tensorflow as tf

tf.app.flags.DEFINE_integer("batch_size", 20, "How many points each step sees.")
tf.app.flags.DEFINE_integer("steps", 200, "How long to train.")
FLAGS = tf.app.flags.FLAGS


def rings(chance: np.random.RandomState, count: int) -> "tuple[np.ndarray, np.ndarray]":
    labels, angles = chance.randint(2, size=count), chance.uniform(0, 2 * np.pi, count)
    radii = 1 + labels + chance.normal(0, 0.1, count)
    return np.stack([radii * np.cos(angles), radii * np.sin(angles)], 1), labels


def layer(x: tf.Tensor, size: int, name: str) -> tf.Tensor:
    with tf.variable_scope(name):
        weights = tf.get_variable("weights", [x.get_shape()[1], size])
        biases = tf.get_variable("biases", [size], initializer=tf.zeros_initializer)
        return tf.matmul(x, weights) + biases


def main(_: object) -> None:
    tf.set_random_seed(1)
    points = tf.placeholder(tf.float32, [None, 2], "points")
    labels = tf.placeholder(tf.int32, [None], "labels")
    hidden = layer(points, 16, "hidden")
    hidden = tf.maximum(hidden, tf.mul(hidden, 0.1))
    logits = layer(hidden, 2, "output")
    loss = tf.reduce_mean(tf.nn.sparse_softmax_cross_entropy_with_logits(logits, labels))
    train_op = tf.train.AdamOptimizer(0.02).minimize(loss)

    chance = np.random.RandomState(0)
    with tf.Session() as session:
        session.run(tf.global_variables_initializer())
        for step in range(FLAGS.steps):
            batch = rings(chance, FLAGS.batch_size)
            _, value = session.run([train_op, loss], {points: batch[0], labels: batch[1]})
            if step % 100 == 0:
                print("step %d: loss %.3f" % (step, value))
        unseen, answers = rings(chance, 100)
        print("accuracy %.2f" % np.mean(session.run(logits, {points: unseen}).argmax(1) == answers))
        tf.train.Saver().save(session, "./rings.ckpt")


if __name__ == "__main__":
    tf.app.run()
