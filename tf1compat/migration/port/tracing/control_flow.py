"""Handlers for the functions that take a function: branches, loops and recurrent networks."""

import contextlib
import functools
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import tensorflow.compat.v1 as tf

from tf1compat.migration.port.expressions import NONE, Block, Expr, Node, Seq, apply, is_call_of, lit, refs, substituted
from tf1compat.migration.port.program import every_call
from tf1compat.migration.port.tracing.builder import Builder, Unsupported
from tf1compat.migration.port.tracing.handlers import handles
from tf1compat.migration.port.tracing.tracer import Handling


def _tensors(value: Any) -> list[Any]:
    return [leaf for leaf in tf.nest.flatten(value) if leaf is not None and not isinstance(leaf, tf.Operation)]


def _flat(builder: Builder, value: Any) -> Expr:
    return Seq(tuple(builder.encode(leaf, bare=False) for leaf in _tensors(value)), True)


def _single(expr: Expr) -> Expr:
    return (*expr.parts, NONE)[0] if isinstance(expr, Seq) and len(expr.parts) < 2 else expr


def _followed(
    builder: Builder,
    name: str,
    function: Callable[..., Any],
    found: dict[str, Block],
    parameters: Callable[[Any], Any] = _tensors,
    result: Callable[[Builder, Any], Expr] = _flat,
) -> Callable[..., Any]:
    """The function, which now also leaves what it builds in `found`."""

    def follow(*arguments: Any) -> Any:
        with builder.block(name, parameters(arguments)) as block:
            value = function(*arguments)
            with contextlib.suppress(Unsupported):
                block.result = result(builder, value)
                found[name] = block
                builder.notes[block] = value
        return value

    return follow


@handles("ops/cond:cond")
def _cond(builder: Builder, given: dict[str, Any]) -> Handling:
    predicate, start = builder.encode(given["pred"], bare=False), builder.mark()
    found: dict[str, Block] = {}
    for name, *parameters in ("if_true", "true_fn", "fn1"), ("if_false", "false_fn", "fn2"):
        for parameter in parameters:
            if callable(given[parameter]):
                given[parameter] = _followed(builder, name, given[parameter], found)
    result = yield None
    if len(found) != 2:
        raise Unsupported
    leaves = [tf.nest.flatten(builder.notes[block]) for block in found.values()]
    kept = [all(_tensors(leaf) for leaf in pair) for pair in zip(*leaves)]
    for block, own in zip(found.values(), leaves):
        assert isinstance(block.result, Seq)
        wanted = [keep for keep, leaf in zip(kept, own) if _tensors(leaf)]
        block.result = _single(Seq(tuple(part for part, keep in zip(block.result.parts, wanted) if keep), True))
    results = [leaf for leaf, keep in zip(tf.nest.flatten(result), kept) if keep]
    expr = apply("tf.cond", predicate, *found.values())
    builder.add(results[0] if len(results) == 1 else results or None, expr, start, draws=())


@handles("framework/tensor:Tensor.set_shape")
def _set_shape(builder: Builder, given: dict[str, Any]) -> Handling:
    """Counts those that tell something new. They are not ported, but a loop may rely on them."""
    before = str(given["self"].shape)
    yield None
    builder.notes["declared shapes"] = builder.notes.get("declared shapes", 0) + (str(given["self"].shape) != before)


@handles("ops/while_loop:while_loop")
def _while_loop(builder: Builder, given: dict[str, Any]) -> Handling:
    first, start = _flat(builder, given["loop_vars"]), builder.mark()
    found: dict[str, Block] = {}
    given["cond"] = _followed(builder, "proceed", given["cond"], found, result=lambda _, v: _single(_flat(builder, v)))
    given["body"] = _followed(builder, "advance", given["body"], found)
    options = {}
    if given["maximum_iterations"] is not None:
        options["maximum_iterations"] = builder.encode(given["maximum_iterations"])
    if given["shape_invariants"] is not None:
        pairs = zip(_tensors(given["loop_vars"]), tf.nest.flatten(given["shape_invariants"]))
        shapes = [NONE if isinstance(v, tf.TensorArray) else builder.encode(tf.TensorShape(s)) for v, s in pairs]
        options["shape_invariants"] = Seq(tuple(apply("tf.TensorShape", shape) for shape in shapes), True)
    declared = builder.notes.get("declared shapes", 0)
    result = yield None
    if len(found) != 2:
        raise Unsupported
    name = "tf.while_loop" if declared == builder.notes.get("declared shapes", 0) else "steady_loop"
    expr = apply(name, found["proceed"], found["advance"], first, **options)
    builder.add(_tensors(result), expr, start, draws=())


@handles("ops/map_fn:map_fn", "changes/core/loops:map_fn")
def _map_fn(builder: Builder, given: dict[str, Any]) -> Handling:
    items, start = builder.nest(given["elems"]), builder.mark()
    found: dict[str, Block] = {}
    given["fn"] = _followed(builder, "for_each", given["fn"], found, list, Builder.nest)
    result = yield None
    if not found:
        raise Unsupported
    dtypes = builder.nest(tf.nest.map_structure(lambda each: each.dtype, result))
    builder.add(result, apply("tf.map_fn", found["for_each"], items, fn_output_signature=dtypes), start, draws=())


@handles("ops/functional_ops:scan", "changes/core/loops:scan")
def _scan(builder: Builder, given: dict[str, Any]) -> Handling:
    items, first, start = builder.nest(given["elems"]), builder.nest(given["initializer"]), builder.mark()
    options = {"reverse": lit(True)} if given.get("reverse") else {}
    found: dict[str, Block] = {}
    given["fn"] = _followed(builder, "accumulate", given["fn"], found, list, Builder.nest)
    result = yield None
    if not found:
        raise Unsupported
    builder.add(result, apply("tf.scan", found["accumulate"], items, first, **options), start, draws=())


@handles("changes/rnn/base:step")
def _step(builder: Builder, given: dict[str, Any]) -> Handling:
    network = builder.notes.get("network")
    if network is None or network["cell"] is not given["cell"]:
        return
    with builder.block("cell", [given["inputs"], given["state"]], is_control_flow=False) as block:
        result = yield None
        block.result = Seq((builder.encode(result[0], bare=False), builder.nest(result[1])), True)
    network["steps"].append(block)


@handles("changes/rnn/base:first_state")
def _first_state(builder: Builder, given: dict[str, Any]) -> Handling:
    state = yield None
    if network := builder.notes.get("network"):
        network.setdefault("state", builder.nest(state))


def _network(name: str, builder: Builder, given: dict[str, Any]) -> Handling:
    cell, inputs, start = given["cell"], given["inputs"], builder.mark()
    items = [inputs] if name == "dynamic_rnn" else inputs
    if not all(map(tf.is_tensor, items)) or tf.nest.is_nested(cell.output_size):
        raise Unsupported
    sequence, lengths = builder.encode(inputs), builder.encode(given["sequence_length"], bare=False)
    options: dict[str, Expr] = {} if lengths == NONE else {"lengths": lengths}
    options |= {"time_major": lit(True)} if given.get("time_major") else {}
    outer, network = builder.notes.get("network"), {"cell": cell, "steps": []}
    builder.notes["network"] = network
    try:
        outputs, state = yield None
    finally:
        builder.notes["network"] = outer
    first, *later = network["steps"]
    if name == "dynamic_rnn":
        kinds = [op.type for op in builder.ops[start.ops :]]
        stopped_early = "Minimum" in kinds[: kinds.index("Enter")]
        if lengths != NONE and not stopped_early and any(call.draws for call in every_call(first.calls)):
            options["stop_early"] = lit(False)
        if outputs.dtype != tf.nest.flatten(state)[-1].dtype:
            options["dtype"] = builder.encode(outputs.dtype)
    draws = tuple(draw for block in later for call in every_call(block.calls) for draw in call.draws)
    call = builder.add(None, apply(name, first, sequence, network["state"], **options), start, draws=draws)
    call.target = Seq((builder.pattern(outputs, whole=True), builder.unpacked(state)), True)
    builder.learned.update(refs(call.target))
    if name == "dynamic_rnn":
        call.expr = _use_own_batch_size(builder, start, call.expr, sequence, bool(given["time_major"]))


def _use_own_batch_size(builder: Builder, start: Any, expr: Expr, sequence: Expr, time_major: bool) -> Expr:
    """The zero state took its size from the transposed inputs, which nothing else needs. Equal parts become one."""
    size = Node("tf.shape({})[%d]" % time_major, (sequence,), "batch_size")
    firsts: dict[Expr, Expr] = {}
    same = {}
    for call in builder.made[start.calls :]:
        if is_call_of(call.expr, "tf.zeros") and call.target in refs(expr.parts[2]):  # type: ignore[union-attr]
            assert isinstance(call.expr, Node)
            shape = call.expr.parts[0]
            if isinstance(shape, Seq) and shape.parts:
                call.expr = replace(call.expr, parts=(Seq((size, *shape.parts[1:])), *call.expr.parts[1:]))
                same[call.target] = firsts.setdefault(call.expr, call.target or NONE)
    return substituted(expr, same)


@handles("changes/rnn/dynamic:bidirectional_dynamic_rnn")
def _bidirectional(builder: Builder, given: dict[str, Any]) -> Handling:
    inputs, start = builder.encode(given["inputs"]), builder.mark()
    outputs, states = yield None
    made = builder.made[start.calls :]
    directions = [call.expr for call in made if isinstance(call.expr, Node) and call.expr.name == "dynamic_rnn"]
    if len(directions) != 2 or directions[0].form != directions[1].form:
        raise Unsupported
    forward, backward = directions
    zeros: dict[Expr, Any] = {}
    for call in (call for call in made if is_call_of(call.expr, "tf.zeros") and call.target):
        call.expr = substituted(call.expr, {backward.parts[1]: inputs})
        zeros.setdefault(call.expr, call.target)
    same = {call.target: zeros[call.expr] for call in made if is_call_of(call.expr, "tf.zeros") and call.target}
    cells, _, firsts = (Seq(pair, True) for pair in zip(forward.parts[:3], backward.parts[:3]))
    parts = cells, inputs, substituted(firsts, same), *forward.parts[3:]
    expr = Node(forward.form.replace("dynamic_rnn", "bidirectional_rnn"), parts, "bidirectional_rnn")
    call = builder.add(None, expr, start, draws=())
    call.target = builder.unpacked((outputs, states))
    builder.learned.update(refs(call.target))


handles("changes/rnn/dynamic:dynamic_rnn")(functools.partial(_network, "dynamic_rnn"))
handles("changes/rnn/static:static_rnn")(functools.partial(_network, "static_rnn"))
