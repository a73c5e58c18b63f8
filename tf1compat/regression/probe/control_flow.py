"""Works out, from the edges alone, which tensors lie in a loop or in one branch of a cond.

Fetching such a tensor fails the whole run unless its branch is taken. Imported graphs have no contexts to ask.
"""

import collections

from . import op_kinds

MYPY = False
if MYPY:
    from typing import Any  # noqa: F401

# `guards` holds the (name of a predicate, value) pairs that must all be true for the tensor to be computed.
Scope = collections.namedtuple("Scope", "loops guards")
UNKNOWN_GUARD = ("", True)


class ControlFlow(object):
    def __init__(self):
        # type: () -> None
        self._scopes = {}  # type: dict[str, Scope]
        self._stateless = set()  # type: set[str]  # Ops with no state above them.

    def may_hide(self, tensor):
        # type: (Any) -> bool
        """Whether it is in a loop, or in a branch whose condition may not be known before the step."""
        scope = self.scope(tensor)
        if scope.loops or UNKNOWN_GUARD in scope.guards:
            return True
        return any(self._depends_on_state(tensor.graph.get_tensor_by_name(name).op) for name, _ in scope.guards)

    def _depends_on_state(self, op):
        # type: (Any) -> bool
        seen, pending = set(), [op]  # type: set[str], list[Any]
        while pending:
            op = pending.pop()
            if op.name not in seen and op.name not in self._stateless:
                if op_kinds.is_stateful(op):
                    return True
                seen.add(op.name)
                pending += [tensor.op for tensor in op.inputs] + list(op.control_inputs)
        self._stateless |= seen
        return False

    def scope(self, tensor):
        # type: (Any) -> Scope
        pending = [tensor.op]
        while pending:
            op = pending[-1]
            if op.name in self._scopes:
                pending.pop()
                continue
            sources = [each.op for each in _forward_inputs(op)] + list(op.control_inputs)
            unknown = [source for source in sources if source.name not in self._scopes]
            if unknown:
                pending.extend(unknown)
            else:
                self._scopes[op.name] = self._combine(op)
        return self._of_output(tensor)

    def _of_output(self, tensor):
        # type: (Any) -> Scope
        scope = self._scopes[tensor.op.name]
        if scope.loops or not op_kinds.is_switch(tensor.op):
            return scope
        predicate = tensor.op.inputs[1]
        while predicate.op.type == "Identity" or op_kinds.is_switch(predicate.op):
            predicate = predicate.op.inputs[0]
        return Scope(0, scope.guards | {(predicate.name, bool(tensor.value_index))})

    def _combine(self, op):
        # type: (Any) -> Scope
        data = [self._of_output(tensor) for tensor in _forward_inputs(op)]
        scopes = data + [self._scopes[source.name] for source in op.control_inputs]
        loops = max([0] + [scope.loops for scope in scopes])
        if op_kinds.is_merge(op) and not loops:
            shared = frozenset.intersection(*[scope.guards for scope in data])
            rest = [scope.guards - shared for scope in data]
            alone = {guard for guards in rest if len(guards) == 1 for guard in guards}
            always = not all(rest) or any((name, not value) in alone for name, value in alone)
            return Scope(0, shared if always else shared | {UNKNOWN_GUARD})
        guards = frozenset().union(*[scope.guards for scope in scopes])  # type: frozenset[Any]
        return Scope(loops + op_kinds.is_enter(op) - op_kinds.is_exit(op), guards)


def _forward_inputs(op):
    # type: (Any) -> list[Any]
    return [tensor for tensor in op.inputs if not op_kinds.is_back_edge(tensor.op)]
