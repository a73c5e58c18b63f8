"""What a transform is asked, and the walks over a GraphDef that several need."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

import tensorflow.compat.v1 as tf


def refusal(message: str) -> Exception:
    return tf.errors.InvalidArgumentError(None, None, message)


def node_name(reference: str) -> str:
    return reference.lstrip("^").partition(":")[0]


class Request(NamedTuple):
    inputs: list[str]
    outputs: list[str]
    parameters: dict[str, list[str]]

    @property
    def ends(self) -> set[str]:
        return set(map(node_name, [*self.inputs, *self.outputs]))

    def one(self, name: str, default: str | None = None) -> str:
        values = self.parameters.get(name, [] if default is None else [default])
        if len(values) != 1:
            raise refusal(f"Expected a single '{name}' parameter, but found {len(values)} occurrences")
        return values[0]


def by_name(graph: Any) -> dict[str, Any]:
    return {node.name: node for node in graph.node}


def keep(graph: Any, nodes: Iterable[Any]) -> None:
    kept = tf.GraphDef(node=list(nodes))
    del graph.node[:]
    graph.node.extend(kept.node)


def needed(graph: Any, outputs: Iterable[str], boundary: Iterable[str] = ()) -> set[str]:
    nodes, stops = by_name(graph), set(map(node_name, boundary))
    found: set[str] = set()
    pending = list(map(node_name, outputs))
    while pending:
        if (name := pending.pop()) not in found:
            if name not in nodes:
                raise refusal(f"Input node {name} not found in graph")
            found.add(name)
            pending += [] if name in stops else map(node_name, nodes[name].input)
    return found


def prune(graph: Any, request: Request) -> None:
    wanted = needed(graph, request.ends & by_name(graph).keys() | set(request.outputs))
    keep(graph, [node for node in graph.node if node.name in wanted])


def redirect(graph: Any, successors: Mapping[str, str]) -> None:
    """Makes the users of each node use another, or one output of another."""
    for node in graph.node:
        for index, reference in enumerate(node.input):
            while node_name(reference) in successors:
                successor, port = successors[node_name(reference)], reference.partition(":")[2]
                has_port = port not in ("", "0")
                reference = f"^{node_name(successor)}" if reference[0] == "^" else successor + f":{port}" * has_port
            node.input[index] = reference


def constant(name: str, value: Any) -> Any:
    tensor = tf.make_tensor_proto(value)
    attributes = {"dtype": tf.AttrValue(type=tensor.dtype), "value": tf.AttrValue(tensor=tensor)}
    return tf.NodeDef(name=name, op="Const", attr=attributes)


def value_of(node: Any) -> Any:
    return tf.make_ndarray(node.attr["value"].tensor)
