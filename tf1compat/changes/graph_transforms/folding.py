"""Transforms that compute beforehand what does not depend on the inputs."""

import collections
from typing import Any

import numpy as np
import tensorflow.compat.v1 as tf

from tf1compat.backend.internals import op_def_registry
from tf1compat.changes.graph_transforms.editing import sort_by_execution_order
from tf1compat.changes.graph_transforms.request import Request, by_name, constant, node_name, prune, value_of

_STEERING = ("Switch", "Merge", "Enter", "Exit", "NextIteration", "LoopCond", "Placeholder")
_WITH_WEIGHTS = ("Conv2D", "MatMul", "DepthwiseConv2dNative")


def fold_constants(graph: Any, request: Request) -> None:
    prune(graph, request)
    sort_by_execution_order(graph, request)
    fixed: set[str] = set()
    for node in graph.node:
        node.attr.pop("_class", None)
        if request.one("clear_output_shapes", "true") in ("true", "1"):
            node.attr.pop("_output_shapes", None)
        definition = op_def_registry.get(node.op)
        is_pure = definition and definition.output_arg and not definition.is_stateful
        if is_pure and not node.op.startswith(_STEERING) and node.name not in map(node_name, request.inputs):
            fixed.update([node.name] * all(node_name(source) in fixed for source in node.input))
    nodes = by_name(graph)
    used = [source for node in graph.node if node.name not in fixed for source in node.input if source[0] != "^"]
    edge = {one for one in [*used, *request.outputs] if node_name(one) in fixed and nodes[node_name(one)].op != "Const"}
    with tf.Graph().as_default(), tf.Session() as session:
        tf.import_graph_def(tf.GraphDef(node=[nodes[name] for name in fixed], versions=graph.versions), name="")
        values = session.run({one: one if ":" in one else f"{one}:0" for one in edge})
    for reference, value in sorted(values.items()):
        name = node_name(reference)
        if reference in (name, f"{name}:0") and not any(
            node_name(one) == name and one[-2:] != ":0" and one != name for one in edge
        ):
            nodes[name].CopyFrom(constant(name, value))
        else:
            graph.node.append(constant(folded := f"{name}/_{reference.partition(':')[2] or 0}__cf", value))
            for node in graph.node:
                node.input[:] = [folded if source == reference else source for source in node.input]
    prune(graph, request)


class _Layers:
    """Finds the convolutions and products whose constant weights only one node's result depends on."""

    def __init__(self, graph: Any, request: Request) -> None:
        self.nodes = by_name(graph)
        self._uses = collections.Counter(node_name(source) for node in graph.node for source in node.input)
        self._uses.update(request.ends)

    def value(self, reference: str) -> Any:
        node = self.nodes[node_name(reference)]
        return value_of(node) if node.op == "Const" else None

    def scale(self, reference: str, factors: Any) -> bool:
        """Multiplies each output channel of that layer, if it is such a one."""
        layer = self.nodes[node_name(reference)]
        if layer.op not in _WITH_WEIGHTS or (weights := self.value(layer.input[1])) is None:
            return False
        is_turned = "transpose_b" in layer.attr and layer.attr["transpose_b"].b
        channels = weights.shape[-2:] if layer.op.startswith("Depthwise") else weights.shape[-1:]
        is_shared = max(self._uses[layer.name], self._uses[node_name(layer.input[1])]) > 1
        if is_turned or is_shared or factors.size != np.prod(channels):
            return False
        stored = self.nodes[node_name(layer.input[1])]
        stored.CopyFrom(constant(stored.name, weights * factors.reshape(channels)))
        return True


def fold_batch_norms(graph: Any, request: Request) -> None:
    layers = _Layers(graph, request)
    for node in graph.node:
        factors = layers.value(node.input[1]) if node.op == "Mul" else None
        if factors is not None and factors.shape[-1:] == (factors.size,):
            layer = layers.nodes[node_name(node.input[0])]
            if "data_format" not in layer.attr or layer.attr["data_format"].s == b"NHWC":
                if layers.scale(layer.name, factors):
                    name = node.name
                    node.CopyFrom(layer)
                    node.name = name
    prune(graph, request)


def fold_old_batch_norms(graph: Any, request: Request) -> None:
    layers = _Layers(graph, request)
    others = {node_name(one) for node in graph.node for one in node.input if one.partition(":")[2] not in ("", "0")}
    for node in [node for node in graph.node if "BatchNorm" in node.op and "Grad" not in node.op]:
        values = [layers.value(source) for source in node.input[1:5]]
        if node.name in others or any(value is None or not value.size for value in values):
            continue
        if node.op == "BatchNormWithGlobalNormalization":
            (mean, variance, offset, scale), epsilon = values, node.attr["variance_epsilon"].f
            scale = scale if node.attr["scale_after_normalization"].b else 1
        else:
            (scale, offset, mean, variance), epsilon = values, node.attr["epsilon"].f
        factors = (scale / np.sqrt(variance + epsilon)).astype(mean.dtype)
        if layers.scale(node.input[0], factors):
            bias = constant(f"{node.name}_bn_offset", offset - mean * factors)
            attributes = {key: node.attr[key] for key in ("T", "data_format") if key in node.attr}
            node.CopyFrom(tf.NodeDef(name=node.name, op="BiasAdd", input=[node.input[0], bias.name], attr=attributes))
            graph.node.append(bias)
    prune(graph, request)


TRANSFORMS = [fold_constants, fold_batch_norms, fold_old_batch_norms]
