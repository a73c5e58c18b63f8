"""With only a graph seed, the old releases seeded each random op with the number of ops built before it."""

import contextlib
import functools
from collections.abc import Callable, Iterator
from typing import Any

from tf1compat.backend import patch
from tf1compat.backend.internals import control_flow_ops, is_eager, ops, random_seed

_MOST_DOUBTS = 10_000


def op_count(graph: ops.Graph | None = None) -> int:
    """How many ops the old release would have built by now."""
    graph = graph or ops.get_default_graph()
    return graph.version + getattr(graph, "_tf1compat_extra_ops", 0)


def count_ops(extra: int, graph: ops.Graph | None = None) -> None:
    """Notes that the old release built `extra` more ops here than we do; negative for fewer."""
    graph = graph or ops.get_default_graph()
    graph._tf1compat_extra_ops = getattr(graph, "_tf1compat_extra_ops", 0) + extra


@contextlib.contextmanager
def counted_as(old_ops: int) -> Iterator[None]:
    """Books what is built inside as this many ops, which keeps later graph-level seeds the old ones."""
    graph = ops.get_default_graph()
    before, doubts = own_op_count(graph), len(unverified(graph))
    yield
    count_ops(before + old_ops - own_op_count(graph), graph)
    del unverified(graph)[doubts:]


def own_op_count(graph: ops.Graph | None = None) -> int:
    """Without the ops that bring outer values into the open loops and branches. No call's count includes those."""
    graph = graph or ops.get_default_graph()
    return op_count(graph) - bringing_ops(graph._get_control_flow_context())


def bringing_ops(context: Any) -> int:
    return 0 if context is None else getattr(context, "_tf1compat_bringing", 0) + bringing_ops(context.outer_context)


def _bring_in(stock: Callable[..., Any], context: Any, value: Any) -> Any:
    start = op_count(value.graph) - bringing_ops(context)
    result = stock(context, value)
    more = op_count(value.graph) - bringing_ops(context) - start
    context._tf1compat_bringing = getattr(context, "_tf1compat_bringing", 0) + more
    return result


def unverified(graph: ops.Graph | None = None) -> list[str]:
    """The calls so far that may have built another number of ops than they did on the old release."""
    graph = graph or ops.get_default_graph()
    if not hasattr(graph, "_tf1compat_unverified"):
        graph._tf1compat_unverified = []
    return graph._tf1compat_unverified


def correct_later(correction: Callable[[], int], graph: ops.Graph) -> None:
    """For extra ops that are costly to count. They are counted when a random op first needs a seed."""
    graph._tf1compat_corrections = (*getattr(graph, "_tf1compat_corrections", ()), functools.cache(correction))


def _next_seed(graph: ops.Graph) -> int:
    return op_count(graph) + sum(correction() for correction in getattr(graph, "_tf1compat_corrections", ()))


def seed_after(old_ops: int, seed: int | None) -> int | None:
    """The seed of a random op that the old release built this many ops from now."""
    graph = ops.get_default_graph()
    return _next_seed(graph) + old_ops if seed is None and graph.seed is not None and not is_eager() else seed


class _SeedsFromOpCount:
    """Takes the place of the per-graph counter that `get_seed` reads and advances."""

    def __init__(self, on_use: Callable[[ops.Graph], None]) -> None:
        self._on_use = on_use

    def setdefault(self, graph: ops.Graph, default: int) -> int:
        self._on_use(graph)
        return _next_seed(graph)

    def __getitem__(self, graph: ops.Graph) -> int:
        return _next_seed(graph)

    def __setitem__(self, graph: ops.Graph, value: Any) -> None:
        """Building ops is what advances it."""


def seed_from_op_count(on_use: Callable[[ops.Graph], None]) -> None:
    patch.assign(random_seed, "_graph_to_seed_dict", _SeedsFromOpCount(on_use))
    for kind in control_flow_ops.WhileContext, control_flow_ops.CondContext:
        patch.wrap(kind, "AddValue", _bring_in)


def doubt(call: str) -> None:
    if len(doubts := unverified()) < _MOST_DOUBTS:
        doubts.append(call)
