# tensorflow: 1.15
"""An optimizer of one's own that uses the fused update kernels."""

import json

import tensorflow as tf
from tensorflow.python.training import training_ops


class Heavy(tf.train.Optimizer):
    def _create_slots(self, var_list):
        for var in var_list:
            self._zeros_slot(var, "speed", self._name)

    def _apply_dense(self, grad, var):
        return training_ops.apply_momentum(var, self.get_slot(var, "speed"), 0.1, grad, 0.5).op


w = tf.Variable([1.0, -2.0])
step = Heavy(False, "Heavy").minimize(tf.reduce_sum(w * w))
with tf.Session() as session:
    session.run(tf.global_variables_initializer())
    for _ in range(3):
        session.run(step)
    print(json.dumps([session.run(w).tolist(), callable(training_ops.apply_adam)]))
