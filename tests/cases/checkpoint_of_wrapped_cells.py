# tensorflow: 1.15
"""An object checkpoint reaches the weights of stacked and wrapped cells."""

import json

import tensorflow as tf

cells = tf.nn.rnn_cell
x = tf.ones([1, 2])
parts = {"stack": cells.MultiRNNCell([cells.BasicRNNCell(2)]), "dropped": cells.DropoutWrapper(cells.GRUCell(2))}
for cell in parts.values():
    cell(x, cell.zero_state(1, tf.float32))
weights = tf.trainable_variables()
checkpoint = tf.train.Checkpoint(**parts)
with tf.Session() as session:
    session.run([w.assign(tf.ones_like(w.initial_value)) for w in weights])
    path = checkpoint.save("./model")
    session.run([w.assign(tf.zeros_like(w)) for w in weights])
    checkpoint.restore(path).assert_consumed().run_restore_ops()
    print(json.dumps({w.op.name: float(session.run(w).mean()) for w in weights}))
