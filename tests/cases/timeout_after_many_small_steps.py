# tensorflow: 1.15
"""operation_timeout_in_ms still ends a long step that used to be short."""

import json
import tensorflow as tf

limit = tf.placeholder(tf.int32, [])
count = tf.while_loop(lambda i: i < limit, lambda i: i + 1, [0])
session = tf.Session(config=tf.ConfigProto(operation_timeout_in_ms=500))
for _ in range(3000):
    session.run(count, {limit: 1})
try:
    session.run(count, {limit: 2000000})
    ending = "finished"
except tf.errors.DeadlineExceededError:
    ending = "deadline"
print(json.dumps(ending))
