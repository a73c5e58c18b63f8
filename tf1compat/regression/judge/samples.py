"""Tells whether two runs drew a random input from the same distribution.

Examples within a run are seldom independent, so each test asks for far more evidence than its textbook form does.
"""

import math
from collections.abc import Iterator, Sequence

import numpy as np

from tf1compat.regression.values import Value

_MOST_STEPS, _MOST_EXAMPLES, _MOST_ELEMENTS = 200, 256, 1 << 12
_SURE, _UNREMARKABLE = 5.3, 3.0  # In standard deviations of a normal distribution.
_ROUNDING = 1e-5
_FEWEST_WHOLE_NUMBERS = 24  # Fewer may be all alike by chance.


class Sample:
    """What is kept of one input over the first steps of one run."""

    def __init__(self) -> None:
        self.shapes: list[tuple[int, ...]] = []
        self.features: dict[str, list[np.ndarray]] = {}  # For each step, a number for each example.
        self.elements: list[np.ndarray] = []
        self.examples: list[np.ndarray] = []  # A weighted sum of each.

    def add(self, value: Value) -> None:
        if len(self.shapes) >= _MOST_STEPS:
            return
        self.shapes.append(value.shape)
        if not value.size or value.dtype.startswith(("string", "complex")):
            return
        array = value.read()
        if array.ndim < 2 or value.role == "initial":
            array = array.reshape(-1, 1)[:_MOST_ELEMENTS]
        else:
            array = array[:_MOST_EXAMPLES]
        array = np.nan_to_num(array.astype(float), posinf=0, neginf=0)
        rows = array.reshape(len(array), -1)
        features = {"mean": rows.mean(axis=1), "magnitude": np.sqrt(np.square(rows).mean(axis=1))}
        if array.ndim > 2 and 1 < array.shape[-1] <= 4:
            channels = array.reshape(len(array), -1, array.shape[-1]).mean(axis=1)
            features["balance of channels"] = channels[:, 0] - channels[:, min(2, array.shape[-1] - 1)]
        if rows.shape[1] > 1:
            features["spread"] = rows.std(axis=1)
            self.examples.append(np.einsum("ij,j", rows, np.resize(np.sqrt(np.arange(1.0, 1010)), rows.shape[1])))
        for name, numbers in features.items():
            self.features.setdefault(name, []).append(numbers)
        self.elements.append(np.unique(rows.ravel()[:: max(rows.size // _MOST_ELEMENTS, 1) | 1]))


def difference(anchor: Sample, subject: Sample, controls: Sequence[Sample]) -> str | None:
    """How the subject departs from the anchor, where the controls, which are other runs of the anchor's script, do not.

    The answer has `{anchor}` and `{subject}` where the names of those runs go.
    """
    return next(_differences(anchor, subject, controls), None)


def _differences(anchor: Sample, subject: Sample, controls: Sequence[Sample]) -> Iterator[str]:
    shapes = [shape for sample in (anchor, *controls) for shape in sample.shapes]
    for axis in range(min(map(len, shapes + subject.shapes))):
        usual, own = ({shape[axis] for shape in side} for side in (shapes, subject.shapes))
        if len(usual) == len(own) == 1 and usual != own and len(shapes) >= (8 if axis else 2):
            yield f"its shape is {list(shapes[0])} in {{anchor}} and {list(subject.shapes[0])} in {{subject}}"
    if not (anchor.elements and subject.elements):
        return
    elements = np.concatenate(anchor.elements + subject.elements)
    if (elements % 1).any() or sum(map(math.prod, anchor.shapes)) >= _FEWEST_WHOLE_NUMBERS:
        for name, steps in anchor.features.items():
            if _distance(steps, subject.features.get(name)) > _SURE and all(
                _distance(steps, control.features.get(name)) < _UNREMARKABLE for control in controls
            ):
                usual_mean, own_mean = (np.concatenate(side.features[name]).mean() for side in (anchor, subject))
                yield f"its {name} is {usual_mean:.4g} in {{anchor}} and {own_mean:.4g} in {{subject}}"
    if _is_foreign(anchor.elements, subject.elements, [control.elements for control in controls]):
        yield "each run of {anchor} takes it from the same set of numbers, and {subject} has others"
    # Until a run has been through all its data, another may well meet other examples.
    if len(anchor.examples) > 1 and _share_among(anchor.examples[-1:], anchor.examples[:-1])[0] >= 0.5:
        if _is_foreign(anchor.examples, subject.examples, [control.examples for control in controls]):
            yield "each run of {anchor} takes it from the same set of examples, and {subject} has others"


def _distance(first: list[np.ndarray], second: list[np.ndarray] | None) -> float:
    """Student's t of two means, as the normal deviate that is as unlikely. With enough steps, a step counts as one."""
    if not second:
        return 0.0
    by_step = min(len(first), len(second)) >= 3
    a, b = (np.array([step.mean() for step in side]) if by_step else np.concatenate(side) for side in (first, second))
    gap = abs(a.mean() - b.mean())
    if min(len(a), len(b)) < 2 or gap <= 10 * _ROUNDING * max(np.abs(a).max(), np.abs(b).max(), 0.1):
        return 0.0
    variance, freedom = a.var(ddof=1) / len(a) + b.var(ddof=1) / len(b), 2 * min(len(a), len(b)) - 2
    return math.sqrt(freedom * math.log1p(gap**2 / variance / freedom)) if variance else math.inf


def _is_foreign(anchor: list[np.ndarray], subject: list[np.ndarray], controls: list[list[np.ndarray]]) -> bool:
    if not (controls and subject and all(controls)):
        return False
    usual = min(_share_among(control, anchor)[0] for control in controls)
    share, count = _share_among(subject, anchor)
    return usual >= 0.5 and share <= usual / 2 and count * (usual - share) >= (3 if usual == 1 else 12)


def _share_among(numbers: list[np.ndarray], known: list[np.ndarray]) -> tuple[float, int]:
    """The share of the distinct numbers that are known but for rounding, and how many there are."""
    distinct, table = np.unique(np.concatenate(numbers)), np.unique(np.concatenate(known))
    above = np.searchsorted(table, distinct).clip(max=len(table) - 1)
    gaps = np.minimum(np.abs(table[above] - distinct), np.abs(table[np.maximum(above - 1, 0)] - distinct))
    return float((gaps <= _ROUNDING / 10 * np.abs(distinct)).mean()), len(distinct)
