"""Settles the race in a run of several optimizers, where one may update what the gradient of another still reads.

Any order is a correct run of the old graph. This takes the one in which everything is read first, as TensorFlow 2 does.
"""

from . import op_kinds

MYPY = False
if MYPY:
    from typing import Any  # noqa: F401

    from .plan import Plan  # noqa: F401


def to_compute_first(plan, wanted):
    # type: (Plan, list[Any]) -> list[Any]
    """The tensors to fetch beforehand and then feed. `wanted` are live, and are to be recorded."""
    if len({op.name.partition("/update_")[0] for op in plan.ops if op_kinds.is_optimizer(op)}) < 2:
        return []
    late, found = set(), list(wanted)  # type: set[Any], list[Any]
    for op in plan.ops:
        sources = [tensor.op for tensor in op.inputs] + list(op.control_inputs)
        if op_kinds.is_optimizer(op) or not late.isdisjoint(sources):
            late.add(op)
        if op in late or op_kinds.is_update(op) or op_kinds.is_switch(op):
            found.extend(tensor for tensor in op.inputs if plan.guards(tensor) == [])
    early = {
        tensor.name: tensor
        for tensor in found
        if tensor.op not in late and tensor.op.type != "Const" and tensor.name not in plan.fed
    }
    return [tensor for tensor in early.values() if op_kinds.is_stable(tensor)]
