"""tf.contrib.slim, which also offers most of contrib.framework and contrib.layers."""

from tf1compat.changes.contrib import framework, layers
from tf1compat.changes.contrib.slim import data, evaluation, learning, nets

__all__ = ["data", "evaluation", "framework", "layers", "learning", "nets"]
