"""The graph's side of chance: what has no seed or depends on a race, and which law a draw follows."""

import collections
import operator
import re

from . import op_kinds

MYPY = False
if MYPY:
    from typing import Any, Callable, Iterator  # noqa: F401

_SEED_INPUT = {"ShuffleDataset": 2, "ShuffleAndRepeatDataset": 2, "SamplingDataset": 2, "RandomDataset": 0}
_ARITHMETIC = {"Add": operator.add, "Sub": operator.sub, "Mul": operator.mul, "Div": operator.truediv}
_ARITHMETIC["RealDiv"] = operator.truediv
_STANDARD_DRAWS = ("RandomUniform", "RandomStandardNormal", "TruncatedNormal")


def kind_of(op_type):
    # type: (str) -> str
    return re.sub(r"^Experimental|V\d$", "", op_type)


def seeds_of(op):
    # type: (Any) -> list[int]
    """As the script built it."""
    return getattr(op, "_tf1compat_seeds", None) or [op.get_attr("seed"), op.get_attr("seed2")]


def set_seeds(op, seeds):
    # type: (Any, list[int]) -> None
    """It works only until a session has seen the op."""
    op._tf1compat_seeds = seeds_of(op)
    for name, seed in zip(["seed", "seed2"], seeds):
        set_integer(op, name, seed)


def set_integer(op, name, value):
    # type: (Any, str, int) -> None
    attribute = op.node_def.attr[name]
    attribute.i = int(value)
    if getattr(op, "_c_op", None) is not None:  # Then node_def was a copy.
        op._set_attr(name, attribute)


def law_of_draw(op):
    # type: (Any) -> dict[str, Any]
    """What a random op draws from, apart from its inputs."""
    law = {"draw": kind_of(op.type)}  # type: dict[str, Any]
    if "Sampler" in op.type or op.type.startswith("SampleDistorted"):
        for name in "range_max distortion unique aspect_ratio_range area_range max_attempts".split():
            if name in op.node_def.attr:
                law[name] = op.get_attr(name)
    return law


def law_of_initializer(tensor):
    # type: (Any) -> dict[str, Any] | None
    """For the usual initial value, which is a standard draw times a number plus a number."""
    draws = []  # type: list[Any]
    shift, at_one = _evaluate(tensor, 0.0, draws), _evaluate(tensor, 1.0, [])
    if shift is None or at_one is None or len(draws) != 1:
        return None
    return {"draw": draws[0].type, "scale": at_one - shift, "shift": shift}


def _evaluate(tensor, drawn, draws):
    # type: (Any, float, list[Any]) -> float | None
    op, kind = tensor.op, kind_of(tensor.op.type)
    if kind in _STANDARD_DRAWS:
        draws.append(op)
        return drawn
    if kind == "Const" and tensor.get_shape().ndims == 0:
        proto = op.get_attr("value")
        return next(iter(list(proto.float_val) + list(proto.double_val)), None)
    if kind == "Identity":
        return _evaluate(op.inputs[0], drawn, draws)
    if kind not in _ARITHMETIC:
        return None
    left = _evaluate(op.inputs[0], drawn, draws)
    count = len(draws)
    right = None if left is None else _evaluate(op.inputs[1], drawn, draws)
    if right is None or (kind.endswith("Div") and (len(draws) > count or not right)):
        return None
    return _ARITHMETIC[kind](left, right)


def sources(op):
    # type: (Any) -> Iterator[Any]
    """The op and all that it depends on, through queues and iterators too."""
    seen, pending = set(), [op]  # type: set[str], list[Any]
    while pending:
        op = pending.pop()
        if op.name not in seen:
            seen.add(op.name)
            yield op
            pending += [tensor.op for tensor in op.inputs]
            if op_kinds.is_container(op):
                pending += filter(op_kinds.fills_container, op.outputs[0].consumers())
            elif op_kinds.takes_handle(op) or "Unstage" in op.type:
                pending += filter(
                    op_kinds.is_container if op.inputs else op_kinds.is_enqueue, op.graph.get_operations()
                )


def is_by_chance(op):
    # type: (Any) -> bool
    """Whether two runs of the same program may get different values from it, whatever Python gives it."""
    graph = op.graph
    runners = graph.get_collection("queue_runners")
    threads = collections.Counter(_filled_queue(each, runner) for runner in runners for each in runner.enqueue_ops)
    crowded = {name for name, count in threads.items() if count > 1}
    for each in sources(op):
        if op_kinds.is_random(each):
            if not any(seeds_of(each)):
                return True
        elif each.name in crowded or each.type.startswith(("RandomShuffleQueue", "RecordInput")):
            return True
        elif "Dataset" in each.type or "Iterator" in each.type:
            if _node_is_by_chance(each.node_def, lambda name: graph.get_operation_by_name(name).node_def, graph):
                return True
    return False


def _filled_queue(op, runner):
    # type: (Any, Any) -> str
    """A runner may fill another queue than the one that it closes."""
    return op.inputs[0].op.name if hasattr(op, "inputs") and op_kinds.is_enqueue(op) else runner.queue.name


def _node_is_by_chance(node, find, graph):
    # type: (Any, Callable[[str], Any], Any) -> bool
    if "sloppy" in node.attr and node.attr["sloppy"].b:
        return True
    if "seed" in node.attr and "seed2" in node.attr:
        return not (node.attr["seed"].i or node.attr["seed2"].i)
    if kind_of(node.op) in _SEED_INPUT:
        seeds = [find(name.split(":")[0]) for name in node.input[_SEED_INPUT[kind_of(node.op)] :][:2]]
        if all(seed and seed.op == "Const" and not any(seed.attr["value"].tensor.int64_val) for seed in seeds):
            return True
    for attribute in node.attr.values():
        function = getattr(graph, "_functions", {}).get(attribute.func.name)
        if function is not None:
            definition = getattr(function, "cached_definition", None) or function.definition
            nodes = {inner.name: inner for inner in definition.node_def}
            if any(_node_is_by_chance(inner, nodes.get, graph) for inner in nodes.values()):
                return True
    return False
