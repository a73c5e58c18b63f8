"""Private TensorFlow names that the recurrent library builds on, and its loop."""

from collections.abc import Callable
from typing import Any

import tensorflow.compat.v1 as tf
from tensorflow.python.ops import control_flow_util, gen_rnn_ops
from tensorflow.python.training.saving.saveable_object import SaveableObject, SaveSpec
from tensorflow.python.util import nest

__all__ = ["SaveSpec", "SaveableObject", "cache_variable_reads", "gen_rnn_ops", "nest", "repeatable_loop"]


def cache_variable_reads(scope: tf.VariableScope) -> None:
    """Has the scope's variables read once, on the device that uses them. Inside a loop the copy would go stale."""
    if scope.caching_device is None and not tf.executing_eagerly():
        context = tf.get_default_graph()._get_control_flow_context()
        if control_flow_util.GetContainingWhileContext(context) is None:
            scope.set_caching_device(lambda operation: operation.device)


def repeatable_loop(
    while_loop: Callable[..., Any], condition: Callable[..., Any], body: Callable[..., Any], start: Any, **options: Any
) -> Any:
    """A while loop whose iterations draw seeded random numbers in order.

    Iterations that overlap race for each random op's stream. The old executor nearly always took them in order,
    and today's does not, so such a loop runs one iteration at a time.
    """
    if tf.executing_eagerly():
        return while_loop(condition, body, start, **options)
    graph = tf.get_default_graph()
    outer = graph._get_control_flow_context()
    contexts = []

    def watched_body(*values: Any) -> Any:
        contexts.append(graph._get_control_flow_context())
        return body(*values)

    before = graph.num_operations()
    result = while_loop(condition, watched_body, start, **options)
    built = graph.get_operations()[before:]
    if contexts[0] not in (None, outer) and any(map(_is_seeded, built)):
        contexts[0]._tf1compat_as_written = {"_parallel_iterations": contexts[0].parallel_iterations}
        contexts[0]._parallel_iterations = 1
        for operation in built:
            if control_flow_util.IsLoopEnter(operation) and operation._get_control_flow_context() is contexts[0]:
                operation._set_attr("parallel_iterations", tf.AttrValue(i=1))
    return result


def _is_seeded(operation: tf.Operation) -> bool:
    """Whether this is a seeded random op that runs in every iteration, which an initializer does not."""
    if not operation.type.startswith(("Random", "Multinomial", "TruncatedNormal")):
        return False
    attributes = operation.node_def.attr
    is_seeded = any(name in attributes and attributes[name].i for name in ("seed", "seed2"))
    return is_seeded and control_flow_util.IsInWhileLoop(operation)
