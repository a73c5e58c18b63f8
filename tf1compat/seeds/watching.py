"""Makes a function count as the ops that it once built, and end in an op of the old name.

Graph-level seeds depend on the count, and `get_tensor_by_name` on the name. Most functions need neither. For those that
do, names/tables/corrections.tsv has what `tools/sweep.py fit` measured against the real releases.
"""

import functools
import inspect
from typing import Any, NamedTuple

import tensorflow.compat.v1 as tf

from tf1compat.backend.active import release
from tf1compat.backend.internals import SymbolicTensor
from tf1compat.errors import notice
from tf1compat.names.table import Entry, read_rows
from tf1compat.releases import span
from tf1compat.seeds import counter

# These build no ops, or look at their caller's frame, or make graphs of their own.
_LEFT_ALONE = tuple(
    f"{module}."
    for module in "app compat config contrib.learn errors estimator examples flags gfile io.gfile keras lite logging "
    "nest python python_io resource_loader saved_model sysconfig test tpu".split()
) + ("enable_", "disable_", "executing_", "contrib.eager.", "reset_default_graph")
_MOST_DOUBTS = 10_000
_has_warned = False


class Correction(NamedTuple):
    """How many more ops it built, with static and with dynamic shapes; None where that is not known."""

    static: int | None = None
    dynamic: int | None = None
    last_op: str = ""


def _count(cell: str) -> int | None:
    return None if cell == "?" else int(cell)


@functools.cache
def _table() -> dict[str, Correction]:
    return {
        name: Correction(_count(static), _count(dynamic), "".join(last_op))
        for its_release, names, static, dynamic, *last_op in read_rows("corrections.tsv")
        if release() in span(its_release)
        for name in names.split()
    }


def doubt(call: str) -> None:
    if len(doubts := counter.unverified()) < _MOST_DOUBTS:
        doubts.append(call)


def warn_of_doubts(graph: tf.Graph) -> None:
    """Called as an op takes its seed from the count."""
    global _has_warned
    if (doubts := counter.unverified(graph)) and not _has_warned:
        _has_warned = True
        notice(
            f"random values may differ from those of TensorFlow {release()}: with only a graph seed they depend on how "
            f"many ops came before, and that is not verified for {doubts[0].partition('|')[0]}"
        )


def corrected(entry: Entry | None, function: Any) -> Any:
    if (
        entry is None
        or entry.kind != "function"
        or entry.name.startswith(_LEFT_ALONE)
        or not inspect.isroutine(function)
    ):
        return function
    correction = _table().get(entry.name, Correction())
    if correction == (0, 0, "") or hasattr(function, "_is_corrected"):
        return function

    @functools.wraps(function)
    def call(*arguments: Any, **keywords: Any) -> Any:
        graph = tf.get_default_graph()
        before = graph.version
        result = function(*arguments, **keywords)
        if graph.version != before and graph is tf.get_default_graph():
            is_static = all(map(_is_static, (*arguments, *keywords.values())))
            extra = correction.static if is_static else correction.dynamic
            if extra is None:
                doubt(f"tf.{entry.name}|{'static' if is_static else 'dynamic'}")
            else:
                counter.count_ops(extra, graph)
            if correction.last_op and isinstance(result, SymbolicTensor):
                return _ending_in(correction.last_op, result, keywords.get("name"))
        return result

    # Lets pickle find it again, and tools that do not follow __wrapped__ see its parameters.
    call.__module__, call.__qualname__ = "tf1compat.api.served", entry.name
    vars(call).update(_is_corrected=True, __signature__=inspect.signature(function))
    return call


def _is_static(value: Any) -> bool:
    return not isinstance(value, SymbolicTensor) or value.shape.is_fully_defined()


def _ending_in(last_op: str, result: Any, given_name: Any) -> Any:
    graph = result.graph
    head, _, tail = last_op.partition("/")
    prefix = graph.get_name_scope() + "/" * bool(graph.get_name_scope())
    if given_name and not tail:
        return result
    own_scope = result.op.name.removeprefix(prefix).partition("/")[0]
    is_in_old_scope = own_scope.rstrip("0123456789").removesuffix("_") == head or own_scope == head or bool(given_name)
    name = prefix + own_scope if is_in_old_scope else graph.unique_name(head)
    name += f"/{tail}" * bool(tail)
    try:
        graph.get_operation_by_name(name)
    except KeyError:
        with counter.counted_as(0):
            return tf.identity(result, name + "/")
    return result
