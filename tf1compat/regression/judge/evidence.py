"""What further runs of a script show: how far rounding moves each tensor, and which inputs are left to chance."""

import collections
from dataclasses import dataclass, field
from typing import NamedTuple

from tf1compat.regression.judge import media
from tf1compat.regression.judge.measure import Measurement, measure
from tf1compat.regression.judge.pairing import match
from tf1compat.regression.judge.samples import Sample
from tf1compat.regression.judge.shaking import shake, width
from tf1compat.regression.judge.tolerance import Tolerances
from tf1compat.regression.judge.updates import Start, Starts, Update, measure_update
from tf1compat.regression.name_map import NameMap
from tf1compat.regression.store import folding
from tf1compat.regression.store.recording import Recording
from tf1compat.regression.values import DETAILS, GROUPS, INPUTS, Value, runtime_of

Key = tuple[str, str]  # The group, and the reference's name.
_RULED = 0.1  # Rounding rules a tensor that it moves by this share of itself, in most steps.
_RULED_MARGIN = 4
_MOST_BORROWED = 0.005  # The share of an update that other steps may excuse, before the factor for all noise.
UPDATED = ("variable", "final")


class Noise(NamedTuple):
    """Lengths of vectors. For a variable whose start is known, they are those of its update."""

    distance: float
    size: float


@dataclass
class Reruns:
    """Of one side."""

    count: int = 0
    noise: dict[Key, dict[int, Noise]] = field(default_factory=dict)  # The largest seen in each step.
    ruled: dict[Key, float] = field(default_factory=dict)  # The largest seen in any, where rounding rules.
    varying: set[Key] = field(default_factory=set)  # Inputs that came out differently.
    unruly: set[Key] = field(default_factory=set)  # They did so from the same seed for Python's generators.
    samples: dict[Key, list[Sample]] = field(default_factory=lambda: collections.defaultdict(list))

    def learn(
        self, reference: Recording, plain: Recording, rerun: Recording, names: NameMap, doubted: set[Key]
    ) -> None:
        """`rerun` replayed the reference through the script and runtime of `plain`, which may be the reference.

        Only the `doubted` tensors are looked at.
        """
        self.count += 1
        starts, samples = Starts(bool(rerun.about["resync"])), collections.defaultdict[Key, Sample](Sample)
        across_releases = runtime_of(reference.about) != runtime_of(plain.about)
        for number in range(min(len(reference), len(plain), len(rerun))):
            theirs, first, second = (run._step(number) for run in (reference, plain, rerun))
            starts.enter(theirs)
            again = {(value.group, value.name): value for value in second.values}
            originals, values = (step.with_roles(*GROUPS, *DETAILS) for step in (theirs, first))
            for value, original in match(originals, values, names, across_releases).items():
                key, repeat = (original.group, original.name), again.get((value.group, value.name))
                if repeat is None or key not in doubted:
                    continue
                if value.role in INPUTS and width(rerun.about["shake"]) > 1:
                    continue
                if value.role in INPUTS:
                    if self._learn_input(key, first.own(value), second.own(repeat), samples):
                        self.unruly.update([key] if rerun.about["seed"] == reference.about.get("seed") else [])
                else:
                    start = starts.current.get(original.name) if value.role in ("variable", "final") else None
                    value, repeat = (folding.folded_like(each, original) for each in (value, repeat))
                    found, steps = _noise(value, repeat, start, rerun.about["shake"]), self.noise.setdefault(key, {})
                    steps[number] = max(found, steps.get(number, found))
            starts.leave(theirs)
        for key, sample in samples.items():
            self.samples[key].append(sample)
        for key, steps in self.noise.items():
            moving = [each for each in steps.values() if any(each)]
            if 2 * sum(each.distance >= _RULED * each.size for each in moving) > len(moving):
                self.ruled[key] = max(moving).distance

    def _learn_input(self, key: Key, first: Value | None, second: Value | None, samples: dict[Key, Sample]) -> bool:
        if first is None or second is None:
            return False
        samples[key].add(second)
        varies = own_difference(first, second, Tolerances())
        self.varying.update([key] if varies else [])
        return varies


def own_difference(reference: Value, own: Value, tolerances: Tolerances) -> bool:
    return measure(*comparable_inputs(reference, own), tolerances.of(reference, own)).kind is not None


def comparable_inputs(reference: Value, own: Value) -> tuple[Value, Value]:
    """Of an initial value that a golden repeats to fill its shape, only the beginning is the script's own."""
    if (count := reference.facts.get("repeats")) and reference.shape == own.shape:
        return reference.holding(reference.elements(0, count)), own.holding(own.elements(0, count))
    return media.decoded(reference, own)


def _noise(plain: Value, shaken: Value, start: Start | None, pattern: int) -> Noise:
    if start is not None:
        start = start._replace(value=start.value.in_memory())
        if update := measure_update(start, plain, shaken, start.value.holding(shake(start.value.read(), pattern))):
            return Noise(update.error / width(pattern), update.size)
    measurement = measure(*media.decoded(plain, shaken), Tolerances().of(plain, shaken))
    return Noise(measurement.distance / width(pattern), measurement.size or 1.0)


@dataclass
class Evidence:
    can_rerun_reference: bool
    reference: Reruns = field(default_factory=Reruns)
    candidate: Reruns = field(default_factory=Reruns)
    # By step and tensor. The two runs are judged again after each rerun, but measured once.
    measured: dict[tuple[int, Key], tuple[Measurement, Update | None]] = field(default_factory=dict)
    seldom_off: set[str] = field(default_factory=set)  # The variables whose updates are right in most steps.

    @property
    def witness(self) -> Reruns:
        """The side that says what is left to chance."""
        return self.reference if self.can_rerun_reference else self.candidate

    def noise(self, step: int, key: Key) -> float:
        """What is all rounding in one step says as much about the others, and its size has a long tail."""
        sides = self.reference, self.candidate
        measured = [side.noise.get(key, {}).get(step, Noise(0, 0)) for side in sides]
        share = self._largest_share(key[1]) if key[0] in UPDATED and key[1] in self.seldom_off else 0
        ruled = (_RULED_MARGIN * side.ruled.get(key, 0) for side in sides)
        return max(*(max(each.distance, share * each.size) for each in measured), *ruled)

    def _largest_share(self, name: str) -> float:
        """Rounding now and then crosses a kink, such as a ReLU's, and as readily in one step as in another."""
        tables = (side.noise.get((group, name), {}) for side in (self.reference, self.candidate) for group in UPDATED)
        shares = (each.distance / each.size for steps in tables for each in steps.values() if each.size)
        return min(max(shares, default=0), _MOST_BORROWED)
