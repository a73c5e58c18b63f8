"""Finds what a model predicts, in case the script fetches only losses."""

from typing import Any

from tf1compat.migration.port.expressions import Ref, free_refs, is_call_of, objects, refs
from tf1compat.migration.port.program import GRADIENT, Call, Program
from tf1compat.migration.port.tracing.builder import Builder

_ACTIVATIONS = ("tf.sigmoid", "tf.tanh", "tf.nn.softmax", "tf.nn.relu")


def find_prediction(builder: Builder, ops: list[Any], fed: set[Ref]) -> Ref | None:
    """The output of the last layer. Where one network feeds another that is trained apart, as in a GAN, the first's."""
    program, values = builder.program, builder.program.values
    computed = {builder.known(tensor) for op in ops for tensor in op.outputs}
    trainers: dict[Ref, set[str]] = {ref: set() for ref in fed}  # The optimizers of the layers behind each value.
    outputs: dict[str, Ref] = {}  # The last of each optimizer's network.
    origins: dict[Ref, Ref] = {}  # What each value is, but for its shape.
    last = None
    for call in program.calls:
        sources, result = free_refs(call.expr), next(iter(refs(call.target)), None)
        if trainers.keys().isdisjoint(sources) or is_call_of(call.expr, GRADIENT):
            continue
        own, before = _trainers(program, call), set().union(*(trainers.get(ref, ()) for ref in sources))
        trainers.update(dict.fromkeys(refs(call.target), own or before))
        if own and before and own.isdisjoint(before) and result in computed and min(before) in outputs:
            return outputs[min(before)]
        if last and "cross_entropy" in getattr(call.expr, "name", ""):
            logits = [ref for ref in sources if ref in builder.learned and ref in computed]
            last = next((ref for ref in logits if len(values[ref].shape or ()) == len(values[last].shape or ())), last)
        if result and values[result].shape and result in computed:
            things = [program.things[each.key] for each in objects(call.expr)]
            is_layer = any(thing.trainable or thing.kind == "layer" for thing in things)
            origin = origins.get(sources[0], sources[0])
            if is_call_of(call.expr, "tf.reshape"):
                origins[result] = origin
            if is_layer or (origin == last and is_call_of(call.expr, *_ACTIVATIONS)):
                last = result
                outputs.update(dict.fromkeys(trainers[result], result))
    return last and _as_handed_over(program, last)


def _trainers(program: Program, call: Call) -> set[str]:
    weights = {name for each in objects(call.expr) for name in program.things[each.key].members or [each.key]}
    optimizers = {key: thing for key, thing in program.things.items() if thing.kind == "optimizer"}
    return {key for key, thing in optimizers.items() if not weights.isdisjoint(thing.members)}


def _as_handed_over(program: Program, logits: Ref) -> Ref:
    """A library's loss may have reshaped what the user's code gave it."""
    for call in reversed(program.calls):
        is_inside = call.target == logits and call.path and call.path[-1].kind == "library"
        if is_inside and is_call_of(call.expr, "tf.reshape") and (sources := free_refs(call.expr)):
            logits = sources[0] if program.values[sources[0]].tensor else logits
    return logits
