"""What a comparison keeps of each tensor. Its size does not grow with the number of steps."""

import math
from dataclasses import dataclass, field
from typing import Any

from tf1compat.regression.judge.measure import Measurement
from tf1compat.regression.judge.pairing import Pair
from tf1compat.regression.judge.pictures import Picture
from tf1compat.regression.judge.tolerance import Tolerance
from tf1compat.regression.judge.updates import Update

_MOST_POINTS = 256


class Series:
    """Points (step, height, ...). When there are too many, the highest of each few stands for them."""

    def __init__(self) -> None:
        self.points: list[tuple[float, ...]] = []
        self._stride, self._count = 1, 0

    def add(self, *point: float) -> None:
        if self._count % self._stride:
            self.points[-1] = max(self.points[-1], point, key=_height)
        else:
            if len(self.points) == _MOST_POINTS:
                self.points = [max(pair, key=_height) for pair in zip(self.points[::2], self.points[1::2])]
                self._stride *= 2
            self.points.append(point)
        self._count += 1


def _height(point: tuple[float, ...]) -> float:
    return point[1]


@dataclass
class Divergence:
    """One tensor in one step."""

    step: int
    pair: Pair
    measurement: Measurement
    tolerance: Tolerance | None
    is_own_input: bool = False  # The candidate's own value was compared, not the one that was replayed.
    # For a value that was replayed and not compared: law or sample, by how its distribution was checked, or unchecked.
    replayed: str | None = None
    explanation: str | None = None
    update: Update | None = None
    error: float = 0.0  # The length of the difference of the values, or of the updates.
    share: float = 0.0  # That as a share of the reference's own length.
    noise: float = 0.0  # The same length, between a run and a shaken one.
    is_rounding: bool = False  # It passes only because rounding moves it as far.


@dataclass
class StepDivergence:
    """A step that only one side has, or that failed on only one."""

    step: int
    kind: str  # step_only_reference, step_only_candidate or step_error.
    reference: dict[str, Any] | None
    candidate: dict[str, Any] | None
    count: int = 1


@dataclass
class Track:
    """One tensor over all the steps."""

    pair: Pair  # As first seen.
    tolerance: Tolerance | None = None
    steps: int = 0
    failed_steps: int = 0
    first: Divergence | None = None
    last_failed_step: int = 0
    largest: float = 0.0
    needed_atol: float = 0.0
    needed_rtol: float = 0.0
    errors: Series = field(default_factory=Series)  # (step, largest difference, whether it failed)
    curve: Series = field(default_factory=Series)  # For a scalar: (step, difference, reference, candidate)
    picture: Picture | None = None
    replayed: str | None = None
    rounding: float | None = None  # The largest share among the differences that were put down to rounding.

    @property
    def name(self) -> str:
        return self.pair.sides[0].name

    @property
    def role(self) -> str:
        return self.pair.sides[0].role

    def add(self, found: Divergence) -> None:
        measurement = found.measurement
        self.steps += 1
        self.replayed = self.replayed or found.replayed
        if found.is_rounding:
            self.rounding = max(self.rounding or 0, found.share)
        self.tolerance = found.tolerance or self.tolerance
        self.largest = max(self.largest, measurement.largest)
        is_numeric = measurement.kind in (None, "values")
        self.needed_atol = max(self.needed_atol, measurement.needed_atol if is_numeric else math.inf)
        self.needed_rtol = max(self.needed_rtol, measurement.needed_rtol if is_numeric else math.inf)
        if len(found.pair.sides) == 2:
            height = measurement.largest if is_numeric or measurement.kind in ("update", "scale") else math.inf
            self.errors.add(found.step, height, measurement.kind is not None)
        if measurement.kind is not None:
            self.failed_steps, self.last_failed_step = self.failed_steps + 1, found.step
            self.first = self.first or found


TrackKey = tuple[str, str | None, str | None]  # The group, and the name on each side.


@dataclass
class Side:
    path: str
    about: dict[str, Any]
    steps: int | None  # None for a file that has no steps.
    complete: bool = True
    ending: str | None = None


@dataclass
class Findings:
    reference: Side
    candidate: Side
    tracks: dict[TrackKey, Track] = field(default_factory=dict)
    divergences: list[Divergence | StepDivergence] = field(default_factory=list)  # Each tensor's first, in order.
    compared: int = 0  # Pairs of values that both runs made themselves.
    problems: list[str] = field(default_factory=list)  # Why a pass would prove nothing.
    notes: list[str] = field(default_factory=list)
    suggestions: dict[str, str] = field(default_factory=dict)
    renamed_feeds: dict[str, str] = field(default_factory=dict)  # Those of the suggestions that are fed.
    noise: dict[tuple[str, str], float] | None = None  # By group and name: the reference against itself.
    settings: dict[str, Any] = field(default_factory=dict)  # Under which the verdict holds.
    ignored: list[str] = field(default_factory=list)
    located: Divergence | None = None  # The first divergence of a second look, with every tensor watched.

    @property
    def verdict(self) -> str:
        if self.divergences and self.compared:
            return "different"
        return "inconclusive" if self.problems else "same"

    def noise_of(self, track: Track) -> float | None:
        return None if self.noise is None else self.noise.get((track.pair.sides[0].group, track.name))


def track_key(pair: Pair) -> TrackKey:
    reference, candidate = (side.name if side else None for side in (pair.reference, pair.candidate))
    return pair.sides[0].group, reference, candidate
