# tensorflow: 1.15
# The transformations that wrap their function in a Defun, before a seeded shuffle and through each kind of iterator.
import json

import tensorflow as tf

numbers, out = tf.data.Dataset.range(8), {}
datasets = {
    "map": numbers.map_with_legacy_function(lambda x: tf.cond(x > 3, lambda: x * 2, lambda: -x)),
    "python": numbers.map_with_legacy_function(lambda x: tf.py_func(lambda y: y + 1, [x], tf.int64)),
    "filter": numbers.filter_with_legacy_function(lambda x: x > 2),
    "batch": numbers.apply(tf.data.experimental.map_and_batch_with_legacy_function(lambda x: x * x, 2)),
}
with tf.Session() as session:
    for name, dataset in sorted(datasets.items()):
        iterator = tf.data.make_initializable_iterator(dataset.shuffle(3, seed=1).repeat())
        session.run(iterator.initializer)
        elements = iterator.get_next(), tf.data.make_one_shot_iterator(dataset).get_next()
        out[name] = [[each.tolist() for each in session.run(elements)] for _ in range(4)]
print(json.dumps(out, sort_keys=True))
