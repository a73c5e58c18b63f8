"""Writes a graph in the terms of an old release, so that a server that still runs it can load the graph."""

import functools
from collections.abc import Iterator, Mapping
from typing import Any

from tensorflow.python.framework import op_def_registry

Attributes = Mapping[str, frozenset[str]]
# Only hints, which change no result.
_HINTS = ("grad_a", "grad_b", "grad_x", "grad_y", "metadata", "identical_element_shapes")


def _nodes(graph_def: Any) -> Iterator[Any]:
    yield from graph_def.node
    for function in graph_def.library.function:
        yield from function.node_def


@functools.cache
def _defaults(kind: str) -> dict[str, Any]:
    definition = op_def_registry.get(kind)
    return {
        one.name: one.default_value for one in (definition.attr if definition else ()) if one.HasField("default_value")
    }


def drop_later_attributes(graph_def: Any, known: Attributes) -> None:
    """An attribute at its default changes nothing, and today's importer puts it back."""
    graph_def.ClearField("debug_info")
    for node in _nodes(graph_def):
        node.ClearField("experimental_type")
        if node.op in known:
            for name, default in _defaults(node.op).items():
                if name not in known[node.op] and name in node.attr and (name in _HINTS or node.attr[name] == default):
                    del node.attr[name]


def unknown_parts(graph_def: Any, known: Attributes) -> list[str]:
    """The op types, and attributes of known ones, that the old release will refuse."""
    functions = {function.signature.name for function in graph_def.library.function}
    parts: set[str] = set()
    for node in _nodes(graph_def):
        if node.op in known:
            parts.update(f"{node.op}.{name}" for name in node.attr if name[0] != "_" and name not in known[node.op])
        elif node.op not in functions:
            parts.add(node.op)
    return sorted(parts)
