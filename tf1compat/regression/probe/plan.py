"""What one combination of fetches and feeds will execute, worked out once."""

import collections

from . import chance, op_kinds
from .control_flow import UNKNOWN_GUARD
from .graph_facts import variable_behind
from .source import digest

MYPY = False
if MYPY:
    from typing import Any, Container, Iterable  # noqa: F401

    from .graph_facts import GraphFacts  # noqa: F401

# A tensor to fetch beside the script's own, if its guards hold.
Tap = collections.namedtuple("Tap", "tensor entry guards")


def ancestors(elements, fed):
    # type: (Iterable[Any], Container[str]) -> list[Any]
    """The ops that run to give these tensors and ops, in the order they were built."""
    found = {}  # type: dict[int, Any]
    pending = [getattr(element, "op", element) for element in elements if element.name not in fed]
    while pending:
        op = pending.pop()
        if op._id not in found:
            found[op._id] = op
            pending.extend(tensor.op for tensor in op.inputs if tensor.name not in fed)
            pending.extend(op.control_inputs)
    return [found[key] for key in sorted(found)]


class Plan(object):
    def __init__(self, facts, elements, fed):
        # type: (GraphFacts, list[Any], frozenset[str]) -> None
        self.facts, self.elements, self.fed = facts, elements, fed
        self.ops = ancestors(elements, fed)
        self.writers = self._find_writers()
        self.trains = any(op_kinds.is_optimizer(op) for op in self.ops)
        self.enqueues = any(op_kinds.is_enqueue(op) for op in self.ops)
        self.serves_queue = self.enqueues or (
            any(op_kinds.is_queue_size(op) for op in self.ops) and not any(op_kinds.is_dequeue(op) for op in self.ops)
        )
        self.only_takes_input = any(map(op_kinds.is_dequeue, self.ops)) and not any(map(op_kinds.is_variable, self.ops))
        self.may_wait = self.enqueues or any(op_kinds.is_dequeue(op) or op_kinds.is_python(op) for op in self.ops)
        self.is_setup = any(op_kinds.is_checkpoint_io(op) for op in self.ops) or self._only_initializes()
        self.notes = []  # type: list[str]
        self.watched = None  # type: list[Tap] | None
        self.racing_reads = None  # type: dict[str, list[Any]] | None
        self._inputs = None  # type: list[Tap] | None
        self._parameters = None  # type: list[Tap] | None
        self._repeatable = {}  # type: dict[str, bool]
        self._separable = {}  # type: dict[Any, bool]

    @property
    def inputs(self):
        # type: () -> list[Tap]
        """The dequeued batches and random draws."""
        if self._inputs is None:
            inputs, seen = [], collections.Counter()  # type: list[Tap], dict[str, int]
            for op in self.ops:
                role = op_kinds.input_role(op)
                for tensor in op.outputs if role else ():
                    if tensor.name in self.fed or not op_kinds.has_value(tensor):
                        continue
                    entry = self.facts.describe(tensor.name, str(role), op)
                    guards = self.guards(tensor)
                    if guards is None:
                        if role == "batch":  # A draw is repeated by its seeds.
                            self._note_unreachable(tensor, entry)
                        continue
                    if self.facts.site(op).call:
                        place = digest(self.facts.site(op).call, op.type.rstrip("V0123456789"))
                        seen[place] += 1
                        entry["place"] = digest(place, seen[place])
                    if role == "random":
                        entry["law"] = chance.law_of_draw(op)
                    elif chance.is_by_chance(op):
                        entry["chance"] = True
                    inputs.append(Tap(tensor, entry, guards))
            self._inputs = inputs
        return self._inputs

    @property
    def parameters(self):
        # type: () -> list[Tap]
        """The inputs of the random draws, such as shapes, bounds and logits, which a replayed draw would hide."""
        if self._parameters is None:
            self._parameters = []
            for op, guards in [(tap.tensor.op, tap.guards) for tap in self.inputs if tap.tensor.value_index == 0]:
                for index, tensor in enumerate(op.inputs if op_kinds.is_random(op) else ()):
                    tensor = getattr(tensor, "_tf1compat_given", tensor)  # Before `tf1 run` adapted it.
                    entry = self.facts.describe("%s/input_%d" % (op.name, index), "parameter", op)
                    if self.guards(tensor) is not None and op_kinds.is_stable(tensor):
                        self._parameters.append(Tap(tensor, dict(entry, place=self.facts.place(op, index)), guards))
        return self._parameters

    def guards(self, tensor):
        # type: (Any) -> list[tuple[Any, bool]] | None
        """The predicates to try before fetching a tensor, outermost first, or None if it cannot be fetched."""
        scope = self.facts.control_flow.scope(tensor)
        if scope.loops or UNKNOWN_GUARD in scope.guards:
            return None
        guards = [(self.facts.graph.get_tensor_by_name(name), value) for name, value in scope.guards]
        if not all(self._is_repeatable(predicate) for predicate, _ in guards):
            return None
        return sorted(guards, key=lambda guard: len(self.facts.control_flow.scope(guard[0]).guards))

    def is_separable(self, op, fed):
        # type: (Any, frozenset[str]) -> bool
        """Whether a dequeue whose outputs are fed can run just before the step, with the same effect as in it."""
        if (op.name, fed) not in self._separable:
            above = [each for each in ancestors([op], self.fed) if each is not op]
            self._separable[op.name, fed] = not (
                self.enqueues
                or any(op_kinds.input_role(each) or written_by(each) or op_kinds.is_python(each) for each in above)
                or any(each is op for each in ancestors(self.elements, fed))
            )
        return self._separable[op.name, fed]

    def _is_repeatable(self, tensor):
        # type: (Any) -> bool
        """Whether computing it beforehand changes nothing, and gives what the step itself will see."""
        if tensor.name not in self._repeatable:
            self._repeatable[tensor.name] = not any(
                op.name in self.writers if op_kinds.is_variable(op) else _has_effect(op)
                for op in ancestors([tensor], self.fed)
            )
        return self._repeatable[tensor.name]

    def _note_unreachable(self, tensor, entry):
        # type: (Any, dict[str, Any]) -> None
        is_in_loop = self.facts.control_flow.scope(tensor).loops
        place = "a while loop" if is_in_loop else "a branch whose condition is not known beforehand"
        self.notes.append(
            "%s (%s:%d) is in %s, so it is not replayed" % (tensor.op.name, entry["file"], entry["line"], place)
        )

    def _find_writers(self):
        # type: () -> dict[str, Any]
        return {name: op for op in self.ops for name in written_by(op)}

    def _only_initializes(self):
        # type: () -> bool
        pending = list(self.elements)
        while pending:
            op = pending.pop()
            if hasattr(op, "value_index"):  # A tensor.
                return False
            if op.type == "NoOp":
                pending.extend(op.control_inputs)
            elif not (op.name in self.facts.initializers or op_kinds.is_other_initializer(op)):
                return False
        return True


def written_by(op):
    # type: (Any) -> list[str]
    if op_kinds.is_update(op):
        targets = list(op.inputs)[:1]
    elif op_kinds.is_optimizer(op) or op_kinds.is_function_call(op):
        targets = list(op.inputs)
    else:
        return []
    return [name for name in map(variable_behind, targets) if name]


def _has_effect(op):
    # type: (Any) -> bool
    return bool(written_by(op)) or (op_kinds.is_stateful(op) and op.type not in ("ReadVariableOp", "Assert"))
