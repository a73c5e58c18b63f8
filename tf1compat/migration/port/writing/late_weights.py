"""Keeps what a gradient was when a control dependency made it wait for an update of the weights that it went through.

It then mixed the new weights with the activations from before, since reading an old variable made no copy.
"""

from tf1compat.migration.port.expressions import Block, Ref, Seq, apply, free_refs, objects, refs, substituted
from tf1compat.migration.port.program import Call, Program, Site

_REMARK = "this gradient waits for an update, and so mixes the new weights with the activations from before"


def keep_late_weights(program: Program, calls: list[Call], remarks: dict[Site, str]) -> None:
    gradients = [call for call in calls if call.updated_before]
    updated = {key for call in gradients for key in call.updated_before}
    needed: set[Ref] = set()
    late = set()
    for call in reversed(calls):
        if call in gradients or not needed.isdisjoint(refs(call.target)):
            needed.update(free_refs(call.expr))
            late.add(call)
    passed = {key for call in late - set(gradients) for key in _variables(program, call)} & updated
    for call in calls if passed else ():
        source = next(iter(free_refs(call.expr)), None)
        is_forward = isinstance(call.target, Ref) and program.values[call.target].dtype.startswith("float")
        if source and is_forward and call.kind != "update" and not passed.isdisjoint(_variables(program, call)):
            given = program.new_ref()
            function = Block("layer", Seq((given,)), [], substituted(call.expr, {source: given}))
            call.expr = apply("with_late_weights", function, source)
    remarks.update({call.site: _REMARK for call in gradients if passed})


def _variables(program: Program, call: Call) -> list[str]:
    return [key for each in objects(call.expr) for key in program.things[each.key].members or [each.key]]
