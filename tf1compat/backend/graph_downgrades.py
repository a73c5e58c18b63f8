"""Rewrites an exported graph's newer ops as older ones that give the same values."""

from collections.abc import Callable, Container, Mapping
from typing import Any

import numpy as np
import tensorflow.compat.v1 as tf


class _Rewrite:
    """Collects the nodes that compute one node's inputs in its new form."""

    def __init__(self, node: Any, constants: Mapping[str, Any]) -> None:
        self.node, self._constants = node, constants
        self.inputs = [name for name in node.input if name[0] != "^"]
        self.controls = list(node.input[len(self.inputs) :])
        self.dtype: Any = node.attr["T"] if "T" in node.attr else None
        self.added: list[Any] = []

    def known(self, index: int) -> Any:
        source = self._constants.get(self.inputs[index])
        return None if source is None else tf.make_ndarray(source.attr["value"].tensor)

    def add(self, kind: str, *inputs: str, **attributes: Any) -> str:
        name = f"{self.node.name}/old_{len(self.added)}"
        attributes = attributes or {"T": self.dtype}
        self.added.append(tf.NodeDef(name=name, op=kind, input=inputs, device=self.node.device, attr=attributes))
        return name

    def as_number(self, truth: str) -> str:
        return self.add("Cast", truth, SrcT=tf.AttrValue(type=tf.bool.as_datatype_enum), DstT=self.dtype)

    def become(self, kind: str, *inputs: str, **attributes: Any) -> None:
        kept = {name: value for name, value in self.node.attr.items() if name == "T" or name[0] == "_"}
        inputs = (*inputs, *self.controls)
        self.node.CopyFrom(
            tf.NodeDef(name=self.node.name, op=kind, input=inputs, device=self.node.device, attr=kept | attributes)
        )

    @property
    def is_numeric(self) -> bool:
        return self.dtype.type not in (tf.string.as_datatype_enum, tf.bool.as_datatype_enum)


def _divide_unless_by_zero(rewrite: _Rewrite) -> None:
    x, y = rewrite.inputs
    zeros = rewrite.add("ZerosLike", y)
    divisor = rewrite.add("Add", y, rewrite.as_number(rewrite.add("Equal", y, zeros)))
    rewrite.become("Mul", rewrite.add("RealDiv", x, divisor), rewrite.as_number(rewrite.add("NotEqual", y, zeros)))


def _select_after_broadcasting(rewrite: _Rewrite) -> None:
    if rewrite.is_numeric:
        parts = [rewrite.as_number(rewrite.inputs[0]), *rewrite.inputs[1:]]
        first, second, third = (rewrite.add("ZerosLike", part) for part in parts)
        zeros = rewrite.add("Add", rewrite.add("Add", first, second), third)
        condition, *choices = (rewrite.add("Add", part, zeros) for part in parts)
        rewrite.become("Select", rewrite.add("NotEqual", condition, zeros), *choices)


def _add_to_zeros(rewrite: _Rewrite) -> None:
    if rewrite.is_numeric and rewrite.node.attr["Tidx"].type == tf.int32.as_datatype_enum:
        value, shape = rewrite.inputs
        scalar = tf.AttrValue(tensor=tf.make_tensor_proto(0, tf.as_dtype(rewrite.dtype.type)))
        # The control input puts the constant into the same loop.
        zero = rewrite.add("Const", f"^{shape.partition(':')[0]}", dtype=rewrite.dtype, value=scalar)
        rewrite.become("Add", value, rewrite.add("Fill", shape, zero))


def _add(rewrite: _Rewrite) -> None:
    if tf.as_dtype(rewrite.dtype.type) not in (tf.uint16, tf.uint32, tf.uint64):  # Add has never taken these.
        rewrite.become("Add", *rewrite.inputs)


def _clip(rewrite: _Rewrite) -> None:
    value, low, high = rewrite.inputs
    rewrite.become("Maximum", rewrite.add("Minimum", value, high), low)


def _on_the_main_diagonal(kind: str, operands: int) -> Callable[[_Rewrite], None]:
    def downgrade(rewrite: _Rewrite) -> None:
        extras = [np.ravel(rewrite.known(index)).tolist() for index in range(operands, len(rewrite.inputs))]
        if extras in ([[0]], [[0], [0]], [[0], [-1], [-1], [0]]):
            rewrite.become(kind, *rewrite.inputs[:operands])

    return downgrade


def _with_k_as_an_attribute(rewrite: _Rewrite) -> None:
    if (k := rewrite.known(2)) is not None:
        rewrite.become("InTopK", *rewrite.inputs[:2], k=tf.AttrValue(i=int(k)))


def _suppress_without_a_score_threshold(rewrite: _Rewrite) -> None:
    if (overlap := rewrite.known(3)) is not None and rewrite.known(4) == -np.inf:
        rewrite.become("NonMaxSuppression", *rewrite.inputs[:3], iou_threshold=tf.AttrValue(f=float(overlap)))
        rewrite.node.attr.pop("T", None)


_RULES: dict[str, Callable[[_Rewrite], None]] = {
    "AddV2": _add,
    "BroadcastTo": _add_to_zeros,
    "ClipByValue": _clip,
    "DivNoNan": _divide_unless_by_zero,
    "EnsureShape": lambda rewrite: rewrite.become("Identity", *rewrite.inputs),
    "InTopKV2": _with_k_as_an_attribute,
    "MatrixDiagPartV3": _on_the_main_diagonal("MatrixDiagPart", 1),
    "MatrixDiagV3": _on_the_main_diagonal("MatrixDiag", 1),
    "MatrixSetDiagV3": _on_the_main_diagonal("MatrixSetDiag", 2),
    "NonMaxSuppressionV3": _suppress_without_a_score_threshold,
    "SelectV2": _select_after_broadcasting,
}


def downgrade(graph_def: Any, known: Container[str]) -> None:
    """A node keeps its name. One for which no rule holds stays as it is."""
    newer = [node for node in graph_def.node if node.op in _RULES and node.op not in known]
    constants = {node.name: node for node in graph_def.node if node.op == "Const"} if newer else {}
    for node in newer:
        rewrite = _Rewrite(node, constants)
        _RULES[node.op](rewrite)
        graph_def.node.extend(rewrite.added)
