"""Moves a read of a variable before an update that it did not wait for, which is the order of the reference.

A batch norm that is built once for training and once for inference, with a `cond` to pick one, is the usual case.
"""

from tf1compat.migration.port.expressions import Obj, Ref, free_refs, objects, refs
from tf1compat.migration.port.program import Call, Program


def read_before_updates(program: Program) -> None:
    for run in program.runs:
        for writer in [call for call in program.calls if call.writes & run.writes and call.kind != "update"]:
            for holder in objects(writer.expr)[:1]:
                if not run.read_first.isdisjoint(program.things[holder.key].members or [holder.key]):
                    _move_readers(program.calls, writer, holder)


def _move_readers(calls: list[Call], writer: Call, holder: Obj) -> None:
    """Each takes along what it needs, unless that needs the writer."""
    start = calls.index(writer)
    held_back, free = set(refs(writer.target)), []
    for call in calls[start + 1 :]:
        if call.writes or call.is_ordered or not held_back.isdisjoint(free_refs(call.expr)):
            held_back.update(refs(call.target))
        else:
            free.append(call)
    moved: list[Call] = []
    needed: set[Ref] = set()
    for call in reversed(free):
        if holder in objects(call.expr) or not needed.isdisjoint(refs(call.target)):
            moved.insert(0, call)
            needed.update(free_refs(call.expr))
    calls[start:] = [*moved, *(call for call in calls[start:] if call not in moved)]
