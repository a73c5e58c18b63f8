"""Chooses the CPU kernel of each heavy op. The choice follows from the graph alone, never from a timing."""

from tensorflow.core.framework.node_def_pb2 import NodeDef
from tensorflow.python.framework import ops

from tf1compat.backend.kernels import (
    einsums,
    extremes,
    full_filters,
    layouts,
    onednn,
    pool_gradients,
    reciprocals,
    simpler_forms,
)
from tf1compat.backend.kernels.nodes import Replacement

_RULES = {
    **(onednn.RULES if onednn.is_available() else {}),
    **dict.fromkeys(["SpaceToBatchND", "BatchToSpaceND"], layouts.rearrange_channels_last),
    "Einsum": einsums.as_elementwise_product,
    "MaxPool3DGrad": pool_gradients.from_gathers,
    **dict.fromkeys(["Reciprocal", "Inv"], reciprocals.by_division),
    "Softmax": reciprocals.softmax_of_one_class,
}
REPLACEABLE = frozenset({*_RULES, *extremes.KINDS, *layouts.IMAGE_INPUTS})


def replacement(operation: ops.Operation) -> list[NodeDef]:
    """The nodes that compute this op. The last has its name and its outputs."""
    nodes = Replacement(operation)
    if not {"_kernel", "_XlaCompile"} & set(nodes.main.attr):
        layouts.put_channels_last(nodes)
        full_filters.fill_in(nodes)
        extremes.skip_second_nan(nodes)
        simpler_forms.simplify(nodes)
        if nodes.main.op in _RULES and nodes.is_float32:
            _RULES[nodes.main.op](nodes)
        simpler_forms.as_forward_convolution(nodes)
    return nodes.finished()
