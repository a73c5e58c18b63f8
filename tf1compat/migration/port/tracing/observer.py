"""Joins the recorder in the script's process: notes what each step runs, and hands over the program at the end."""

import glob
import pickle
import re
import sys
from typing import Any

import tensorflow.compat.v1 as tf

from tf1compat.backend.active import release
from tf1compat.migration.port.expressions import Expr, Node, Obj, Ref, is_call_of, lit, refs
from tf1compat.migration.port.program import Run, Site
from tf1compat.migration.port.tracing import branches
from tf1compat.migration.port.tracing.builder import Unsupported, described, is_writer
from tf1compat.migration.port.tracing.handlers import find_handler
from tf1compat.migration.port.tracing.prediction import find_prediction
from tf1compat.migration.port.tracing.tracer import Tracer
from tf1compat.regression.probe import op_kinds, races

_PREPROCESSING = re.compile(r"(Eager)?PyFunc|ReadFile|Decode|Parse|LookupTable|String")


class Observer:
    def __init__(self, config: dict[str, Any]) -> None:
        self._config, self._tracer = config, Tracer(config["roots"], find_handler)
        self._builder, self._program = self._tracer.builder, self._tracer.builder.program
        self._runs: dict[Any, Run] = {}
        find_handler(Observer.__init__.__code__)  # Loads the handlers now, since that would itself be followed.
        self._tracer.start()

    def before_step(self, number: int, request: Any, plan: Any) -> None:
        if self._builder.graph_number(plan.facts.graph) in self._program.other_models:
            return
        key = tuple(sorted(request.elements)), tuple(sorted(request.feeds)), tuple(sorted(plan.writers))
        if key not in self._runs:
            with self._tracer.paused(), plan.facts.graph.as_default():
                self._tracer.name_running_values()
                self._runs[key] = self._describe(request, plan)
            self._program.runs.append(self._runs[key])
        self._runs[key].steps.append(number)

    def before_repeat(self, number: int, plan: Any) -> None:
        for op in filter(op_kinds.is_random, plan.ops):
            self._program.unrecorded_draws.setdefault(op.name, number)

    def report(self) -> bytes:
        sys.settrace(None)
        self._program.branches = sorted(set(branches.one_way_branches(self._tracer)))
        self._program.release = str(release())
        sys.setrecursionlimit(max(sys.getrecursionlimit(), 20_000))
        return pickle.dumps(self._program)

    def _describe(self, request: Any, plan: Any) -> Run:
        builder, left_out = self._builder, []
        outputs: dict[str, Expr] = {}
        racing, labels = set[str](), dict[str, str]()
        pipeline, prepared = self._preprocessed(plan)
        elements = dict(request.elements)
        for element, _ in [] if plan.trains else request.elements.values():
            metrics = _metrics_in(element)
            self._watch(metrics)
            elements.update({tensor.name: (tensor, f"/{tensor.name.split('/')[-2]}#0") for tensor in metrics})
        for name, (element, position) in elements.items():
            if isinstance(element, tf.Operation) or not op_kinds.has_value(element) or element.op in pipeline:
                continue
            if element.dtype.is_integer and ("Hook" in position or "eval_step" in plan.writers):
                continue  # A framework's own count of steps.
            if op_kinds.is_update(element.op) and element.shape.ndims:
                continue  # It is fetched only so that it runs.
            key = position.rpartition("#")[0].rpartition("/")[2]
            labels |= {name: key} if key.isidentifier() and key != "caller" and "Hook" not in key else {}
            if element.dtype == tf.string:
                left_out.append((self._site(plan, element.op), "summary"))
            elif builder.known(element) is not None or not plan.writers:
                outputs[name] = self._encoded(element)
                self._name_by_position(outputs[name], position)
                racing |= {name} if plan.writers and not op_kinds.is_stable(element) else set()
        given = [tensor for tensor, _ in request.feeds.values()]
        given += [tap.tensor for tap in plan.inputs if tap.entry["role"] == "batch"]
        self._watch(prepared)
        fed = {}
        for tensor in given + prepared:
            if isinstance(ref := builder.known(tensor), Ref):
                fed[ref] = tensor.name
                self._program.values[ref].shape = described(tensor).shape
        left_out += [(self._site(plan, op), "assertion") for op in plan.ops if op.type == "Assert"]
        writes = frozenset(builder.op_key(op) for op in plan.ops if is_writer(op))
        graph = builder.graph_number(plan.facts.graph)
        prediction = find_prediction(builder, plan.ops, set(fed))
        self._watch(
            [plan.facts.graph.get_tensor_by_name(self._program.values[prediction].tensor)] if prediction else []
        )
        shares = self._shares(plan, set(fed)) if prediction else {}
        variables = self._program.things.keys()
        return Run(
            self._tracer.here(),
            graph,
            outputs,
            fed,
            writes,
            prediction,
            racing,
            written=variables & plan.writers,
            raced=variables & races.unordered_writes(plan),
            read_first=variables & races.racing_reads(plan).keys(),
            left_out=left_out,
            labels=labels,
            shares=shares,
        )

    def _shares(self, plan: Any, fed: set[Ref]) -> dict[Ref, str]:
        calls = [call for call in self._program.calls if is_call_of(call.expr, "tf.split")]
        calls = [call for call in calls if isinstance(call.expr, Node) and call.expr.parts[0] in fed]
        parts = {ref for call in calls if call.expr.parts[2] == lit(0) for ref in refs(call.target)}  # type: ignore[union-attr]
        tensors = [tensor for op in plan.ops for tensor in op.outputs if self._builder.known(tensor) in parts]
        self._watch(tensors)
        return {self._builder.known(tensor): tensor.name for tensor in tensors}  # type: ignore[misc]

    def _name_by_position(self, output: Expr, position: str) -> None:
        """`loss, state = session.run([a, b])` names what has no name yet."""
        names, index = self._tracer.here().names, re.match(r"/?(\d*)", position)[1]  # type: ignore[index]
        if isinstance(output, Ref) and not self._program.values[output].name and int(index or 0) < len(names):
            self._program.values[output].name = names[int(index or 0)].strip("_")

    def _encoded(self, tensor: Any) -> Expr:
        try:
            return self._builder.nest(tensor)
        except Unsupported:
            return Obj("")

    def _site(self, plan: Any, op: Any) -> Site:
        site = plan.facts.site(op)
        return Site(site.file, site.line)

    def _watch(self, tensors: list[Any]) -> None:
        self._program.watched += [glob.escape(tensor.name) for tensor in tensors]
        self._config["watch"] = self._program.watched

    def _preprocessed(self, plan: Any) -> tuple[set[Any], list[Any]]:
        """The ops that follow from files, strings or Python functions before any variable, and their last tensors."""
        learned, prepared = set[Any](), set[Any]()
        for op in plan.ops:
            sources = {tensor.op for tensor in op.inputs if tensor.name not in plan.fed}
            if op_kinds.is_variable(op) or sources & learned:
                learned.add(op)
            elif (_PREPROCESSING.match(op.type) and len(op.inputs)) or sources & prepared:
                prepared.add(op)
        found = [t for op in plan.ops if op in learned for t in op.inputs if t.op in prepared]
        for position, tensor in enumerate(found):  # Goes back to what the user's code handed to a layer.
            while not isinstance(self._builder.known(tensor), Ref) and len(tensor.op.inputs):
                tensor = tensor.op.inputs[0]
            found[position] = tensor
        return prepared, list(dict.fromkeys(found))


def _metrics_in(element: Any) -> list[Any]:
    """The running values of the metrics whose updates a group runs."""
    if not isinstance(element, tf.Operation):
        return []
    if element.type == "NoOp":
        return [tensor for op in element.control_inputs for tensor in _metrics_in(op)]
    return list(element.outputs[:1]) if element.name.endswith("/update_op") else []
