# tensorflow: 1.12
# Each eager iterator starts a seeded shuffle from its beginning.
import json

import tensorflow as tf

tf.enable_eager_execution()
tf.set_random_seed(0)
rows = tf.data.Dataset.range(6)
shuffles = rows.shuffle(6), rows.shuffle(6, seed=3).repeat(2), rows.shuffle(4, reshuffle_each_iteration=False)
print(json.dumps([[int(row) for row in shuffled] for shuffled in shuffles for _ in range(2)]))
