# tensorflow: 1.4
"""An op that is placed on the job of an in-process server."""

import json

import tensorflow as tf

server = tf.train.Server.create_local_server()
with tf.device("/job:local/task:0"):
    value = tf.Variable(3)
with tf.Session(server.target) as session:
    session.run(value.initializer)
    print(json.dumps([server.server_def.job_name, int(session.run(value))]))
