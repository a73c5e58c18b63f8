"""From 1.1 on, a maximum or minimum kept its first operand unless the second beat it, which a NaN never does."""

from typing import Any

from tensorflow.python.framework import dtypes

from tf1compat.backend.active import since
from tf1compat.backend.kernels.nodes import Replacement

KINDS = {"Maximum": "Less", "Minimum": "Greater"}


def skip_second_nan(nodes: Replacement) -> None:
    if nodes.main.op in KINDS and nodes.dtype in (dtypes.float32, dtypes.float64) and since("1.1"):
        first, second = nodes.operation.inputs
        # A leaky ReLU has its NaNs in both, and is too common to pay for a second op.
        if second.op.type != "Const" and _unscaled(first) is not _unscaled(second):
            is_beaten = nodes.add(KINDS[nodes.main.op], *nodes.inputs)
            nodes.become("SelectV2", is_beaten, *reversed(nodes.inputs))


def _unscaled(tensor: Any) -> Any:
    factors = [each for each in tensor.op.inputs if each.op.type != "Const"] if tensor.op.type == "Mul" else []
    return factors[0] if len(factors) == 1 else tensor
