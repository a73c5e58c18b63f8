"""Reads the recorded steps, and stores what the port's test needs of them under the port's names."""

import functools
import hashlib
import json
import pathlib
from typing import Any

import numpy as np

from tf1compat.migration.port.program import Run
from tf1compat.migration.port.writing import batches
from tf1compat.migration.port.writing.entries import Entry
from tf1compat.migration.port.writing.source import Source
from tf1compat.regression.judge.pairing import match
from tf1compat.regression.name_map import NameMap
from tf1compat.regression.store.recording import Recording
from tf1compat.regression.values import Value

_RANDOM_OPS = """RandomUniform RandomUniformInt RandomStandardNormal TruncatedNormal ParameterizedTruncatedNormal
RandomGamma RandomPoissonV2 RandomShuffle Multinomial LogUniformCandidateSampler UniformCandidateSampler
FixedUnigramCandidateSampler LearnedUnigramCandidateSampler""".split()
_STREAMS = ("RandomUniform", "RandomStandardNormal", "TruncatedNormal")
_GIVEN = ("feed", "batch", "random", "seed")


def _course(recording: Recording, number: int) -> tuple[Any, ...]:
    facts = recording._step(number).facts
    return facts["file"], facts["code"], "error" in facts


def _are_off(switches: list[np.ndarray]) -> bool:
    """Whether these scalars, such as `is_training` and a dropout rate, leave nothing to chance."""
    return all(not each if each.dtype == bool else each.dtype.kind != "f" or each in (0, 1) for each in switches)


class Steps:
    """The values of the reference, by the names that they have in the traced run."""

    def __init__(self, traced: Recording, reference: Recording | None) -> None:
        self._traced, self._reference = traced, reference
        self.count = len(traced if reference is None else reference)
        self.has_parted = False  # The two runs of the script took different ways.
        for number in range(self.count if reference else 0):
            if reference and _course(traced, number) != _course(reference, number):
                self.count, self.has_parted = number, True
                break
        self.borrowed: set[str] = set()  # Watched tensors that the old release builds in another way.
        self.values = functools.cache(self._values)

    def _values(self, number: int) -> dict[tuple[str, str], Value]:
        own = self._traced._step(number)
        if "error" in own.facts:
            return {}
        if self._reference is None:
            return {(value.group, value.name): value for value in own.values}
        paired = match(self._reference._step(number).values, own.values, NameMap(), True)
        # The reference was given these, so the traced run's stand in where the old release names them otherwise.
        found = {value: value for value in own.with_roles(*_GIVEN, "watch")} | paired
        self.borrowed.update(value.name for value in own.with_roles("watch") if value not in paired)
        return {(value.group, value.name): theirs for value, theirs in found.items()}

    def session(self, number: int) -> int:
        return self._traced._step(number).facts["session"]

    def left_by(self, number: int) -> dict[tuple[str, str], Value]:
        """The traced run's variables after a step, from which the reference also started its next."""
        return {(value.group, value.name): value for value in self._traced._step(number).with_roles("variable")}

    def numbers(self, run: Run) -> list[int]:
        return [number for number in run.steps if number < self.count and self.values(number)]

    def recorded(self, run: Run, tensor: str) -> list[np.ndarray]:
        found = (self.values(number).get(("tensor", tensor)) for number in self.numbers(run))
        return [value.read() for value in found if value]


class Golden:
    def __init__(self, source: Source, steps: Steps, fixed: set[str] | None) -> None:
        self._source, self._steps = source, steps
        self._arrays: dict[str, Any] = {}
        self.steps: list[dict[str, Any]] = []
        self.unproved = [f"on the old release, the script took another way at step {steps.count}"] * steps.has_parted
        self.left_to_chance: set[str] = set()  # Functions with steps whose draws cannot be repeated.
        by_number: dict[int, list[tuple[Entry, Run]]] = {}
        for entry in source.entries:
            for run in entry.runs:
                for number in steps.numbers(run):
                    by_number.setdefault(number, []).insert(0, (entry, run))
        states: dict[int, dict[str, Value]] = {}  # Sessions for training and evaluation use the same names.
        stored: dict[str, str] = {}
        self._seeds: dict[str, list[int]] = {}
        for number in range(steps.count):
            values, state = steps.values(number), states.setdefault(steps.session(number), {})
            state.update(self._variables(values, "initial"))
            self._seeds.update(
                {name: value.read().tolist() for (group, name), value in values.items() if group == "seed"}
            )
            after = self._variables(values, "variable")
            for entry, run in by_number.get(number, ()):
                step = self._step(entry, run, number)
                if step:
                    step["before"] = self._changes(state, stored)
                    step["after"] = self._changes(after, stored) if entry.writes and not entry.is_derived else {}
                    self.steps.append(step)
            state.update(self._variables(steps.left_by(number), "variable"))
        proved = {step["function"] for step in self.steps}
        self.left_to_chance = self.left_to_chance - proved if proved else set()
        stepless = [entry.name for entry in source.entries if entry.name not in proved | self.left_to_chance]
        self.unproved += [f"{name} has no recorded step" for name in stepless]
        self.borrowed = [e.name for e in source.entries if e.is_derived and not steps.borrowed.isdisjoint(e.outputs)]
        trained = [name for name in source.variables if source.program.things[name].trainable]
        self.unproved += [f"the reference has no variable {name}" for name in trained if name not in stored]
        batched = {entry.name: batch for entry in source.entries if (batch := self._batch(entry))["inputs"]}
        self.fixed = [name for name in batched if fixed is None or name in fixed]
        self.batches = {name: batch for name, batch in batched.items() if name not in self.fixed}

    def write(self, path: pathlib.Path) -> None:
        draws = {entry.name: entry.draws for entry in self._source.entries}
        plan = {"steps": self.steps, "draws": draws, "batches": self.batches, "random_ops": _RANDOM_OPS}
        np.savez(path, plan=json.dumps(plan), **self._arrays)

    def _variables(self, values: dict[tuple[str, str], Value], role: str) -> dict[str, Value]:
        return {name: values[role, name] for name in self._source.variables if (role, name) in values}

    def _changes(self, variables: dict[str, Value], stored: dict[str, str]) -> dict[str, str]:
        keys = {name: self._store(value) for name, value in variables.items()}
        changed = {name: key for name, key in keys.items() if stored.get(name) != key}
        stored.update(changed)
        return changed

    def _store(self, value: Value) -> str:
        array = value.read()
        array = array.astype(bytes) if array.dtype == object else array
        key = hashlib.sha256(f"{array.dtype}{array.shape}".encode() + array.tobytes()).hexdigest()[:16]
        self._arrays.setdefault(key, array)
        return key

    def _step(self, entry: Entry, run: Run, number: int) -> dict[str, Any] | None:
        tensors = {name: value for (group, name), value in self._steps.values(number).items() if group == "tensor"}
        outputs = [name for name in entry.outputs if name in tensors and name not in run.racing]
        if any(name not in tensors for name in entry.inputs.values()) or not (outputs or not entry.is_reading):
            return None
        draws, seeds = {}, {}
        for kind, name in entry.draws:
            if f"{name}:0" in tensors:
                draws[name] = [self._store(tensors[f"{name}:{i}"]) for i in range(3) if f"{name}:{i}" in tensors]
            elif kind in _STREAMS and any(self._seeds.get(name, ())):
                seeds[name] = self._seeds[name]
        unrecorded = self._source.program.unrecorded_draws
        switches = [value for name in entry.inputs.values() if not (value := tensors[name].read()).ndim]
        if any(number >= unrecorded.get(name, number + 1) for name in seeds):
            if entry.is_in_training_mode or not (switches and _are_off(switches)):
                self.left_to_chance.add(entry.name)
                return None
        return {
            "number": number,
            "function": entry.name,
            "is_partial": entry.is_derived,
            "raced": self._raced(run),
            "inputs": {entry.labels[ref]: self._store(tensors[name]) for ref, name in entry.inputs.items()},
            "outputs": {entry.labels[name]: self._store(tensors[name]) for name in outputs},
            "draws": draws,
            "seeds": seeds,
        }

    def _raced(self, run: Run) -> list[str]:
        """Weights are always judged: their race would be a fault of the old program."""
        things = self._source.program.things
        return sorted(name for name in run.raced & self._source.variables.keys() if not things[name].trainable)

    def _batch(self, entry: Entry) -> dict[str, list[str]]:
        """The inputs that have a row for each example, and the outputs whose rows depend on no other example."""
        inputs = batches.batch_inputs(self._source.slicer, entry)
        run = entry.runs[0]
        values = {name: self._steps.recorded(run, name)[:1] for name in [*entry.inputs.values(), *entry.outputs]}
        switches = [values[name][0] for name in entry.inputs.values() if values[name] and not values[name][0].ndim]
        is_random = any(f"{name}:0" in values for _, name in entry.draws) or (entry.draws and not switches)
        is_calm = _are_off(switches) and not is_random
        outputs = []
        if inputs and is_calm and entry.name == "predict" and not entry.is_in_training_mode:
            size = len(values[entry.inputs[inputs[0]]][0])
            outputs = [
                name for name in entry.outputs for v in values[name] if v.shape[:1] == (size,) and v.dtype.kind == "f"
            ]
        return {"inputs": [entry.labels[ref] for ref in inputs], "outputs": [entry.labels[name] for name in outputs]}
