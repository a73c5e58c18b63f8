"""tf.nn.rnn_cell and the functions that run a cell over a sequence."""

import importlib

from tf1compat.backend.active import before
from tf1compat.changes.rnn import cells, dropout, dynamic, projections, raw, static, wrappers

__all__ = ["cells", "dropout", "dynamic", "projections", "raw", "static", "wrappers"]

if before("1.0"):
    # It was tf.nn.seq2seq then.
    importlib.import_module("tf1compat.changes.contrib.legacy_seq2seq")
