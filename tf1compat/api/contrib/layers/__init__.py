"""tf.contrib.layers."""

from tf1compat.api.contrib.layers import layers

__all__ = ["layers"]
