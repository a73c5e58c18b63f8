# tensorflow: 1.4
# Labels had only to be as many as the rows of the logits, and a new parser let a flag be defined again.
import argparse
import json

import numpy as np
import tensorflow as tf

logits, labels = tf.placeholder(tf.float32, [None, None, 2]), tf.placeholder(tf.int32, [None, None])
loss = tf.nn.sparse_softmax_cross_entropy_with_logits(logits=logits, labels=labels)
feeds = {logits: np.arange(12).reshape(2, 3, 2) ** 0.5, labels: [[0, 1], [1, 1], [0, 0]]}
results = [loss.name, *(each.tolist() for each in tf.Session().run([loss, *tf.gradients(loss, logits)], feeds))]
for size in 1, 2:
    tf.app.flags.FLAGS, tf.app.flags._global_parser = tf.app.flags._FlagValues(), argparse.ArgumentParser()
    tf.app.flags.DEFINE_integer("size", size, "")
    results.append(tf.app.flags.FLAGS.size)
print(json.dumps(results))
