"""tf.contrib.signal, which became tf.signal."""

from tf1compat.changes.faithful import tf
from tf1compat.changes.registry import provides

provides("contrib.signal.*")(tf.signal)
provides("contrib.signal.stft", before="1.4", renamed={"signal": "signals"})(tf.signal.stft)
