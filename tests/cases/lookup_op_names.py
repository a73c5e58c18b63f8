# tensorflow: 1.12
# A table's lookups and sizes had the names of their scopes, by which programs fetch them.
import json

import tensorflow as tf

lookup, keys = tf.contrib.lookup, tf.constant(["a"])
table = lookup.HashTable(lookup.KeyValueTensorInitializer(["a"], [1], value_dtype=tf.int64), -1)
mutable = lookup.MutableHashTable(tf.string, tf.int64, -1)
results = table.lookup(keys), table.lookup(keys), table.lookup(keys, name="z"), table.size(), mutable.lookup(keys)
print(json.dumps([each.name for each in results]))
