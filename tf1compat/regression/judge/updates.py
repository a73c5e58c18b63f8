"""Measures a variable's update against the size of that update, however large the variable is."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from tf1compat.regression.store import folding
from tf1compat.regression.values import Step, Value

_AT_ONCE = 1 << 16
_FEWEST_SIGNS = 24  # Fewer may agree by chance.


class Start(NamedTuple):
    """What a variable held when both runs last had the same."""

    value: Value
    updates: int = 1  # Since then, with the one being judged.


class Starts:
    """Follows the reference's variables. Call `enter` before a step is judged, and `leave` after."""

    def __init__(self, is_resynced: bool) -> None:
        self._is_resynced = is_resynced
        self._sessions: dict[int, dict[str, Start]] = {}
        self.current: dict[str, Start] = {}

    def enter(self, step: Step) -> None:
        self.current = self._sessions.setdefault(step.facts.get("session", 0), {})
        self.current.update({value.name: Start(value) for value in step.with_roles("initial")})

    def leave(self, step: Step) -> None:
        if step.facts.get("updates"):
            self.current.update({name: Start(value, count + 1) for name, (value, count) in self.current.items()})
            for value in step.with_roles("variable") if self._is_resynced else ():
                if "folded_from" not in value.facts:
                    self.current[value.name] = Start(value)


class Update(NamedTuple):
    """Lengths of vectors over the finite elements."""

    size: float  # Of the reference's update.
    error: float  # Of the difference of the two updates, less what storing each result may have rounded off.
    cosine: float  # Of the angle between them.
    moved: int  # How many elements the reference changed.
    worst: int  # The flat index of the largest difference.


def measure_update(start: Start, reference: Value, candidate: Value, own_start: Value | None = None) -> Update | None:
    """None for what is not a float variable of one shape throughout."""
    values = [folding.folded_like(each, reference) for each in (start.value, own_start or start.value)]
    values += [reference, candidate]
    if len({(value.shape, value.dtype) for value in values}) > 1 or not reference.dtype.startswith("float"):
        return None
    first = values[0].read().ravel()
    arrays = [first, first if own_start is None else values[1].read().ravel()]
    arrays += [reference.read().ravel(), candidate.read().ravel()]
    # A shaken start rounds as the plain one does, so there every last place that differs is a sign of noise.
    slack = 2 * start.updates * float(np.finfo(first.dtype).eps) * (own_start is None)
    sums, moved, worst = np.zeros(4), 0, (0.0, 0)
    with np.errstate(all="ignore"):
        for position in range(0, len(first), _AT_ONCE):
            before, own_before, after, own_after = (a[position : position + _AT_ONCE].astype(float) for a in arrays)
            theirs, ours = after - before, own_after - own_before
            excess = np.maximum(np.abs(ours - theirs) - slack * np.maximum(np.abs(before), np.abs(after)), 0)
            if (unusable := ~np.isfinite(excess)).any():
                theirs[unusable] = ours[unusable] = excess[unusable] = 0
            sums += [np.einsum("i,i", *pair) for pair in ([theirs] * 2, [ours] * 2, [theirs, ours], [excess] * 2)]
            moved += int(np.count_nonzero(theirs))
            worst = max(worst, (float(excess.max()), position + int(excess.argmax())))
    size, own_size = math.sqrt(sums[0]), math.sqrt(sums[1])
    return Update(size, math.sqrt(sums[3]), sums[2] / (size * own_size or math.inf), moved, worst[1])


def is_momentum(momenta: Sequence[Value], start: Start, variables: Sequence[Value]) -> bool:
    """TensorFlow's Adam names it after the weight. Any other is told by its sign, against which each element moved."""
    momentum, weight = momenta[0], variables[0]
    if momentum.role != weight.role or len({value.shape for value in [start.value, *variables, *momenta]}) > 1:
        return False
    is_named = weight.facts.get("op", "").endswith("ApplyAdam")
    if is_named and momentum.name.rpartition("/")[0] != weight.name:
        return False
    signs = np.sign(weight.read() - start.value.read())
    opposed = np.count_nonzero(signs * np.sign(momentum.read()) < 0)
    return bool(opposed == np.count_nonzero(signs) and (is_named or opposed >= _FEWEST_SIGNS))


def error_beyond_momentum(start: Start, variables: Sequence[Value], momenta: Sequence[Value]) -> float:
    """The length of the difference of two Adam updates, less what the difference of their momenta explains.

    Adam scales each element by itself, so one whose gradient is mostly rounding still takes a whole step, either way.
    """
    before, theirs, ours, momentum, own_momentum = (each.read() for each in (start.value, *variables, *momenta))
    slack = 2 * start.updates * np.finfo(before.dtype).eps * np.abs(before)
    with np.errstate(all="ignore"):
        share = np.nan_to_num(np.abs(own_momentum - momentum) / np.maximum(np.abs(momentum), np.abs(own_momentum)))
    step = np.maximum(np.abs(theirs - before), np.abs(ours - before))
    return float(np.linalg.norm(np.maximum(np.abs(ours - theirs) - slack - 2 * share * step, 0).ravel()))
