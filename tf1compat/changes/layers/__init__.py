"""tf.layers, written without Keras: loading that costs seconds, and today's builds other ops."""

from tf1compat.changes.layers import base, convolutional, core, functional, normalization, pooling, utils

__all__ = ["base", "convolutional", "core", "functional", "normalization", "pooling", "utils"]
