"""What tf.contrib.rnn had beyond tf.nn.rnn_cell."""

from tf1compat.changes.contrib.rnn import block, cells, frequency, lstms, stacks, wrappers

__all__ = ["block", "cells", "frequency", "lstms", "stacks", "wrappers"]
