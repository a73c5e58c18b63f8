"""An Estimator with feature columns, regularizers and metrics."""

import numpy as np
import tensorflow as tf

rng = np.random.RandomState(0)


def model_fn(features, labels, mode, params):
    columns = [
        tf.feature_column.numeric_column("x", [4]),
        tf.feature_column.embedding_column(tf.feature_column.categorical_column_with_identity("id", 9), 3),
        tf.feature_column.indicator_column(tf.feature_column.categorical_column_with_identity("k", 3)),
    ]
    net = tf.feature_column.input_layer(features, columns)
    training = mode == tf.estimator.ModeKeys.TRAIN
    for units in params["hidden"]:
        net = tf.layers.dense(
            net, units, tf.nn.relu, kernel_regularizer=tf.contrib.layers.l1_l2_regularizer(0.01, 0.01)
        )
        net = tf.layers.dropout(tf.layers.batch_normalization(net, training=training), 0.1, training=training)
    logits = tf.layers.dense(net, 3)
    classes = tf.argmax(logits, 1)
    if mode == tf.estimator.ModeKeys.PREDICT:
        return tf.estimator.EstimatorSpec(
            mode, predictions={"classes": classes, "probabilities": tf.nn.softmax(logits)}
        )
    loss = tf.losses.sparse_softmax_cross_entropy(labels, logits) + tf.losses.get_regularization_loss()
    if not training:
        return tf.estimator.EstimatorSpec(
            mode,
            loss=loss,
            eval_metric_ops={
                "accuracy": tf.metrics.accuracy(labels, classes),
                "auc": tf.metrics.auc(tf.equal(labels, 1), tf.nn.softmax(logits)[:, 1]),
            },
        )
    op = tf.train.AdagradOptimizer(0.1).minimize(loss, tf.train.get_global_step())
    return tf.estimator.EstimatorSpec(
        mode, loss=loss, train_op=tf.group(op, *tf.get_collection(tf.GraphKeys.UPDATE_OPS))
    )


data = {"x": rng.rand(35, 4).astype("f"), "id": rng.randint(9, size=35), "k": rng.randint(3, size=35)}
y = rng.randint(3, size=35)
e = tf.estimator.Estimator(model_fn, "m", params={"hidden": [8, 6]})
e.train(tf.estimator.inputs.numpy_input_fn(data, y, 7, None, True), steps=6)
e.evaluate(tf.estimator.inputs.numpy_input_fn(data, y, 7, shuffle=False))
list(e.predict(tf.estimator.inputs.numpy_input_fn(data, None, 7, shuffle=False)))
