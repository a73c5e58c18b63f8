"""Chooses and describes the intermediate tensors that `--watch` asks for."""

import collections
import zlib

from . import globs, op_kinds
from .graph_facts import forward_op, variable_behind
from .plan import Tap
from .source import digest

MYPY = False
if MYPY:
    from typing import Any  # noqa: F401

    from .plan import Plan  # noqa: F401

_SAME_OP = {"AddV2": "Add", "RealDiv": "Div", "SelectV2": "Select"}


def watched(plan, patterns):
    # type: (Plan, list[str]) -> list[Tap]
    if plan.watched is None:
        taps = _intermediates(plan) + _variable_gradients(plan)
        plan.watched = [tap for tap in taps if globs.matches(patterns, tap.entry["name"], "watch")]
    return plan.watched


def _intermediates(plan):
    # type: (Plan) -> list[Tap]
    """Every tensor that can be fetched and means something.

    Releases build the inside of a statement and the backward pass differently, so such a tensor carries a `recipe`
    to tell whether its namesake is the same thing. The others are a statement's results, and have a `place`.
    """
    facts = plan.facts
    fetched = {element.name for element in plan.elements}
    recipes = {}  # type: dict[str, str]
    taps = []
    results = collections.defaultdict(list)
    for op in plan.ops:
        for tensor in op.outputs:
            if _is_backward(op) or not (tensor.name in fetched or _is_result(facts, tensor)):
                recipes[tensor.name] = _recipe(tensor, recipes)
        if op_kinds.is_plumbing(op) or op_kinds.input_role(op) or op_kinds.is_summary(op) or op_kinds.makes_handle(op):
            continue
        for tensor in op_kinds.meaningful_outputs(op):
            guards = plan.guards(tensor) if op_kinds.is_stable(tensor) and tensor.name not in plan.fed else None
            if guards is None:
                continue
            entry = dict(facts.describe(tensor.name, "watch", op), statement=facts.site(op).statement)
            if tensor.name in recipes:
                entry["recipe"] = recipes[tensor.name]
            elif facts.site(op).call:
                results[facts.site(op).call].append((entry, tensor))
            taps.append(Tap(tensor, entry, guards))
    for call, entries in results.items():
        for number, (entry, tensor) in enumerate(entries):
            entry["place"] = digest(call, number, len(entries), tensor.dtype.name)
    return taps


def _is_result(facts, tensor):
    # type: (Any, Any) -> bool
    """Whether another statement uses it, or nothing does. What the gradients use is the release's own choice."""
    users = [user for user in tensor.consumers() if not _is_backward(user)]
    if not users:
        return tensor.value_index == 0
    return any(facts.site(user).call != facts.site(tensor.op).call for user in users)


def _recipe(tensor, recipes):
    # type: (Any, dict[str, str]) -> str
    """Stands for all the ops and constants between the statement's inputs and this tensor."""
    op = tensor.op
    parts = [recipes.get(each.name, each.name) for each in op.inputs]
    if op.type == "Const":
        parts.append(str(zlib.crc32(op.get_attr("value").SerializeToString()) & 0xFFFFFFFF))
    return digest(_SAME_OP.get(op.type, op.type), tensor.value_index, *parts)


def _is_backward(op):
    # type: (Any) -> bool
    return forward_op(op) is not None or any(part.startswith("gradients") for part in op.name.split("/")[:-1])


def _variable_gradients(plan):
    # type: (Plan) -> list[Tap]
    """What reaches each variable's optimizer op, under a name that is the same in every release."""
    taps = collections.OrderedDict()  # type: dict[str, Tap]
    for op in plan.ops:
        variable = variable_behind(op.inputs[0]) if op_kinds.is_optimizer(op) else None
        for argument, tensor in zip(op.op_def.input_arg, op.inputs) if variable else ():
            suffix = {"grad": "", "delta": "", "indices": "/indices"}.get(argument.name)
            while op_kinds.is_switch(tensor.op) and suffix is not None:
                tensor = tensor.op.inputs[0]
            guards = None if suffix is None else plan.guards(tensor)
            if guards is not None:
                name = "gradient/%s%s" % (variable, suffix)
                origin = tensor.op
                while origin.type == "Identity":
                    origin = origin.inputs[0].op
                taps.setdefault(name, Tap(tensor, plan.facts.describe(name, "watch", origin), guards))
    return list(taps.values())
