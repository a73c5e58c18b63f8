"""tf.contrib.deprecated, where 0.12's summary functions lived on."""

from tf1compat.api.core import summaries
from tf1compat.api.registry import borrow

borrow("contrib.deprecated", summaries)
