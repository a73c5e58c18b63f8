# tensorflow: 1.15
"""The same step on the same input gives the same number, however often it has run."""

import json
import tensorflow as tf

logits = tf.placeholder(tf.float32, [None])
square = logits * logits
session = tf.Session()
seen = set()
for _ in range(5000):
    seen.add(bool(session.run(square, {logits: [1e-20]})[0] > 0))
print(json.dumps(sorted(seen)))
