# tensorflow: 1.12
# A table that is both looked up and used whole had a sparse gradient, whose norm counts each part by itself.
import json

import numpy as np
import tensorflow as tf

tf.set_random_seed(1)
table = tf.Variable(np.arange(8, dtype=np.float32).reshape(4, 2) / 4)
loss = tf.reduce_sum(tf.sin(tf.nn.embedding_lookup(table, [0, 0, 2]))) + tf.nn.l2_loss(table)
gradients = tf.gradients(loss, [table])
clipped, norm = tf.clip_by_global_norm(gradients, 1.0)
optimizers = tf.train.GradientDescentOptimizer(0.5), tf.train.AdamOptimizer(0.1), tf.train.MomentumOptimizer(0.1, 0.9)
steps = [optimizer.apply_gradients([(clipped[0], table)]) for optimizer in optimizers]
later = tf.random_uniform([])
out = {"kind": type(gradients[0]).__name__}
with tf.Session() as session:
    session.run(tf.global_variables_initializer())
    out["norm"], out["rows"] = float(session.run(norm)), sorted(session.run(gradients[0].indices).tolist())
    for step in steps * 2:
        session.run(step)
    out["table"], out["later"] = session.run(table).tolist(), float(session.run(later))
print(json.dumps(out, sort_keys=True))
