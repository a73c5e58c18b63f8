"""The sequence-to-sequence library over lists of steps: tf.nn.seq2seq in 0.12, and then tf.contrib.legacy_seq2seq."""

from tf1compat.changes.contrib.legacy_seq2seq import decoders, losses, models

__all__ = ["decoders", "losses", "models"]
