"""tf.contrib.memory_stats. Its kernels ran only on a GPU; without one, the figures are 0."""

from typing import Any

from tf1compat.backend.contrib_ops import memory_figure
from tf1compat.changes.faithful import tf
from tf1compat.changes.registry import provides
from tf1compat.seeds.counter import counted_as


@provides("contrib.memory_stats.BytesInUse")
def bytes_in_use() -> Any:
    with counted_as(1):
        return tf.identity(memory_figure("current"), "BytesInUse")


@provides("contrib.memory_stats.MaxBytesInUse")
def max_bytes_in_use() -> Any:
    with counted_as(1):
        return tf.identity(memory_figure("peak"), "MaxBytesInUse")
