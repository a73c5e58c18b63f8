# tensorflow: 1.15, python: 2
# coding: utf-8
"""`as_str` gave a `str`, and a dataset's generator could yield any bytes."""
import json

import tensorflow as tf

word = tf.data.Dataset.from_generator(lambda: iter(["caf\xe9"]), tf.string).make_one_shot_iterator().get_next()
print json.dumps(map(repr, [tf.Session().run(word), tf.compat.as_str("\xe9"), tf.compat.as_str(u"\xe9"), tf.compat.as_bytes("a")]))
