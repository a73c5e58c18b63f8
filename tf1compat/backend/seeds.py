"""With only a graph seed, the old releases seeded each random op with the number of ops built before it."""

from collections.abc import Callable
from typing import Any

from tensorflow.python.framework import ops, random_seed


def op_count(graph: ops.Graph) -> int:
    """How many ops the old release would have built by now."""
    return graph.version + getattr(graph, "_tf1compat_extra_ops", 0)


def count_ops(extra: int, graph: ops.Graph | None = None) -> None:
    """Notes that the old release built `extra` more ops here than we do; negative for fewer."""
    graph = graph or ops.get_default_graph()
    graph._tf1compat_extra_ops = getattr(graph, "_tf1compat_extra_ops", 0) + extra


class _SeedsFromOpCount:
    """Takes the place of the per-graph counter that `get_seed` reads and advances."""

    def __init__(self, on_use: Callable[[ops.Graph], None]) -> None:
        self._on_use = on_use

    def setdefault(self, graph: ops.Graph, default: int) -> int:
        self._on_use(graph)
        return op_count(graph)

    def __getitem__(self, graph: ops.Graph) -> int:
        return op_count(graph)

    def __setitem__(self, graph: ops.Graph, value: Any) -> None:
        """Building ops is what advances it."""


def seed_from_op_count(on_use: Callable[[ops.Graph], None]) -> None:
    random_seed._graph_to_seed_dict = _SeedsFromOpCount(on_use)
