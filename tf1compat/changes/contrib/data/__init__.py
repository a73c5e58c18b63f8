"""tf.contrib.data. Most of it lives on as tf.data.experimental."""

from tf1compat.changes.contrib.data import early_dataset, input_position, transformations

__all__ = ["early_dataset", "input_position", "transformations"]
