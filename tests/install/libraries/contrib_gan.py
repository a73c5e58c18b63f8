# tensorflow: 1.12
# requires:
"""The losses of a small contrib.gan model, and one step of each side, from fixed weights."""
import json

import numpy as np
import tensorflow as tf

gan, dense, rng = tf.contrib.gan, tf.contrib.layers.fully_connected, np.random.RandomState(0)
real, noise = (tf.constant(rng.randn(4, 2), tf.float32) for _ in range(2))
model = gan.gan_model(lambda z: dense(z, 2, None), lambda x, z: dense(dense(x, 3), 1, None), real, noise)
loss = gan.gan_loss(model, gan.losses.modified_generator_loss, gan.losses.modified_discriminator_loss)
steps = gan.gan_train_ops(model, loss, tf.train.AdamOptimizer(0.1), tf.train.AdamOptimizer(0.1))
with tf.Session() as session:
    session.run(tf.global_variables_initializer())
    for variable in sorted(tf.trainable_variables(), key=lambda variable: variable.name):
        variable.load(rng.randn(*variable.shape.as_list()), session)
    out = [list(map(float, session.run(loss[:2])))]
    for step in steps.generator_train_op, steps.discriminator_train_op:
        session.run(step)
        out.append(list(map(float, session.run(loss[:2]))))
print(json.dumps(out))
