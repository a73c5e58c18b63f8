"""Transforms that store weights more coarsely."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import tensorflow.compat.v1 as tf

from tf1compat.changes.graph_transforms.request import Request, constant, value_of


def _weights(graph: Any, least_size: int) -> Iterator[tuple[Any, Any, float, float]]:
    """Each large constant with its range, which is widened if it is a single point."""
    for node in list(graph.node):
        if (
            node.op == "Const"
            and node.attr["dtype"].type == tf.float32
            and (value := value_of(node)).size >= least_size
        ):
            yield node, value, float(value.min()), float(value.max())


def _apart(low: float, high: float) -> float:
    return high if high != low else low + 1 if abs(low) < 1e-6 else 2 * low if low > 0 else low / 2


def round_weights(graph: Any, request: Request) -> None:
    steps = int(request.one("num_steps", "256"))
    for node, value, low, high in _weights(graph, 16):
        width = np.float32((_apart(low, high) - low) / steps)
        node.CopyFrom(constant(node.name, low + (np.floor((value - low) / width) + 0.5) * width))


def quantize_weights(graph: Any, request: Request) -> None:
    for node, value, low, high in _weights(graph, int(request.one("minimum_size", "1024"))):
        low = min(low, 0.0)
        high = _apart(low, max(high, 0.0))
        scale = 255 / (high - low)
        levels = np.clip(np.floor(value * scale + 0.5) + np.floor(0.5 - low * scale), 0, 255).astype(np.uint8)
        stored = {"const": levels.view(tf.quint8.as_numpy_dtype), "min": np.float32(low), "max": np.float32(high)}
        parts = [constant(f"{node.name}_quantized_{part}", content) for part, content in stored.items()]
        attributes = {"T": tf.AttrValue(type=tf.quint8.as_datatype_enum), "mode": tf.AttrValue(s=b"MIN_FIRST")}
        node.CopyFrom(tf.NodeDef(name=node.name, op="Dequantize", input=[part.name for part in parts], attr=attributes))
        graph.node.extend(parts)


TRANSFORMS = [round_weights, quantize_weights]
