"""Books each gradient function as the ops that it built on the old release."""

from collections.abc import Callable, Mapping
from typing import Any

from tf1compat.backend import patch
from tf1compat.backend.active import before
from tf1compat.backend.internals import control_flow_state, indexed_slices, ops
from tf1compat.seeds import counter
from tf1compat.seeds.counts.gradients import BY_SHAPES

_OLDER_TYPES = {"AddV2": ("Add",), "RealDiv": ("Div",), "SelectV2": ("Select",), "FloorMod": ("Mod",)}


def install(counts: Mapping[str, int | None], doubt: Callable[[str], None]) -> None:
    """The keys are op types, alone or with a digit each for static inputs and a scalar output. None is for today's."""
    find = ops.get_gradient_function

    def old_count(op: ops.Operation) -> int | None:
        if op.type in BY_SHAPES and (count := BY_SHAPES[op.type](op)) is not None:
            return count
        bare = op.type[:-2] if op.type[-2:-1] == "V" else op.type
        for kind in op.type, *_OLDER_TYPES.get(op.type, ()), bare + "V2", bare:
            if kind in counts:
                return counts[kind]
            static = all(tensor.shape.is_fully_defined() for tensor in op.inputs)
            if (key := f"{kind}:{static:d}{op.outputs[0].shape.ndims == 0:d}") in counts:
                return counts[key]
        doubt(f"the gradient of {op.type}")
        with_other_shapes = {count for key, count in counts.items() if key.startswith(f"{op.type}:")}
        return with_other_shapes.pop() if len(with_other_shapes) == 1 else None

    def counting(op: ops.Operation, *gradients: Any) -> Any:
        graph = ops.get_default_graph()
        start = counter.op_count(graph)
        result = find(op)(op, *gradients)
        if graph.seed is not None and (op.type in BY_SHAPES or counter.op_count(graph) != start):
            context = op._get_control_flow_context()
            if context is not None and context.GetWhileContext() is not None:
                doubt("gradients through a loop")
            elif any(isinstance(gradient, indexed_slices.IndexedSlices) for gradient in gradients):
                doubt(f"the sparse gradient of {op.type}")
            elif (count := old_count(op)) is not None:
                counter.count_ops(start + count - counter.op_count(graph), graph)
            if op.type.startswith("FusedBatchNorm"):
                doubt("the gradient of a fused batch norm")  # It had two more results, which an optimizer gated.
        return result

    def get_gradient_function(op: ops.Operation) -> Any:
        function = find(op)
        if op.graph.seed is None:
            doubt("gradients that were built before the seed was set")
            return function
        return None if function is None else counting

    patch.assign(ops, "get_gradient_function", get_gradient_function)
    if before("1.11"):
        _count_zeros_without_pivot()


def _count_zeros_without_pivot() -> None:
    """The zero gradient of a branch that is not taken has since gained an Identity."""
    stock = control_flow_state.ZerosLike

    def zeros(op: ops.Operation, index: int) -> Any:
        counter.count_ops(-op.type.endswith("Switch"))
        return stock(op, index)

    patch.assign(control_flow_state, "ZerosLike", zeros)
