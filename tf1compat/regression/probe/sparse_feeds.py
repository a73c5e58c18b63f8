"""Sorts the entries of a fed sparse matrix that is only multiplied. Each SciPy lists them in an order of its own."""

import numpy as np

from .graph_facts import forward_op

MYPY = False
if MYPY:
    from typing import Any  # noqa: F401

    from .plan import Plan  # noqa: F401


def in_order(plan, feeds):
    # type: (Plan, dict[str, Any]) -> dict[str, Any]
    """The feeds to replace."""
    found, running = {}, set(plan.ops)
    for op in plan.ops:
        entries = _entries(op)
        if entries and all(tensor.name in feeds for tensor in entries) and _is_only_multiplied(entries, running):
            order = np.lexsort(np.transpose(feeds[entries[0].name])[::-1])
            found.update({tensor.name: np.asarray(feeds[tensor.name])[order] for tensor in entries})
    return found


def _entries(op):
    # type: (Any) -> list[Any]
    """The indices and the values that it multiplies or splits."""
    start = {"SparseTensorDenseMatMul": 0, "SparseSplit": 1}.get(op.type)
    return [] if start is None else list(op.inputs)[start : start + 2]


def _is_only_multiplied(entries, running):
    # type: (list[Any], set[Any]) -> bool
    names = [tensor.name for tensor in entries]
    users = {op for tensor in entries for op in tensor.consumers()} & running
    takers = {op for op in users if [tensor.name for tensor in _entries(op)] == names}
    for split in (op for op in takers if op.type == "SparseSplit"):
        count = len(split.outputs) // 3
        parts = zip(split.outputs[:count], split.outputs[count:])
        if not all(_is_only_multiplied(list(part), running) for part in parts):
            return False
    return all(op in takers or forward_op(op) in takers for op in users)
