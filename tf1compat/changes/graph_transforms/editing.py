"""Transforms that remove, rename or reorder nodes and attributes."""

import graphlib
from typing import Any

import tensorflow.compat.v1 as tf

from tf1compat.backend.active import release
from tf1compat.backend.internals import op_def_registry
from tf1compat.changes.graph_transforms.request import Request, by_name, keep, needed, node_name, redirect, refusal
from tf1compat.names.table import rows_of


def _placeholder(name: str, request: Request) -> Any:
    named = request.parameters.get("name", [])

    def setting(key: str, default: str) -> str:
        own = request.parameters.get(f"{key}_for_name")
        return own[named.index(name)] if own and name in named else request.one(key, default)

    kind = setting("type", "float")
    dtype = tf.as_dtype({"float": "float32"}.get(kind, kind))
    node = tf.NodeDef(name=name, op="Placeholder", attr={"dtype": tf.AttrValue(type=dtype.as_datatype_enum)})
    if shape := setting("shape", ""):
        node.attr["shape"].shape.CopyFrom(
            tf.TensorShape([None if int(n) < 0 else int(n) for n in shape.split(",")]).as_proto()
        )
    return node


def strip_unused_nodes(graph: Any, request: Request) -> None:
    inputs = set(map(node_name, request.inputs))
    wanted = needed(graph, [*request.outputs, *inputs], inputs)
    is_described = bool(request.parameters.keys() & {"type", "shape", "name"})

    def stripped(node: Any) -> Any:
        is_kept = node.name not in inputs or (node.op == "Placeholder" and not is_described)
        return node if is_kept else _placeholder(node.name, request)

    keep(graph, [stripped(node) for node in graph.node if node.name in wanted])


def remove_nodes(graph: Any, request: Request) -> None:
    kinds, most = request.parameters.get("op"), int(request.one("max_inputs", "1"))
    if not kinds:
        raise refusal("remove_nodes expects at least one 'op' argument, e.g. remove_nodes(op=Identity)")
    successors = {
        node.name: node.input[0]
        for node in graph.node
        if node.op in kinds and 0 < len(node.input) <= most and node.name not in request.ends
    }
    redirect(graph, successors)
    keep(graph, [node for node in graph.node if node.name not in successors])


def merge_duplicate_nodes(graph: Any, request: Request) -> None:
    while True:
        firsts: dict[bytes, str] = {}
        successors = {}
        for node in graph.node:
            definition = op_def_registry.get(node.op)
            if definition and not definition.is_stateful and node.op != "Placeholder":
                content = tf.NodeDef(op=node.op, input=node.input, device=node.device, attr=node.attr)
                first = firsts.setdefault(content.SerializeToString(deterministic=True), node.name)
                if first != node.name and node.name not in request.ends:
                    successors[node.name] = first
        if not successors:
            return
        redirect(graph, successors)
        keep(graph, [node for node in graph.node if node.name not in successors])


def sort_by_execution_order(graph: Any, request: Request) -> None:
    nodes = by_name(graph)
    # A loop's way back is no reason to wait.
    earlier = {
        name: [source for source in map(node_name, node.input) if nodes[source].op != "NextIteration"]
        for name, node in nodes.items()
    }
    keep(graph, [nodes[name] for name in graphlib.TopologicalSorter(earlier).static_order()])


def add_default_attributes(graph: Any, request: Request) -> None:
    known = {kind: attributes for kind, attributes in rows_of("ops.tsv", release())}
    for node in graph.node:
        for attribute in getattr(op_def_registry.get(node.op), "attr", ()):
            is_old = attribute.name in known.get(node.op, "").split()
            if is_old and attribute.name not in node.attr and attribute.HasField("default_value"):
                node.attr[attribute.name].CopyFrom(attribute.default_value)


def remove_attribute(graph: Any, request: Request) -> None:
    for node in graph.node:
        if request.one("op_name", "*") in ("*", node.op):
            node.attr.pop(request.one("attribute_name"), None)


def rename_attribute(graph: Any, request: Request) -> None:
    old, new = request.one("old_attribute_name"), request.one("new_attribute_name")
    for node in graph.node:
        if request.one("op_name", "*") in ("*", node.op) and old in node.attr:
            node.attr[new].CopyFrom(node.attr[old])
            del node.attr[old]


def rename_op(graph: Any, request: Request) -> None:
    for node in graph.node:
        node.op = request.one("new_op_name") if node.op == request.one("old_op_name") else node.op


def remove_device(graph: Any, request: Request) -> None:
    for node in graph.node:
        node.device = ""


def set_device(graph: Any, request: Request) -> None:
    for node in graph.node:
        if not node.device or request.one("if_default", "false") not in ("true", "1"):
            node.device = request.one("device")


def remove_control_dependencies(graph: Any, request: Request) -> None:
    for node in graph.node:
        node.input[:] = [reference for reference in node.input if reference[0] != "^"]


def obfuscate_names(graph: Any, request: Request) -> None:
    free = (name for name in map("{:x}".format, range(2 * len(graph.node))) if name not in request.ends)
    names = {node.name: node.name if node.name in request.ends else next(free) for node in graph.node}
    for node in graph.node:
        node.name = names[node.name]
        node.input[:] = [one.replace(node_name(one), names[node_name(one)], 1) for one in node.input]
        node.attr.pop("_class", None)


TRANSFORMS = [
    *(strip_unused_nodes, remove_nodes, merge_duplicate_nodes, sort_by_execution_order, add_default_attributes),
    *(remove_attribute, rename_attribute, rename_op, remove_device, set_device, remove_control_dependencies),
    obfuscate_names,
]
