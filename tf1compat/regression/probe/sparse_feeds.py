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
    products = {op for op in plan.ops if op.type == "SparseTensorDenseMatMul"}
    pairs = {(op.inputs[0].name, op.inputs[1].name): op for op in products}
    found = {}
    for (indices, values), product in pairs.items():
        same = {op for op in products if (op.inputs[0].name, op.inputs[1].name) == (indices, values)}
        users = {op for tensor in list(product.inputs)[:2] for op in tensor.consumers()}.intersection(plan.ops)
        if indices in feeds and values in feeds and all(op in same or forward_op(op) in same for op in users):
            order = np.lexsort(np.transpose(feeds[indices])[::-1])
            found.update({name: np.asarray(feeds[name])[order] for name in (indices, values)})
    return found
