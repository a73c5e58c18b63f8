"""Registers the counts, each for its releases."""

import inspect
from collections.abc import Callable
from typing import Any

from tf1compat.backend.active import within


class Call:
    """Its attributes are the arguments, by the names that they have in the signature."""

    def __init__(self, bound: inspect.BoundArguments, graph: Any, start: int, brought: int) -> None:
        bound.apply_defaults()
        self.arguments, self._graph, self._start, self._brought = bound.arguments, graph, start, brought
        self.first: Any = next(iter(bound.arguments.values()), None)

    def __getattr__(self, name: str) -> Any:
        return self.arguments.get(name)

    def built(self, *kinds: str) -> int:
        """How many ops of these types it built today."""
        return len(self.ops(*kinds))

    def ops(self, *kinds: str) -> list[Any]:
        return [op for op in self._graph.get_operations()[self._start :] if op.type in kinds]

    def instead_of_all(self, old_ops: int) -> int:
        return old_ops - (self._graph.version - self._start - self._brought)


Count = Callable[[Call], int | None]
_counts: list[tuple[str, str | None, str | None, Count]] = []


def counts(names: str, *, since: str | None = None, before: str | None = None) -> Callable[[Count], Count]:
    def register(count: Count) -> Count:
        _counts.extend((name, since, before, count) for name in names.split())
        return count

    return register


def for_function(name: str) -> Count | None:
    return next((count for its, since, before, count in _counts if its == name and within(since, before)), None)


def is_tensor(value: Any) -> bool:
    return hasattr(value, "get_shape")


def is_static(value: Any) -> bool:
    return not is_tensor(value) or value.get_shape().is_fully_defined()
