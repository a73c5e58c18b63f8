"""Judges what a script would have used in place of the inputs that were replayed into it."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from tf1compat.regression.judge import samples
from tf1compat.regression.judge.evidence import Evidence, Key, comparable_inputs
from tf1compat.regression.judge.findings import Divergence
from tf1compat.regression.judge.measure import Measurement, measure
from tf1compat.regression.judge.pairing import Pair
from tf1compat.regression.judge.tolerance import Tolerances
from tf1compat.regression.values import Step, Value

_DRAWS = {"RandomUniform": "uniform", "RandomStandardNormal": "normal", "TruncatedNormal": "truncated normal"}


@dataclass
class _RandomInput:
    step: int
    pair: Pair  # As it first differed.
    reference: samples.Sample = field(default_factory=samples.Sample)
    own: samples.Sample = field(default_factory=samples.Sample)


class Inputs:
    def __init__(self, tolerances: Tolerances, evidence: Evidence | None) -> None:
        self._tolerances, self._evidence = tolerances, evidence
        self._random: dict[Key, _RandomInput] = {}

    def judge(self, number: int, reference: Value, candidate: Value, steps: tuple[Step, Step]) -> Divergence:
        """What was not compared by value is marked with how far it was checked."""
        pair, own = Pair(reference, candidate), steps[1].own(candidate)
        laws = reference.facts.get("law"), candidate.facts.get("law")
        if laws[0] and laws[1] and not _is_same_law(laws[0], laws[1]):
            texts = [_describe(laws[0]), _describe(laws[1])]
            return _other_distribution(number, pair, f"{texts[0]} in the reference, {texts[1]} in the candidate")
        if own is None:
            return Divergence(number, pair, Measurement(), None, replayed="law" if all(laws) else "unchecked")
        tolerance = self._tolerances.of(reference, own)
        if own is candidate:
            return Divergence(number, pair, Measurement(), tolerance)
        sides = comparable_inputs(reference, own)
        measurement = measure(*sides, tolerance)
        if measurement.kind is None:
            return Divergence(number, pair, measurement, tolerance)
        is_size_random = measurement.kind == "shape" and self._is_sized_by_chance(reference, own, *steps)
        if measurement.kind == "dtype" or (self._should_repeat(reference, *steps) and not is_size_random):
            return Divergence(number, Pair(*sides), measurement, tolerance, is_own_input=True)
        if all(laws):
            return Divergence(number, pair, Measurement(), None, replayed="law")
        found = self._random.setdefault((reference.group, reference.name), _RandomInput(number, pair))
        found.reference.add(reference)
        found.own.add(own)
        return Divergence(number, pair, Measurement(), None, replayed="sample")

    def other_distributions(self) -> Iterator[Divergence]:
        """Call it after the last step."""
        for key, found in self._random.items():
            sides = {"the reference": found.reference, "the candidate": found.own}
            anchor, subject = reversed(sides) if self._evidence and not self._evidence.can_rerun_reference else sides
            controls = self._evidence.witness.samples.get(key, []) if self._evidence else []
            if text := samples.difference(sides[anchor], sides[subject], controls):
                # If the subject's own script now and then does as the anchor's, both draw from a mixture.
                others = (
                    self._evidence.candidate.samples.get(key, [])
                    if self._evidence and anchor == "the reference"
                    else []
                )
                if all(samples.difference(sides[anchor], other, controls) for other in others):
                    yield _other_distribution(found.step, found.pair, text.format(anchor=anchor, subject=subject))

    def _is_sized_by_chance(self, reference: Value, own: Value, theirs: Step, ours: Step) -> bool:
        """Whether, on both sides, it has as many rows as a feed that is random. A short last batch comes up seldom."""
        if self._evidence is None or reference.shape[1:] != own.shape[1:]:
            return False
        own_feeds = {value.name: ours.own(value) for value in ours.with_roles("feed")}
        return any(
            (feed.shape[:1], other.shape[:1]) == (reference.shape[:1], own.shape[:1])
            for feed in theirs.with_roles("feed")
            if (other := own_feeds.get(feed.name)) and not self._should_repeat(feed, theirs, ours)
        )

    def _should_repeat(self, reference: Value, theirs: Step, ours: Step) -> bool:
        if reference.facts.get("chance"):
            return False
        dice, own_dice = theirs.facts.get("dice"), ours.facts.get("dice")
        has_same_dice = bool(
            dice and own_dice and not dice["other"] and dice["generators"].items() <= own_dice["generators"].items()
        )
        if self._evidence is None:
            return has_same_dice
        key, witness = (reference.group, reference.name), self._evidence.witness
        if key not in witness.varying:
            return True
        # A seed that the script took from Python's generators is chance, though both runs took the same.
        is_drawn = reference.role == "seed" or reference.facts.get("drawn")
        if not self._evidence.can_rerun_reference and dice and not dice["other"] and not dice["generators"]:
            return True  # The chance is the candidate's alone.
        return has_same_dice and not is_drawn and key not in witness.unruly


def _other_distribution(step: int, pair: Pair, text: str) -> Divergence:
    measurement = Measurement("distribution", needed_atol=math.inf, needed_rtol=math.inf)
    return Divergence(step, pair, measurement, None, is_own_input=True, explanation=text)


def _is_same_law(first: Mapping[str, Any], second: Mapping[str, Any]) -> bool:
    def agree(a: Any, b: Any) -> bool:
        return math.isclose(a, b, rel_tol=1e-5, abs_tol=1e-12) if isinstance(a, float) else a == b

    return all(agree(value, second[name]) for name, value in first.items() if name in second)


def _describe(law: Mapping[str, Any]) -> str:
    name = _DRAWS.get(law["draw"], law["draw"])
    if "scale" not in law:
        return " ".join([name, *(f"{key}={value}" for key, value in law.items() if key != "draw")])
    if name == "uniform":
        return f"uniform from {law['shift']:.6g} to {law['shift'] + law['scale']:.6g}"
    return f"{name} with mean {law['shift']:.6g} and deviation {law['scale']:.6g}"
