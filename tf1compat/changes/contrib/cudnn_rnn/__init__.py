"""tf.contrib.cudnn_rnn, from ordinary ops, so that it runs on any device."""

from tf1compat.changes.contrib.cudnn_rnn import cells, layers, packed

__all__ = ["cells", "layers", "packed"]
