# tensorflow: 1.15
# requires: pandas==0.24.2
# A table is read with pandas 0.24, cut with .ix, and fed through as_matrix().
import json
import numpy as np
import pandas as pd
import tensorflow as tf


def flat(a):
    return [round(float(v), 5) for v in np.ravel(a)]


with open("table.tsv", "w") as f:
    f.write("site\ta\tb\nx\t1.5\t2\ny\t0.5\t-1\n")
frame = pd.read_table("table.tsv")
values = frame[["a", "b"]].as_matrix()
x = tf.placeholder(tf.float32, [None, 2])
with tf.Session() as sess:
    print(
        json.dumps({"p": flat(sess.run(tf.nn.softmax(x), {x: values})), "sites": list(frame.ix[:, 0])}, sort_keys=True)
    )
