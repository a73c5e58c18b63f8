"""tf.nn.rnn_cell and the functions that run a cell over a sequence."""

import importlib

from tf1compat.api.rnn import cells, dropout, dynamic, projections, raw, static, wrappers
from tf1compat.api.runtime import era
from tf1compat.eras import Era

__all__ = ["cells", "dropout", "dynamic", "projections", "raw", "static", "wrappers"]

if era() == Era.V0_12:
    # It was tf.nn.seq2seq then.
    importlib.import_module("tf1compat.api.contrib.legacy_seq2seq")
