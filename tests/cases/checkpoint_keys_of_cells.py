# tensorflow: 1.12
"""The keys under which an object checkpoint keeps layers, stacked and wrapped cells, and optimizer slots."""

import json

import tensorflow as tf

cells = tf.nn.rnn_cell
stack = cells.MultiRNNCell([cells.DropoutWrapper(cells.LSTMCell(2)), cells.ResidualWrapper(cells.GRUCell(2))])
dense, norm, optimizer = tf.layers.Dense(1), tf.layers.BatchNormalization(), tf.train.AdamOptimizer()
optimizer.minimize(tf.reduce_sum(dense(norm(stack(tf.ones([1, 2]), stack.zero_state(1, tf.float32))[0]))))
with tf.Session() as session:
    session.run(tf.global_variables_initializer())
    path = tf.train.Checkpoint(stack=stack, dense=dense, norm=norm, optimizer=optimizer).save("./model")
print(json.dumps(sorted(name for name, _ in tf.train.list_variables(path) if name.endswith("VARIABLE_VALUE"))))
