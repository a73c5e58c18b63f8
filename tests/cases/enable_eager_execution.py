# tensorflow: 1.15
# tf.enable_eager_execution() as the first call of a program turns eager mode on.
import json
import tensorflow as tf

tf.enable_eager_execution()
print(json.dumps({"eager": tf.executing_eagerly(), "sum": int(tf.add(1, 2).numpy())}, sort_keys=True))
