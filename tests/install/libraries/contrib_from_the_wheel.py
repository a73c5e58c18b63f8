# tensorflow: 1.15
# requires:
"""Pure-Python parts of contrib: an ODE, a grid LSTM, quantized and pruned layers, and a linear regressor."""
import json

import numpy as np
import tensorflow as tf

rng, out = np.random.RandomState(0), {}
contrib = tf.contrib


def evaluate(fetches):
    with tf.Session() as session:
        session.run(tf.global_variables_initializer())
        for variable in sorted(tf.trainable_variables(), key=lambda variable: variable.name):
            variable.load(rng.randn(*variable.shape.as_list()) * 0.3, session)
        values = [np.asarray(value).tolist() for value in session.run(fetches)]
    names = sorted(variable.name for variable in tf.global_variables())
    tf.reset_default_graph()
    return [values, names]


out["ode"] = evaluate([contrib.integrate.odeint(lambda y, t: -y, 1.0, [0.0, 1.0, 2.0])])
cell = contrib.grid_rnn.Grid2LSTMCell(2)
out["grid"] = evaluate(cell(tf.ones([1, 3]), cell.zero_state(1, tf.float32))[0])
images = tf.constant(rng.rand(1, 4, 4, 2), tf.float32)
result = contrib.slim.conv2d(images, 2, 3, activation_fn=tf.nn.relu6) * 1
contrib.quantize.create_training_graph()
out["quantized"] = evaluate([result])
result = contrib.model_pruning.masked_fully_connected(tf.ones([1, 6]), 3)
tf.train.get_or_create_global_step()
contrib.model_pruning.Pruning().conditional_mask_update_op()
out["pruned"] = evaluate([result] + contrib.model_pruning.get_weight_sparsity())

x = rng.rand(16).astype("f")
x_column = contrib.layers.real_valued_column("x")
kind = contrib.layers.sparse_column_with_keys("kind", ["a", "b"])
buckets = contrib.layers.bucketized_column(x_column, [0.3, 0.6])
columns = [x_column, kind, buckets, contrib.layers.crossed_column([kind, buckets], 10)]


def inputs():
    kinds = tf.SparseTensor([[row, 0] for row in range(16)], ["a", "b"] * 8, [16, 1])
    return {"x": tf.constant(x[:, None]), "kind": kinds}, tf.constant(3 * x[:, None])


model = contrib.learn.LinearRegressor(columns, model_dir="linear").fit(input_fn=inputs, steps=1)
out["linear"] = [float(model.evaluate(input_fn=inputs, steps=1)["loss"]), sorted(model.get_variable_names())]
print(json.dumps(out))
