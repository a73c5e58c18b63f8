"""Unseeded training loops that a library drives: `frameworks.py NAME`. Runs on 1.4 and 1.15."""

import sys
import tempfile

import numpy as np
import tensorflow as tf

ROWS = np.random.rand(12, 4).astype(np.float32)


def batches():
    rows = tf.data.Dataset.from_tensor_slices(ROWS).shuffle(12).batch(4).make_one_shot_iterator().get_next()
    return rows, tf.reduce_sum(rows, 1, keep_dims=True)


def objective(rows, sums):
    hidden = tf.layers.dropout(tf.layers.dense(rows, 5, tf.tanh), training=True)
    loss = tf.losses.mean_squared_error(sums, tf.layers.dense(hidden, 1))
    tf.summary.scalar("loss", loss)
    return loss, tf.train.MomentumOptimizer(0.1, 0.9).minimize(loss, tf.train.get_or_create_global_step())


def monitored(folder):
    step = objective(*batches())
    with tf.train.MonitoredTrainingSession(checkpoint_dir=folder) as session:
        while not session.should_stop():
            session.run(step)


def supervised(folder):
    rows = tf.train.shuffle_batch([ROWS], 4, 24, 4, enqueue_many=True)
    step = objective(rows, rows[:, :1])
    with tf.train.Supervisor(logdir=folder).managed_session() as session:
        for _ in range(3):
            session.run(step)


def estimator(folder):
    def model(features, labels, mode):
        loss, train = objective(features, labels)
        return tf.estimator.EstimatorSpec(mode, loss=loss, train_op=train)

    trained = tf.estimator.Estimator(model, folder).train(batches)
    trained.evaluate(batches)


def keras(folder):
    layers = tf.keras.layers
    model = tf.keras.models.Sequential([layers.Dense(5, input_shape=(4,)), layers.Dropout(0.5), layers.Dense(1)])
    model.compile("sgd", "mse")
    model.fit(ROWS, ROWS[:, :1], batch_size=4, verbose=0)
    model.predict(ROWS)


def recurrent(folder):
    words = tf.random_uniform([2, 5], maxval=7, dtype=tf.int32)
    cell = tf.nn.rnn_cell.DropoutWrapper(tf.nn.rnn_cell.BasicLSTMCell(3), output_keep_prob=0.7)
    embedded = tf.nn.embedding_lookup(tf.get_variable("embedding", [7, 3]), words)
    loss = tf.reduce_sum(tf.nn.dynamic_rnn(cell, embedded, dtype=tf.float32)[0] ** 2)
    train = tf.train.AdagradOptimizer(0.1).minimize(loss)
    saver = tf.train.Saver()
    with tf.Session() as session:
        session.run(tf.global_variables_initializer())
        session.run([loss, train])
        path = saver.save(session, folder + "/model")
    with tf.Session() as session:
        saver.restore(session, path)
        session.run([loss, train])


with tempfile.TemporaryDirectory() as scratch:
    globals()[sys.argv[1]](scratch)
