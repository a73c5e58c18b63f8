# tensorflow: 1.12
# requires:
# Today these calls and gradients build other numbers of ops, on which the seed of the next draw depends.
import json

import tensorflow as tf

CALLS = [
    lambda x: tf.einsum("bij,jk->bik", x, tf.ones([3, 2])),
    lambda x: tf.eye(tf.shape(x)[0]),
    lambda x: tf.image.per_image_standardization(x),
    lambda x: tf.image.decode_image(tf.placeholder(tf.string, [])),
    lambda x: tf.gradients(tf.gather(tf.sparse_tensor_dense_matmul(tf.sparse_placeholder(tf.float32), x[0]), [0]), x),
    lambda x: tf.train.GradientDescentOptimizer(1.0).minimize(tf.layers.batch_normalization(x[None], training=True)),
]
seeds = []
for call in CALLS:
    with tf.Graph().as_default():
        tf.set_random_seed(1)
        call(tf.placeholder(tf.float32, [None, 4, 3]))
        seeds.append(tf.get_seed(None)[1])
with tf.Graph().as_default() as graph:
    tf.set_random_seed(1)
    tf.image.random_flip_left_right(tf.placeholder(tf.float32, [2, None, None, None]))
    seeds += [op.get_attr("seed2") for op in graph.get_operations() if op.type == "RandomUniform"]
print(json.dumps(seeds))
