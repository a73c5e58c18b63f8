# tensorflow: 1.15
"""The names of contrib.eager that only work once eager execution is on."""

import json
import os
import tempfile

import tensorflow as tf

tf.enable_eager_execution()
tfe = tf.contrib.eager


class Doubling(tfe.Network):
    def __init__(self):
        super().__init__(name="doubling")
        self.dense = self.track_layer(tf.layers.Dense(1, kernel_initializer=tf.constant_initializer(2.0)))

    def call(self, inputs):
        return self.dense(inputs)


def raises_on_infinity():
    try:
        tf.constant(1.0) / tf.constant(0.0)
    except ArithmeticError:
        return True
    except Exception as error:
        return type(error).__name__
    return False


ones, network, folder = tf.ones([1, 2]), Doubling(), tempfile.mkdtemp()
results = {"network": float(network(ones)), "names": [variable.name for variable in network.variables]}
path = tfe.save_network_checkpoint(network, os.path.join(folder, "network"))
results["keys"] = [name for name, _ in tf.train.list_variables(path)]
network.variables[0].assign(tf.zeros([2, 1]))
tfe.restore_network_checkpoint(network, path)
results["restored"] = float(network(ones))

path = tfe.Saver([tfe.Variable(5.0, name="kept")]).save(os.path.join(folder, "plain"))
with tfe.restore_variables_on_create(path):
    results["on_create"] = float(tfe.Variable(0.0, name="kept").numpy())

optimizer = tf.train.MomentumOptimizer(0.1, 0.9)
optimizer.minimize(lambda: network(ones))
results["slots"] = len(tfe.get_optimizer_variables(optimizer))
results["defun"] = float(tfe.defun(lambda x: x * x)(3.0))

seen = []
tfe.add_execution_callback(lambda kind, *others: seen.append(kind))
tf.square(ones)
tfe.clear_execution_callbacks()
tf.sqrt(ones)
results["seen"] = [tf.compat.as_str(kind) for kind in seen]
with tfe.errstate(inf_or_nan=tfe.ExecutionCallback.RAISE):
    results["inside"] = raises_on_infinity()
results["outside"] = raises_on_infinity()
print(json.dumps(results, sort_keys=True))
