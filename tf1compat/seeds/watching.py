"""Watches each call of a TensorFlow function, and notes those that may have built another number of ops than they did.

A call is trusted only where the probes confirm its count: names/tables/same-ops.tsv lists those.
"""

import functools
import inspect
from typing import Any

import tensorflow.compat.v1 as tf

from tf1compat.backend.active import release
from tf1compat.backend.internals import SymbolicTensor
from tf1compat.errors import notice
from tf1compat.names.table import Entry, read_rows
from tf1compat.releases import span
from tf1compat.seeds import counter, counts, rehearsal

# These build no ops, or look at their caller's frame, or make graphs of their own.
_LEFT_ALONE = tuple(
    f"{module}."
    for module in "app config contrib.eager contrib.learn errors estimator examples flags gfile io.gfile keras lite "
    "logging nest python python_io resource_loader saved_model sysconfig test tpu".split()
) + ("compat.as_", "compat.forward", "enable_", "disable_", "executing_", "reset_default_graph")
_has_warned = False


@functools.cache
def _confirmed() -> frozenset[str]:
    return frozenset(call for call, releases in read_rows("same-ops.tsv") if release() in span(releases))


def warn_of_doubts(graph: tf.Graph) -> None:
    """Called as an op takes its seed from the count."""
    global _has_warned
    if (doubts := counter.unverified(graph)) and not (_has_warned or hasattr(graph, "_tf1compat_is_scratch")):
        _has_warned = True
        notice(
            f"random values may differ from those of TensorFlow {release()}: with only a graph seed they depend on how "
            f"many ops came before, and that is not verified for {doubts[0].partition('|')[0]}"
        )


def doubt_unless_confirmed(name: str, shapes: str = "static") -> None:
    if f"{name}|{shapes}" not in _confirmed():
        counter.doubt(f"tf.{name}|{shapes}")


def watched(entry: Entry | None, function: Any) -> Any:
    if entry is None or entry.kind not in ("function", "value") or entry.name.startswith(_LEFT_ALONE):
        return function
    name, count = entry.name, counts.for_function(entry.name)
    is_plain = count is None and {f"{name}|static", f"{name}|dynamic"} <= _confirmed()
    if is_plain or not inspect.isroutine(function) or hasattr(function, "_is_watched"):
        return function
    signature = inspect.signature(function)

    @functools.wraps(function)
    def call(*arguments: Any, **keywords: Any) -> Any:
        graph = tf.get_default_graph()
        start, counted, doubts = graph.version, counter.op_count(graph), len(counter.unverified(graph))
        brought = counter.bringing_ops(context := graph._get_control_flow_context())
        result = function(*arguments, **keywords)
        if graph.version != start and graph is tf.get_default_graph():
            brought = counter.bringing_ops(context) - brought
            values = (*arguments, *keywords.values())
            more = count(counts.Call(signature.bind(*arguments, **keywords), graph, start, brought)) if count else 0
            counter.count_ops(more or 0, graph)
            if more is None:
                counter.doubt(f"tf.{name}")
            else:
                doubt_unless_confirmed(name, "static" if all(map(_is_static, values)) else "dynamic")
            if graph.seed is not None and len(counter.unverified(graph)) > doubts:
                old_ops = rehearsal.ops_of_call(name, function, graph.version - start - brought, arguments, keywords)
                if old_ops is not None:
                    counter.count_ops(counted + brought + old_ops - counter.op_count(graph), graph)
        return result

    # Lets pickle find it again, and tools that do not follow __wrapped__ see its parameters.
    call.__module__, call.__qualname__ = "tf1compat.api.served", name
    vars(call).update(_is_watched=True, __signature__=signature)
    return call


def _is_static(value: Any) -> bool:
    if isinstance(value, (list, tuple)) and value and isinstance(value[0], SymbolicTensor):
        return all(map(_is_static, value))
    return not isinstance(value, SymbolicTensor) or value.shape.is_fully_defined()
