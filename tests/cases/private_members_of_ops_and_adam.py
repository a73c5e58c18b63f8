# tensorflow: 1.4
# Programs that edit graphs or reset an optimizer read these members.
import json

import tensorflow as tf

optimizer = tf.train.AdamOptimizer()
found = [optimizer._beta1_power]
loss = tf.square(tf.Variable(2.0))
optimizer.minimize(loss)
found += [
    optimizer._beta1_power.name,
    optimizer._beta2_power.name,
    loss.op._outputs[0].name,
    loss.op._graph is loss.graph,
]
print(json.dumps(found))
