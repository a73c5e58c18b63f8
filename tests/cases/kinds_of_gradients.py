# tensorflow: 1.4
# Whether the gradient of a table is sparse, and its norm, with various ops between the table and the lookup.
import json

import numpy as np
import tensorflow as tf

table, ids = tf.Variable(np.arange(8, dtype=np.float32).reshape(4, 2) / 4), [0, 0, 2]
weighted = [tf.SparseTensor([[0, 0], [0, 1], [1, 0]], values, [2, 2]) for values in (np.int64(ids), [1.0, 2.0, 3.0])]
results = {
    "add": tf.gather(table + np.ones([4, 2], np.float32), ids),
    "subtract": tf.gather(1 - table, ids),
    "cast": tf.gather(tf.cast(table, tf.float64), ids),
    "identity": tf.gather(tf.identity(table), ids),
    "gather_nd": tf.gather_nd(table, [[0], [0], [2]]),
    "weighted": tf.nn.embedding_lookup_sparse(table, *weighted, combiner="mean", max_norm=1.0),
}
out = {}
with tf.Session() as session:
    session.run(table.initializer)
    for name, result in results.items():
        gradients = tf.gradients(tf.sin(result), table)
        out[name] = [isinstance(gradients[0], tf.IndexedSlices), float(session.run(tf.global_norm(gradients)))]
print(json.dumps(out, sort_keys=True))
