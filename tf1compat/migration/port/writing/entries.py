"""Decides which `tf.function`s the port has, and which calls each needs."""

import collections
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from tf1compat.migration.port.expressions import (
    NONE,
    Block,
    Expr,
    Lit,
    Node,
    Obj,
    Ref,
    Seq,
    blocks,
    free_refs,
    is_call_of,
    lit,
    objects,
    refs,
    rewritten,
    substituted,
)
from tf1compat.migration.port.program import GRADIENT, Call, Program, Run, Site, every_call
from tf1compat.migration.port.writing.names import RESERVED, RESERVED_MEMBERS, snake, unique
from tf1compat.migration.port.writing.racing_reads import read_before_updates

_PASSING_NAMES = ("_", "x", "net", "out", "output", "outputs", "h")
_OPTIMIZER_SUFFIX = re.compile(r"(_(op|step|opt|optim|optimizer|solver))+$")
_OPTIMIZER_KERNEL = re.compile(r"tf\.raw_ops\.Resource(Sparse)?Apply")
_OTHER_MODEL = "this belongs to a second model, whose variables have the first one's names and other shapes"
Recorded = Callable[[Run, str], list[Any]]  # A tensor's values in the steps of a run.


@dataclass(eq=False)
class Entry:
    runs: list[Run]
    outputs: dict[str, Expr]  # By the old tensor's name.
    writes: frozenset[str]
    name: str = ""
    calls: list[Call] = field(default_factory=list)
    inputs: dict[Ref, str] = field(default_factory=dict)  # With the old tensor's name.
    labels: dict[Ref | str, str] = field(default_factory=dict)  # What the inputs and outputs are called in the port.
    shapes: dict[Ref, tuple[int | None, ...]] = field(default_factory=dict)
    flags: dict[Ref, Lit] = field(default_factory=dict)
    draws: list[tuple[str, str]] = field(default_factory=list)
    cuts: dict[Ref, str] = field(default_factory=dict)  # Tensors that it takes as inputs, though they were not fed.
    is_reading: bool = True  # It changes no variable, at least with the switches that the script fed.
    is_derived: bool = False  # The script did not fetch this, but computed it on the way.
    is_in_training_mode: bool = False  # It drops out or normalizes by the batch, whatever its arguments are.


class Slicer:
    def __init__(self, program: Program, recorded: Recorded) -> None:
        self.program, self.recorded = program, recorded
        self.gaps = dict.fromkeys(program.other_models.values(), _OTHER_MODEL)
        self.remarks: dict[Site, str] = {}
        self.skipped: list[Run] = []
        self._site_names = {
            ref: name
            for call in program.calls
            if len(call.site.names) == len(refs(call.target))
            for ref, name in zip(refs(call.target), call.site.names)
        }
        crowded = collections.Counter(call.site for call in program.calls if call.kind == "input")
        for call in (call for call in program.calls if crowded[call.site] > 1):  # Such as a dictionary of placeholders.
            self._site_names |= {ref: name for ref in refs(call.target) if (name := program.values[ref].name)}
        self._output_names = {
            name: self._name(expr, name) for run in program.runs for name, expr in run.outputs.items()
        }
        self._output_names |= {name: snake(key) for run in program.runs for name, key in run.labels.items()}
        for ref, name in self._site_names.items():
            program.values[ref].name = program.values[ref].name or name.strip("_")
        self._see_through_aliases()
        writes = frozenset().union(*(run.writes for run in program.runs))
        for call in program.calls:
            _prune_blocks(call, writes)
        read_before_updates(program)
        self.index()

    def index(self) -> None:
        self.producers = {ref: call for call in self.program.calls for ref in refs(call.target)}
        self._uses = {call: free_refs(call.expr) for call in self.program.calls}

    def entries(self) -> list[Entry]:
        merged: dict[Any, Entry] = {}
        for run in self.program.runs:
            entry = Entry([run], dict(run.outputs), run.writes)
            if not self._drop_gaps(entry):
                continue
            entry.is_reading = self._is_reading(entry)
            if not self._is_of_the_model(entry):
                self.skipped.append(run)
                continue
            first = merged.setdefault((run.graph, run.writes, frozenset(entry.inputs)), entry)
            if first is not entry:
                first.runs.append(run)
                first.outputs.update(entry.outputs)
                self.slice(first)
        entries = list(merged.values())
        for entry in entries:
            self._add_loss(entry)
        entries += self._derived_prediction(entries)
        for entry in entries:
            entry.is_in_training_mode = self._is_in_training_mode(entry)
        self._christen(entries)
        self._settle_updates(entries)
        return entries

    def slice(self, entry: Entry) -> None:
        fed = {ref: name for run in entry.runs for ref, name in run.fed.items()}
        fed |= entry.cuts
        pending = [call for call in self.program.calls if call.writes & entry.writes]
        pending.append(Call(None, Node("", tuple(entry.outputs.values()))))
        live, inputs = set(pending), set()
        while pending:
            call = pending.pop()
            for ref in self._uses[call] if call in self._uses else free_refs(call.expr):
                if ref in fed:
                    inputs.add(ref)
                elif ref not in self.producers:
                    call.gap = "it uses a tensor from inside a branch or a loop"
                elif self.producers[ref] not in live:
                    live.add(self.producers[ref])
                    pending.append(self.producers[ref])
        entry.calls = [call for call in self.program.calls if call in live]
        entry.inputs = {
            ref: fed[ref] for ref in sorted(inputs, key=lambda ref: (not self.program.values[ref].shape, ref.number))
        }

    def _gaps_in(self, entry: Entry) -> dict[Site, str]:
        self.slice(entry)
        found = {call.site: call.gap for call in every_call(entry.calls) if call.gap}
        unfed = [call for call in every_call(entry.calls) if call.kind == "input"]
        found |= {call.site: "this input is read inside a loop or a branch, and was not recorded" for call in unfed}
        lost = entry.writes.difference(*(call.writes for call in entry.calls))
        if Obj("") in entry.outputs.values() or (lost and not found):
            what = min(lost).partition(":")[2] if lost else "something"
            found[entry.runs[0].site] = f"it runs {what}, which was not built by a call that could be followed"
        return found

    def _drop_gaps(self, entry: Entry) -> bool:
        """Leaves out the results that cannot be translated. False if the updates cannot."""
        gaps = self._gaps_in(entry)
        self.gaps.update(gaps)
        if gaps:
            if self._gaps_in(replace(entry, outputs={})):
                return False
            alone = {name: Entry(entry.runs, {name: expr}, frozenset()) for name, expr in entry.outputs.items()}
            entry.outputs = {name: entry.outputs[name] for name in alone if not self._gaps_in(alone[name])}
            self.slice(entry)
        return True

    def _is_reading(self, entry: Entry) -> bool:
        switches = [name for ref, name in entry.inputs.items() if self.program.values[ref].dtype == "bool"]
        is_off = any(not any(value.any() for value in self.recorded(entry.runs[0], name)) for name in switches)
        return not entry.writes or (is_off and entry.writes == _switched_writes(entry.calls, entry.writes))

    def _add_loss(self, entry: Entry) -> None:
        """A training step returns its loss, even if the script did not look at it."""
        values = self.program.values
        if not any(values[ref].dtype.startswith("float") for expr in entry.outputs.values() for ref in refs(expr)):
            for call in entry.calls:
                target = refs(call.expr)[0] if is_call_of(call.expr, GRADIENT) else None
                if target and values[target].shape == ():
                    entry.outputs[values[target].tensor] = target
                    self._output_names[values[target].tensor] = snake(values[target].name or "loss")

    def _is_of_the_model(self, entry: Entry) -> bool:
        """Not a look at a batch or a variable, nor the loop's setting of a rate."""
        used = [each for call in entry.calls for each in objects(call.expr)]
        if not entry.is_reading:
            return len(used) > 1 or any(call.kind == "update" for call in entry.calls)
        kinds = {self.program.values[ref].dtype[:3] for expr in entry.outputs.values() for ref in refs(expr)}
        if kinds <= {"int", "boo"} and not entry.inputs and not any(call.draws for call in entry.calls):
            return False  # Such as a count of parameters, or a test of the step.
        has_variables = any(thing.trainable for thing in self.program.things.values())
        return bool(entry.calls and (used or (entry.inputs and not has_variables)))

    def _is_prediction(self, entry: Entry) -> bool:
        shapes = [self.program.values[ref].shape for expr in entry.outputs.values() for ref in refs(expr)]
        sizes = [self.program.values[ref].shape for ref in entry.inputs]
        return entry.is_reading and any(shape != () for shape in shapes) and any(size != () for size in sizes)

    def _derived_prediction(self, entries: list[Entry]) -> list[Entry]:
        """A function that needs no labels, if the script ran none: a part of a step, or the last layer's output."""
        own = [entry for entry in entries if self._is_prediction(entry)]
        candidates = []
        for entry in own:
            rows = {
                name: expr
                for name, expr in entry.outputs.items()
                if self._is_prediction(replace(entry, outputs={name: expr}))
            }
            candidates.append(Entry(entry.runs[:1], rows, frozenset(), is_derived=True))
        for entry in [] if own else entries:
            ranks = {
                name: len(self.program.values[expr].shape or ())
                for name, expr in entry.outputs.items()
                if isinstance(expr, Ref)
            }
            for name in [name for name in ranks if ranks[name] > 1][:1]:
                candidates.append(Entry(entry.runs[:1], {name: entry.outputs[name]}, frozenset(), is_derived=True))
        candidates = [entry for entry in candidates if not self._gaps_in(entry) and self._weights(entry)]
        values = [
            self.program.values[ref] for entry in candidates for expr in entry.outputs.values() for ref in refs(expr)
        ]
        has_scores = any(value.dtype.startswith("float") and len(value.shape or "??") > 1 for value in values)
        for run in (entry.runs[0] for entry in sorted(entries, key=lambda entry: bool(self._updates(entry)))):
            if run.prediction and (own or not has_scores):
                name = self.program.values[run.prediction].tensor
                said = self._site_names.get(run.prediction) or self.program.values[run.prediction].name
                self._output_names.setdefault(name, snake(said or "outputs"))
                outputs = {name: self._resolved(run.prediction)}
                candidates.append(Entry([run], outputs, frozenset(), is_derived=True, cuts=run.shares))
        candidates = [entry for entry in candidates if not self._gaps_in(entry) and entry.inputs]
        candidates = [entry for entry in candidates if not any(is_call_of(c.expr, GRADIENT) for c in entry.calls)]
        calm = [entry for entry in candidates if not self._is_in_training_mode(entry)]
        best = own[0] if own else None
        for entry in calm if calm or own else candidates:
            if best is None or (self._rows(entry) < self._rows(best) and self._weights(entry) >= self._weights(best)):
                best = entry
        is_new = best and best.is_derived and not any(set(best.inputs) == set(entry.inputs) for entry in own)
        if not (best and is_new):
            return []
        # It keeps the updates that `is_training` switches off, so that it can share its code with the other steps.
        known = {*best.inputs, *(ref for call in best.calls for ref in refs(call.target))}
        within = [call for call in self.program.calls if known.issuperset(self._uses[call])]
        best.writes = _switched_writes(within, best.runs[0].writes if calm else frozenset())
        self.slice(best)
        return [best]

    def _rows(self, entry: Entry) -> int:
        """How many of its inputs are more than a switch or a rate."""
        return sum(self.program.values[ref].shape != () for ref in entry.inputs)

    def _weights(self, entry: Entry) -> set[Obj]:
        things = {each: self.program.things[each.key] for call in entry.calls for each in objects(call.expr)}
        return {each for each, thing in things.items() if thing.kind == "layer" or (thing.trainable and thing.shape)}

    def _christen(self, entries: list[Entry]) -> None:
        training = [entry for entry in entries if self._updates(entry)]
        predicting = sorted(filter(self._is_prediction, entries), key=lambda entry: not entry.is_derived)
        taken = set(RESERVED_MEMBERS)
        for entry in sorted(entries, key=lambda entry: entry not in predicting[:1]):
            used = set(RESERVED)
            for ref, tensor in entry.inputs.items():
                used.add(entry.labels.setdefault(ref, unique(self._name(ref, tensor), used)))
                value = self.program.values[ref]
                value.name = value.name if value.part_of else entry.labels[ref]
                seen = [array.shape for run in entry.runs for array in self.recorded(run, tensor)]
                shape = self.program.values[ref].shape
                entry.shapes[ref] = (None,) * len(seen[0] if seen else ()) if shape is None else shape
            said_of: dict[Expr, str] = {}
            for tensor, expr in entry.outputs.items():
                entry.labels[tensor] = said_of.setdefault(expr, unique(self._output_names[tensor], said_of.values()))
            first = next((entry.labels[tensor] for tensor in entry.outputs), "")
            if entry in training:
                said = [name for call in self._updates(entry) for name in call.site.names]
                stem = _OPTIMIZER_SUFFIX.sub("", snake(said[-1])) if said else ""
                name = f"{stem}_step" if len({each.writes for each in training}) > 1 and stem else "train_step"
            elif not entry.is_reading:
                written = [self.program.things[key] for key in entry.runs[0].written]
                is_local = not any(thing.trainable or (thing.is_saved and not thing.home) for thing in written)
                name = "evaluate" if is_local else "train_step" if not training and entry.inputs else "update"
            else:
                name = "predict" if entry in predicting[:1] else "evaluate" if entry.inputs else "compute"
            entry.name = unique(f"{name}_{first}".rstrip("_") if name in taken or name == "compute" else name, taken)
            taken.add(entry.name)

    def _updates(self, entry: Entry) -> list[Call]:
        """The calls of optimizers, also of one whose kernels are spelled out."""
        return [
            call
            for call in entry.calls
            if call.kind == "update" or (isinstance(call.expr, Node) and _OPTIMIZER_KERNEL.match(call.expr.name))
        ]

    def _name(self, expr: Expr, tensor: str) -> str:
        if isinstance(expr, Obj) and expr.key in self.program.things:
            return snake(self.program.things[expr.key].label or expr.key.rpartition("/")[2])
        name = (self.program.values[expr].name or self._site_names.get(expr)) if isinstance(expr, Ref) else None
        if isinstance(expr, Ref) and self._site_names.get(expr, "x") not in _PASSING_NAMES:
            name = self._site_names[expr]
        if isinstance(expr, Ref) and (sparse := self.program.values[expr].part_of):
            return f"{self._name(sparse, 'sparse')}_{self.program.values[expr].name}"
        return snake(name or tensor.removesuffix(":0").rpartition("/")[2])

    def _see_through_aliases(self) -> None:
        """One that is ever fed stays, as the place for the feed. A result that was built again is an alias too."""
        program = self.program
        fed = {ref for run in program.runs for ref in run.fed}
        self._aliases: dict[Any, Expr] = {}
        for call in every_call(program.calls):
            if call.kind == "alias" and call.target not in fed and not call.gap:
                self._aliases[call.target] = self._resolved(call.expr)
        fetched = {expr for run in program.runs for expr in run.outputs.values()} - fed
        firsts: dict[Expr, Expr] = {}
        for call in program.calls:
            call.expr = self._resolved(call.expr)
            is_pure = not (call.kind or call.writes or call.draws or call.gap or objects(call.expr))
            if is_pure and call.target in fetched and free_refs(call.expr):
                self._aliases[call.target] = firsts.setdefault(call.expr, call.target)
        for thing in program.things.values():
            thing.expr = self._resolved(thing.expr)
        for run in program.runs:
            run.outputs = {name: self._resolved(expr) for name, expr in run.outputs.items()}
        for frame in {frame for call in every_call(program.calls) for frame in call.path}:
            frame.parameters = {self._resolved(expr): name for expr, name in reversed(frame.parameters.items())}
            frame.parameters = dict(reversed(frame.parameters.items()))
            frame.returned = [ref for each in frame.returned for ref in refs(self._resolved(each))]

    def _resolved(self, expr: Expr) -> Expr:
        return substituted(expr, self._aliases)

    def _settle_updates(self, entries: list[Entry]) -> None:
        """A batch norm moves its averages only in the steps that ran its update ops."""
        wanted: dict[Call, dict[Entry, bool]] = {}
        for entry in entries:
            for call in every_call(entry.calls):
                if call.kind == "norm" and self._may_train(entry, call):
                    wanted.setdefault(call, {})[entry] = bool(call.writes & entry.writes)
                elif call.kind == "norm":
                    wanted.setdefault(call, {})
        if all(all(updates.values()) for updates in wanted.values()):
            return
        flags: dict[Any, Ref] = {}
        for call, updates in wanted.items():
            flag: Expr = lit(all(updates.values()), "update")
            if len(set(updates.values())) > 1:
                key = frozenset(entry for entry in updates if updates[entry])
                flag = flags[key] = flags.get(key) or self.program.new_ref()
                self.program.values[flag].name = "update"
                for entry in entries:
                    entry.flags[flag] = lit(entry in key)
            assert isinstance(call.expr, Node)
            call.expr = replace(call.expr, form=call.expr.form[:-1] + ", update={})", parts=(*call.expr.parts, flag))

    def _may_train(self, entry: Entry, call: Call) -> bool:
        assert isinstance(call.expr, Node)
        training = call.expr.parts[2]
        if isinstance(training, Ref) and call.always_writes:
            return True
        if isinstance(training, Ref) and training in entry.inputs:
            return any(value for run in entry.runs for value in self.recorded(run, entry.inputs[training]))
        training = self._constant(entry, training)
        return not isinstance(training, Lit) or bool(training.value)

    def _constant(self, entry: Entry, expr: Expr) -> Expr:
        """The number behind a placeholder that kept its default, or else what computes it."""
        while isinstance(expr, Ref) and expr not in entry.inputs and expr in self.producers:
            source = self.producers[expr].expr
            expr = source.parts[0] if isinstance(source, Node) and source.name == "tf.constant" else source
        return expr

    def _unguarded(self, entry: Entry, calls: list[Call], needed: set[Ref]) -> Iterator[Call]:
        """What the results depend on, apart from the branches that run only as a condition says."""
        for call in reversed(calls):
            if needed.isdisjoint(refs(call.target)) and call.kind != "update":
                continue
            yield call
            inner = list(blocks(call.expr))
            if isinstance(call.expr, Node) and call.expr.name == "tf.cond":
                inner = inner[: self._constant(entry, call.expr.parts[0]) == lit(True)]
            needed.update(refs(rewritten(call.expr, lambda each: NONE if isinstance(each, Block) else None)))
            for block in inner:
                needed.update(refs(block.result))
                yield from self._unguarded(entry, block.calls, needed)

    def _is_in_training_mode(self, entry: Entry) -> bool:
        for call in self._unguarded(entry, entry.calls, set(refs(Seq(tuple(entry.outputs.values()))))):
            if isinstance(call.expr, Node) and (
                call.kind == "norm" or is_call_of(call.expr, "dropout", "tf.nn.dropout")
            ):
                switch = self._constant(entry, call.expr.parts[1 if call.expr.name == "tf.nn.dropout" else 2])
                if isinstance(switch, Lit) and switch.value:
                    return True
        return False


def _switched_writes(calls: list[Call], writes: frozenset[str]) -> frozenset[str]:
    switched = [call for call in calls if call.kind == "norm" or is_call_of(call.expr, "tf.cond")]
    return writes & frozenset().union(*(call.writes for call in switched if not call.always_writes))


def _prune_blocks(call: Call, writes: frozenset[str]) -> None:
    for block in blocks(call.expr):
        needed, kept = set(free_refs(block.result)), []
        for inner in reversed(block.calls):
            if inner.writes & writes or not needed.isdisjoint(refs(inner.target)):
                _prune_blocks(inner, writes)
                needed.update(free_refs(inner.expr))
                kept.append(inner)
        block.calls = kept[::-1]


def live_calls(program: Program, entries: Iterable[Entry]) -> list[Call]:
    live = {call for entry in entries for call in entry.calls}
    return [call for call in program.calls if call in live]
