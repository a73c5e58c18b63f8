"""Counts the ops of a call for gradients by making it again in a copy of the graph, with the old gradient functions.

Their ops cannot be counted one function at a time, since a loop keeps each forward value for the first that reads it.
The copy is made only if a later random op needs a seed.
"""

import contextlib
import functools
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

import tensorflow.compat.v1 as tf

from tf1compat.backend import patch
from tf1compat.backend.active import before, since
from tf1compat.backend.internals import control_flow_state, gradients_util
from tf1compat.seeds import counter, rehearsal
from tf1compat.seeds.replica import Replica

_CONTROL_FLOW = "Enter", "Exit", "Switch", "Merge", "NextIteration"


class _Built(NamedTuple):
    """What an op's gradient function gave in the real graph."""

    counted: int
    results: Any


class _Call(NamedTuple):
    graph: tf.Graph
    size: int
    context: Any
    arguments: Any
    built: dict[str, _Built]


def install() -> None:
    patch.wrap(gradients_util, "_GradientsHelper", _differentiate)
    patch.wrap(gradients_util, "_MaybeCompile", _note_what_is_built)
    if before("1.9"):
        patch.wrap(gradients_util, "_MarkReachedOps", _reach_through_integers)
    if before("1.6"):
        patch.wrap(control_flow_state._GradLoopState, "AddForwardAccumulator", _stack_without_size)
    if before("1.4"):
        patch.wrap(control_flow_state._GradLoopState, "GetRealValue", _keep_constants_too)
    if before("1.2"):
        patch.wrap(control_flow_state._ControlFlowState, "ProcessUnusedLoopExits", _leave_unreached_entries)


def takes_over(op: tf.Operation) -> bool:
    return _is_copy(op.graph) and not op.type.endswith(_CONTROL_FLOW)


def gradient(types: Iterable[str], op: tf.Operation, *gradients: Any) -> Any:
    """A program's own function is not called twice, so what it built the first time stands in for it."""
    start = counter.op_count()
    if old := rehearsal.old_gradient(types):
        with contextlib.suppress(Exception):
            return old(op, *gradients)
    built = op.graph._tf1compat_built.get(op.name, _Built(0, [None] * len(op.inputs)))
    results = rehearsal.stand_in(built.results)
    counter.count_ops(start + built.counted - counter.op_count())
    return results


def _is_copy(graph: tf.Graph) -> bool:
    return hasattr(graph, "_tf1compat_built")


def _differentiate(stock: Callable[..., Any], *arguments: Any, **keywords: Any) -> Any:
    graph = tf.get_default_graph()
    is_outermost = not _is_copy(graph) and getattr(graph, "_tf1compat_noting", None) is None
    if graph.building_function or not (is_outermost and rehearsal.has_old_code()):
        return stock(*arguments, **keywords)
    given = tf.nest.map_structure(lambda value: value, (arguments, keywords))  # The caller may reuse its lists.
    call = _Call(graph, graph.num_operations(), graph._get_control_flow_context(), given, {})
    start, graph._tf1compat_noting = counter.op_count(), call.built
    try:
        result = stock(*arguments, **keywords)
    finally:
        graph._tf1compat_noting = None
    counter.correct_later(functools.partial(_miscount, stock, call, counter.op_count() - start), graph)
    return result


def _note_what_is_built(stock: Callable[..., Any], scope: str, op: tf.Operation, *arguments: Any) -> Any:
    start = counter.op_count()
    results = stock(scope, op, *arguments)
    if (built := getattr(tf.get_default_graph(), "_tf1compat_noting", None)) is not None:
        built[op.name] = _Built(counter.op_count() - start, results)
    return results


def _miscount(differentiate: Callable[..., Any], call: _Call, counted: int) -> int:
    """How many more ops the old release built than were counted, or 0 if the copy fails."""
    # What 1.15 worked out about shapes, it remembered for the whole graph.
    caches = call.graph._tf1compat_caches = getattr(call.graph, "_tf1compat_caches", ({}, {}))
    with contextlib.suppress(Exception), rehearsal.scratch_graph() as graph:
        replica = Replica(call.graph, call.size, [call.arguments, call.context])
        graph._tf1compat_built = call.built
        graph._bcast_grad_args_cache, graph._reduced_shape_cache = caches
        graph._set_control_flow_context(replica.twin_of(call.context))
        start, (arguments, keywords) = counter.op_count(), replica.twin_of(call.arguments)
        differentiate(*arguments, **keywords)
        return counter.op_count() - start - counted
    return 0


def _reach_through_integers(stock: Callable[..., Any], starts: Any, reached: set[Any], *functions: Any) -> None:
    """So the gradient of `tf.zeros(tf.shape(x))` was built too, though nothing used it."""
    if not _is_copy(tf.get_default_graph()):
        return stock(starts, reached, *functions)
    pending = list(starts)
    while pending:
        if (op := pending.pop()) not in reached:
            reached.add(op)
            pending += (user for output in op.outputs for user in output.consumers())
    return None


def _stack_without_size(stock: Callable[..., Any], state: Any, *arguments: Any, **keywords: Any) -> Any:
    """A stack had no constant for its size before 1.4. In 1.5 it took the loop's own limit, if there was one."""
    has_limit = state.forward_context.maximum_iterations is not None
    counter.count_ops(-(before("1.4") or (since("1.5") and has_limit)))
    return stock(state, *arguments, **keywords)


def _keep_constants_too(stock: Callable[..., Any], state: Any, value: Any) -> Any:
    if _is_copy(value.graph) and value.op.type == "Const" and value.name not in state.history_map:
        state.grad_context.Exit()
        history = state.AddForwardAccumulator(value)
        state.grad_context.Enter()
        state.history_map[value.name] = state.AddBackpropAccumulatedValue(history, value)
    return stock(state, value)


def _leave_unreached_entries(stock: Callable[..., Any], state: Any, pending: Any, ends: Any) -> Any:
    """A loop's input that depends on nothing that is asked for got no gradient."""
    return stock(state, pending.copy() if _is_copy(tf.get_default_graph()) else pending, ends)
