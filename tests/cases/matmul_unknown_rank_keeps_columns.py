# tensorflow: 1.4
"""Up to 1.13, matmul of a tensor of unknown rank with a matrix is a MatMul, so the number of columns is known."""

import json

import tensorflow as tf

pick = tf.placeholder(tf.bool, [])
rows = tf.cond(pick, lambda: tf.ones([2, 3]), lambda: tf.constant(0.0))
product = tf.matmul(rows, tf.ones([3, 5]))
print(
    json.dumps(
        {
            "rank_known": rows.get_shape().ndims,
            "op": product.op.type,
            "rank": product.get_shape().ndims,
            "columns": product.get_shape()[1].value,
        }
    )
)
