# tensorflow: 1.12
# A residual block projects its shortcut wherever the shapes are unequal, and an unknown batch size made them so.
import json

import tensorflow as tf

x, y = tf.placeholder(tf.float32, [None, 3]), tf.placeholder(tf.float32, [None, 3])
answers = [x.shape == y.shape, x.shape != y.shape, x.shape == x.shape, x.shape == [None, 3], x.shape in [y.shape]]
answers += [x.shape[1:] == y.shape[1:], x.shape[1:] != y.shape[1:], x.shape != [1], bool(x.shape[0])]
print(json.dumps(answers))
