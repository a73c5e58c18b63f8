"""Settles the races in a run, where an op may read a variable before or after another updates it.

Any order is a correct run of the old graph. This takes the one in which everything is read first, as TensorFlow 2 does.
"""

import collections

from . import op_kinds
from .plan import ancestors, written_by

MYPY = False
if MYPY:
    from typing import Any, Container  # noqa: F401

    from .plan import Plan  # noqa: F401


def to_compute_first(plan, wanted):
    # type: (Plan, list[Any]) -> list[Any]
    """With several optimizers, the tensors to fetch beforehand and then feed. `wanted` are live, to be recorded."""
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


def racing_reads(plan):
    # type: (Plan) -> dict[str, list[Any]]
    """For each variable that an op may read before or after its update, the tensors to feed so that it is before."""
    updates = [(op, name) for op in plan.ops for name in written_by(op) if name in plan.facts.variables]
    in_loops = {name for op, name in updates if op.outputs and plan.facts.control_flow.scope(op.outputs[0]).loops}
    earlier, later = _orders(plan.ops, [op for op, _ in updates], plan.fed)
    masks = collections.defaultdict(int)  # type: dict[str, int]
    for index, (_, name) in enumerate(updates):
        masks[name] |= 1 << index
    found = {}
    for name, mask in masks.items():
        variable = plan.facts.variables[name].op
        if variable.type == "VarHandleOp":
            # Each read of a resource is a copy, so only the moment of the read is open.
            reading = [op for op in variable.outputs[0].consumers() if op.type == "ReadVariableOp" and op in earlier]
            reading = [
                op for op in reading if not (earlier[op] & mask or op.control_inputs or later[op] & mask == mask)
            ]
            reads = [op.outputs[0] for op in reading if plan.guards(op.outputs[0]) == []]
            if reads and name not in in_loops:
                found[name] = reads
            continue
        reads = [op.outputs[0] for op in variable.outputs[0].consumers() if op.type == "Identity" and op in earlier]
        reads = [read for read in reads if op_kinds.has_value(read) and plan.guards(read) == []]
        views, readers = _followed(reads, earlier)
        # A fetched view shows the updated value, and so does a reader that waits for the update.
        is_read_late = any(view.name == each.name for view in views for each in plan.elements)
        is_read_late |= any(earlier[op] & mask for op in readers + [read.op for read in reads])
        if not is_read_late and name not in in_loops and any(later[op] & mask != mask for op in readers):
            found[name] = reads
    return found


def _orders(ops, updates, fed):
    # type: (list[Any], list[Any], frozenset[str]) -> tuple[dict[Any, int], dict[Any, int]]
    """For each op, a bit for each update that must come before it; and for each that it must precede, or that it is."""
    own = collections.defaultdict(int)  # type: dict[Any, int]
    for index, op in enumerate(updates):
        own[op] |= 1 << index
    sources = {op: [each.op for each in op.inputs if each.name not in fed] + list(op.control_inputs) for op in ops}
    earlier, later = dict.fromkeys(ops, 0), {op: own[op] for op in ops}
    before = None
    while before != (earlier, later):  # The back edge of a loop takes a further pass.
        before = dict(earlier), dict(later)
        for op in ops:
            for source in sources[op]:
                earlier[op] |= earlier[source] | own[source]
        for op in reversed(ops):
            for source in sources[op]:
                later[source] |= later[op]
    return earlier, later


def _followed(reads, running):
    # type: (list[Any], Container[Any]) -> tuple[list[Any], list[Any]]
    """The tensors that share the memory of these, and the ops that use their values."""
    views, readers = list(reads), []
    for view in views:
        for op in view.consumers():
            if op in running and (op_kinds.is_view(op) or op_kinds.is_enter(op)) and op.inputs[0].name == view.name:
                views.extend(op.outputs)
            elif op in running and not op_kinds.takes_only_shape(op):
                readers.append(op)
    return views, readers


def unordered_writes(plan):
    # type: (Plan) -> set[str]
    """The variables that a run reads and then writes twice, in no fixed order, as a shared batch norm does."""
    writes, found = collections.defaultdict(list), set()  # type: dict[str, list[Any]], set[str]
    for op in filter(op_kinds.is_update, plan.ops):
        for name in written_by(op):
            writes[name].append(op)
    for name, ops in writes.items():
        for first, second in zip(ops, ops[1:]):
            before = ancestors([second.inputs[-1]] + list(second.control_inputs), plan.fed)
            if first not in before and any(op.name == name for op in before):
                found.add(name)
    return found
