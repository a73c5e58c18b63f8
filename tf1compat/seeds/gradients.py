"""Books each gradient function as the ops that it built on the old release."""

import contextlib
import functools
from collections.abc import Callable, Mapping
from typing import Any

from tf1compat.backend import patch
from tf1compat.backend.active import before
from tf1compat.backend.internals import control_flow_ops, control_flow_state, indexed_slices, ops
from tf1compat.seeds import counter, recounting
from tf1compat.seeds.counts.gradients import BY_SHAPES

_OLDER_TYPES = {"AddV2": ("Add",), "RealDiv": ("Div",), "SelectV2": ("Select",), "FloorMod": ("Mod",)}


def install(counts: Mapping[str, int | None], doubt: Callable[[str], None]) -> None:
    """The keys are op types, alone or with a digit each for static inputs and a scalar output. None is for today's."""
    find = ops.get_gradient_function

    def old_count(op: ops.Operation, gradients: tuple[Any, ...]) -> int | None:
        if any(isinstance(gradient, indexed_slices.IndexedSlices) for gradient in gradients):
            doubt(f"the sparse gradient of {op.type}")
            return None
        by_shapes = BY_SHAPES[op.type](op) if op.type in BY_SHAPES and op.type in _kinds(op) else None
        return listed_count(op) if by_shapes is None else by_shapes

    def listed_count(op: ops.Operation) -> int | None:
        for kind in _kinds(op):
            if kind in counts:
                return counts[kind]
            static = all(tensor.shape.is_fully_defined() for tensor in op.inputs)
            if (key := f"{kind}:{static:d}{op.outputs[0].shape.ndims == 0:d}") in counts:
                return counts[key]
        doubt(f"the gradient of {op.type}")
        with_other_shapes = {count for key, count in counts.items() if key.startswith(f"{_kinds(op)[0]}:")}
        return with_other_shapes.pop() if len(with_other_shapes) == 1 else None

    def counting(op: ops.Operation, *gradients: Any) -> Any:
        graph = ops.get_default_graph()
        start = counter.op_count(graph)
        result = find(op)(op, *gradients)
        if graph.seed is not None and (op.type in BY_SHAPES or counter.op_count(graph) != start):
            context = op._get_control_flow_context()
            if context is not None and context.GetWhileContext() is not None:
                doubt("gradients through a loop")
            elif (count := old_count(op, gradients)) is not None:
                counter.count_ops(start + count - counter.op_count(graph), graph)
            if op.type.startswith("FusedBatchNorm") and "Grad" not in op.type:
                doubt("the gradient of a fused batch norm")
                result[0]._tf1compat_lost_results = 2 * op.get_attr("is_training")
        return result

    def get_gradient_function(op: ops.Operation) -> Any:
        if recounting.takes_over(op) and (op.graph._is_function(op.type) or find(op)):
            return functools.partial(recounting.gradient, _kinds(op))
        function = find(op)
        if op.graph.seed is None:
            doubt("gradients that were built before the seed was set")
            return function
        return None if function is None else counting

    patch.assign(ops, "get_gradient_function", get_gradient_function)
    patch.wrap(control_flow_ops, "tuple", _gate)
    recounting.install()
    if before("1.11"):
        _count_zeros_without_pivot()


def _kinds(op: ops.Operation) -> tuple[str, ...]:
    """The types under which an old release may have registered its gradient."""
    with contextlib.suppress(ValueError):
        return (op.get_attr("_gradient_op_type").decode(),)
    bare = op.type[:-2] if op.type[-2:-1] == "V" else op.type
    return op.type, *_OLDER_TYPES.get(op.type, ()), bare + "V2", bare


def _gate(stock: Any, tensors: Any, *arguments: Any, **keywords: Any) -> Any:
    """The gradient of a fused batch norm had two more results, and an optimizer gated each."""
    if isinstance(tensors, list | tuple) and tensors:
        counter.count_ops(getattr(tensors[0], "_tf1compat_lost_results", 0))
    return stock(tensors, *arguments, **keywords)


def _count_zeros_without_pivot() -> None:
    """The zero gradient of a branch that is not taken has since gained an Identity."""
    stock = control_flow_state.ZerosLike

    def zeros(op: ops.Operation, index: int) -> Any:
        counter.count_ops(-op.type.endswith("Switch"))
        return stock(op, index)

    patch.assign(control_flow_state, "ZerosLike", zeros)
