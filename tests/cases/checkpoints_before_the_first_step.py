# tensorflow: 1.4
"""The first checkpoint was that of step 1, and a missing one was not found."""

import json
import os
import tempfile

import tensorflow as tf

folder = tempfile.mkdtemp()
step = tf.assign_add(tf.train.get_or_create_global_step(), 1)
saver = tf.train.Saver()
with tf.train.MonitoredSession(hooks=[tf.train.CheckpointSaverHook(folder, save_steps=3, saver=saver)]) as session:
    for _ in range(5):
        session.run(step)
try:
    saver.restore(tf.Session(), os.path.join(folder, "absent"))
except tf.errors.NotFoundError:
    print(json.dumps([os.path.basename(path) for path in saver.last_checkpoints]))
