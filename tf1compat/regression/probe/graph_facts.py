"""What the recorder knows about one graph: its variables, and where each op came from."""

import collections
import contextlib
import re
import threading

from . import op_kinds
from .chance import kind_of, set_integer
from .control_flow import ControlFlow
from .source import digest

MYPY = False
if MYPY:
    from typing import Any, Callable, Iterator  # noqa: F401

    from .source import Site, Sources  # noqa: F401

# A variable is read and set through the ops that it was born with, so that no op is added.
Variable = collections.namedtuple("Variable", "op value initializer")
# The running totals of a Keras metric. Each release resets them at other moments.
_KERAS_METRICS = re.compile(r"keras/(src/)?metrics(\.py|/)")
_thread = threading.local()


@contextlib.contextmanager
def unrestricted():
    # type: () -> Iterator[None]
    """Lets this thread feed constants and fetch from a branch. Python forbids both; the runtime does not."""
    _thread.unrestricted = True
    try:
        yield
    finally:
        _thread.unrestricted = False


def _unless_unrestricted(check):
    # type: (Callable[[Any], bool]) -> Callable[[Any], bool]
    return lambda element: getattr(_thread, "unrestricted", False) or check(element)


class GraphFacts(object):
    def __init__(self, graph, sources):
        # type: (Any, Sources) -> None
        self.graph = graph
        self.control_flow = ControlFlow()
        self.variables = collections.OrderedDict()  # type: dict[str, Variable]
        self.initializers = set()  # type: set[str]
        self.plans = collections.OrderedDict()  # type: collections.OrderedDict[Any, Any]
        self.hidden_draws = 0
        self.seeded = set()  # type: set[str]  # The random ops whose seeds have been recorded.
        self._sources = sources
        self._bookkeeping = set()  # type: set[str]
        self._places = {}  # type: dict[str, str]
        self._draws_at = collections.Counter()  # type: dict[str, int]
        self._version = 0
        self._sites = {}  # type: dict[str, Site]
        graph.is_feedable = _unless_unrestricted(graph.is_feedable)
        graph.is_fetchable = _unless_unrestricted(graph.is_fetchable)

    def refresh(self):
        # type: () -> list[Any]
        """Takes in the ops built since the last run, which the runtime has not seen. Returns the hidden draws."""
        if self.graph.version == self._version:
            return []
        new = sorted((op for op in self.graph.get_operations() if op._id > self._version), key=lambda op: op._id)
        for op in new:
            if op_kinds.is_assignment(op) and op_kinds.is_variable(op.inputs[0].op):
                self._add_variable(op.inputs[0].op, op)
            elif op_kinds.is_random(op) and self.site(op).call:
                place = digest(self.site(op).call, kind_of(op.type))
                self._draws_at[place] += 1
                self._places[op.name] = digest(place, self._draws_at[place])
        for op in new:
            if op_kinds.is_epoch_counter(op) and op.inputs[0].op.name.endswith("epochs"):
                self.variables.pop(op.inputs[0].op.name, None)  # It belongs to the queue threads.
        self._version = new[-1]._id if new else self._version
        draws = [op for op in new if op_kinds.is_random(op) and self.control_flow.may_hide(op.outputs[0])]
        if any(self.control_flow.scope(op.outputs[0]).loops for op in draws):
            for op in filter(op_kinds.is_enter, new):
                set_integer(op, "parallel_iterations", 1)  # Turns that overlap would race for the draws.
        return draws

    def place(self, op, part):
        # type: (Any, Any) -> str
        """Stands for a part of a random op in every release, whatever the op's name."""
        return digest(self._places[op.name], part) if op.name in self._places else ""

    def site(self, op):
        # type: (Any) -> Site
        """The line that built an op. A gradient is put down to the op that it is the gradient of."""
        if op.name not in self._sites:
            self._sites[op.name] = self._sources.site((forward_op(op) or op).traceback)
        return self._sites[op.name]

    def describe(self, name, role, op):
        # type: (str, str, Any) -> dict[str, Any]
        site = self.site(op)
        entry = {"name": name, "role": role, "op": op.type, "order": op._id}
        entry.update(file=site.file, line=site.line, code=site.code)
        if name in self._bookkeeping:
            entry["bookkeeping"] = True
        if forward_op(op) is not None:
            entry["gradient_of"] = forward_op(op).name
        return entry

    def _add_variable(self, op, assignment):
        # type: (Any, Any) -> None
        if op.name in self.variables or not assignment.name.startswith(op.name + "/"):
            return
        self.initializers.add(assignment.name)
        if op.type == "VarHandleOp" and any(_KERAS_METRICS.search(frame[0]) for frame in op.traceback or ()):
            self._bookkeeping.add(op.name)
        if op.type == "VarHandleOp":
            reads = [each for each in op.outputs[0].consumers() if each.type == "ReadVariableOp"]
            reads = [each for each in reads if not each.control_inputs and op_kinds.has_value(each.outputs[0])]
            if reads:
                self.variables[op.name] = Variable(op, min(reads, key=lambda each: each._id).outputs[0], assignment)
        else:
            self.variables[op.name] = Variable(op, op.outputs[0], assignment)


def forward_op(op):
    # type: (Any) -> Any
    return getattr(op, "_original_op", None)


def variable_behind(tensor):
    # type: (Any) -> str | None
    """The variable that a reference or handle leads back to."""
    while op_kinds.is_reference(tensor):
        if op_kinds.is_variable(tensor.op):
            return tensor.op.name
        if not len(tensor.op.inputs) or op_kinds.is_back_edge(tensor.op):
            break
        tensor = tensor.op.inputs[0]
    return None
