# tensorflow: 1.4
"""In 1.4 alone, the training graph of KMeans has seven results, with the variable of the centres."""

import json

import tensorflow as tf

points = tf.constant([[0.0], [1.0], [10.0], [11.0]])
kmeans = tf.contrib.factorization.KMeans(points, 2, initial_clusters=[[0.0], [9.0]])
_, _, _, _, centres, start, step = kmeans.training_graph()
with tf.Session() as session:
    session.run(tf.global_variables_initializer())
    session.run(start)
    session.run(step)
    print(json.dumps(session.run(centres).round(3).tolist()))
