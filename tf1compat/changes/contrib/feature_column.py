"""The sequence columns of tf.contrib.feature_column, which moved to tf.feature_column."""

import tensorflow.compat.v1 as tf

from tf1compat.changes.registry import provides

provides("contrib.feature_column.*")(tf.feature_column)
