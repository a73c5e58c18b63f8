"""tf.contrib.signal, which became tf.signal."""

from tf1compat.api.faithful import tf
from tf1compat.api.registry import borrow

borrow("contrib.signal", tf.signal)
