"""tf.layers, and contrib's slim, layers, framework, losses and metrics."""

import numpy as np
import tensorflow as tf
from probing import calls, fed, floats, ints, probe
from tensorflow.contrib import framework, layers, losses, metrics, slim
from tensorflow.contrib.slim import nets


def images():
    return floats(2, 4, 4, 2, unknown=[0])


def made(initializer):
    return tf.get_variable("w", [2, 2, 3], initializer=initializer)


def bits(*shape):
    return ints(*shape, high=2, dtype=np.float32)


def words():
    return tf.SparseTensor([[0, 0], [0, 1], [1, 0]], ["a", "b", "c"], [2, 2])


def features():
    return {"x": floats(2, 2), "word": words(), "other": words()}


def hashed(name="word"):
    return layers.sparse_column_with_hash_bucket(name, 5)


def buckets():
    return layers.bucketized_column(layers.real_valued_column("x", 2), [0.0, 0.3])


def architecture(network, size, **options):
    """Only the variables, whose names are what checkpoints hold."""
    with tf.Graph().as_default():
        network(tf.zeros([1, size, size, 3]), 5, **options)
        return " ".join(sorted("{}{}".format(v.op.name, v.get_shape()) for v in tf.global_variables()))


calls(
    """
tf.layers.dense(floats(<2, 3|2, 2, 3>, unknown=<[]|[0]>), 2<|, tf.nn.relu, False, name="own">)
tf.layers.Dense(2, kernel_regularizer=tf.nn.l2_loss)(floats(2, 3))
tf.layers.conv2d(images(), 2, 3<|, 2, "same", activation=tf.nn.relu|, dilation_rate=2, padding="same">)
tf.layers.conv1d(floats(2, 4, 2), 2, 2)
tf.layers.conv3d(floats(1, 2, 2, 2, 1), 2, 2)
tf.layers.<conv2d_transpose|separable_conv2d>(images(), 2, 2, 2)
tf.layers.<max|average>_pooling2d(images(), 2, 2)
tf.layers.<max|average>_pooling1d(floats(2, 4, 2), 2, 2)
tf.layers.flatten(images())
tf.layers.dropout(floats(2, 4), 0.4, training=<True|False|fed(True)>)
tf.layers.batch_normalization(<images()|floats(4, 2)>, training=<True|False|fed(True)>)  # steps: 2
tf.layers.batch_normalization(images(), training=True, <fused=False|renorm=True|scale=False, center=False>)  # steps: 2
""",
    releases="1.0-",
)
calls("""
slim.conv2d(images(), 2, [3, 3]<|, 2, "VALID"|, rate=2|, normalizer_fn=slim.batch_norm|, weights_regularizer=slim.l2_regularizer(0.1), scope="own">)
slim.fully_connected(<floats(2, 3)|images()>, 2<|, None, biases_initializer=None>)
slim.conv2d_transpose(images(), 2, 3, 2)
slim.separable_conv2d(images(), <2|None>, 2, 2)
slim.<max|avg>_pool2d(images(), 2)
slim.flatten(<images()|floats(2, 2, 2)>)
slim.dropout(floats(2, 4), 0.6, is_training=<True|False|fed(True)>)
slim.batch_norm(<images()|floats(4, 2)>, 0.5, scale=<True|False>, is_training=<True|False|fed(True)>)  # steps: 2
slim.batch_norm(images(), 0.5, updates_collections=None, fused=False)  # steps: 2
slim.batch_norm(images(), 0.5, <scale=False|scale=True, center=False>, fused=True)  # steps: 2
slim.repeat(images(), 2, slim.conv2d, 2, 1, scope="block")
slim.stack(floats(2, 3), slim.fully_connected, [2, 1])
slim.stack(floats(2, 3), slim.relu, [2, 1])
layers.<softmax|bias_add|layer_norm>(floats(2, 3))
layers.<layer_norm|instance_norm>(images())
layers.group_norm(images(), 2)
layers.maxout(floats(2, 4), 2)
layers.one_hot_encoding(ints(3), 3)
made(layers.<xavier_initializer|xavier_initializer_conv2d|variance_scaling_initializer>(<|uniform=False>))
made(slim.initializers.xavier_initializer())
layers.<l1|l2>_regularizer(0.1)(floats(3))
layers.apply_regularization(layers.l1_l2_regularizer(0.1, 0.2), [floats(3), floats(2)])
layers.embed_sequence(ints(2, 2), 3, 2, <False|True>)
layers.bow_encoder(ints(2, 3), 3, 2, <False|True>)
layers.optimize_loss(tf.reduce_sum(tf.Variable([1.0, 2.0]) * floats(2)), tf.Variable(0, False), 0.1, <"SGD"|"Adam">, clip_gradients=0.1).op  # steps: 2
slim.learning.create_train_op(tf.reduce_sum(tf.Variable([1.0, 2.0]) * floats(2)), tf.train.GradientDescentOptimizer(0.1)).op  # steps: 2
[slim.model_variable("w", [2]), slim.variable("v", [1]), framework.local_variable(1.0), slim.get_model_variables(), slim.get_variables_to_restore(exclude=["v"])]
framework.get_or_create_global_step()
framework.reduce_sum_n([floats(2), floats(3)])
framework.with_shape([2], floats(2, unknown=[0]))  # unchecked: names
losses.<mean_squared_error|absolute_difference|log_loss|sigmoid_cross_entropy|softmax_cross_entropy>(floats(2, 3, low=0.1), bits(2, 3))
losses.sparse_softmax_cross_entropy(floats(2, 3), ints(2))
metrics.streaming_<accuracy|mean_squared_error|auc>(bits(6), bits(6))[1]  # steps: 2
metrics.streaming_mean_iou(ints(6), ints(6), 3)[1]
metrics.streaming_mean(floats(3))[1]
""")
calls(
    """
layers.input_from_feature_columns(features(), [<buckets()|layers.real_valued_column("x", 2), layers.one_hot_column(hashed())|layers.embedding_column(hashed(), 2, "mean")>])
layers.input_from_feature_columns(features(), layers.shared_embedding_columns([hashed(), hashed("other")], 2, "sum"))
layers.weighted_sum_from_feature_columns(features(), [<buckets(), layers.real_valued_column("x", 2)|layers.sparse_column_with_keys("word", ["a", "c"], combiner="sum")|layers.crossed_column([hashed(), buckets()], 7, "sum")>], 2)[0]
architecture(nets.<vgg.vgg_16|alexnet.alexnet_v2|inception.inception_v1>, 224)
architecture(nets.resnet_v1.resnet_v1_50, 64)
""",
    unchecked="names",
)


@probe(checkpoint=True)
def restored_convnet():
    with slim.arg_scope([slim.conv2d], normalizer_fn=slim.batch_norm, normalizer_params={"is_training": False}):
        return slim.fully_connected(slim.flatten(slim.repeat(images(), 2, slim.conv2d, 2, 3)), 2)


@probe(unchecked="ops")
def cnn_follows_the_old_loss_curve():
    x, y = tf.placeholder(tf.float32, [None, 8, 8, 1]), tf.placeholder(tf.int32, [None])
    with slim.arg_scope([slim.conv2d], normalizer_fn=slim.batch_norm, activation_fn=tf.tanh):
        hidden = slim.conv2d(slim.avg_pool2d(slim.conv2d(x, 4, 3), 2), 4, 3)
    logits = slim.fully_connected(slim.dropout(slim.flatten(hidden), 0.8), 2, None)
    loss = tf.reduce_mean(tf.nn.sparse_softmax_cross_entropy_with_logits(logits=logits, labels=y))
    train = tf.train.MomentumOptimizer(0.02, 0.5).minimize(loss, gate_gradients=tf.train.Optimizer.GATE_GRAPH)
    fetches = [loss, train] + tf.get_collection("update_ops")
    tf.get_collection_ref("update_ops").clear()
    with tf.Session() as session:
        session.run(tf.global_variables_initializer())
        data = np.random.uniform(-1, 1, [100, 16, 8, 8, 1])
        return [session.run(fetches, {x: batch, y: batch[:, :4].sum((1, 2, 3)) > 0})[0] for batch in data]


@probe()
def arg_scope_reaches_the_shorthands():
    with slim.arg_scope([slim.fully_connected], weights_initializer=tf.constant_initializer(0.5)):
        return slim.linear(floats(2, 3), 2)


@probe("1.4-")
def spatial_softmax_has_a_temperature():
    return tf.contrib.layers.spatial_softmax(images())
