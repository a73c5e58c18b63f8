"""tf.contrib.deprecated, where 0.12's summary functions lived on."""

from tf1compat.changes.core import summaries
from tf1compat.changes.registry import provides

provides("contrib.deprecated.*")(summaries)
