"""Judges what both runs computed: against the tolerance, against its own scale, and against rounding."""

import collections
import dataclasses
from collections.abc import Iterator

from tf1compat.regression.judge import media
from tf1compat.regression.judge.evidence import Evidence
from tf1compat.regression.judge.findings import Divergence
from tf1compat.regression.judge.measure import Measurement, measure
from tf1compat.regression.judge.pairing import Pair
from tf1compat.regression.judge.tolerance import Tolerance, Tolerances
from tf1compat.regression.judge.updates import Start, Update, error_beyond_momentum, is_momentum, measure_update
from tf1compat.regression.store import folding
from tf1compat.regression.values import Value

NOISE_FACTOR = 8
# With no measure of rounding, an update must be this far off, and parallel to the reference's in this many elements.
_GROSS, _PARALLEL, _FEWEST_ELEMENTS = 0.1, 0.99, 8
# A result that moves by this share of itself, and by this much, has more in it than rounding.
_UNSTEADY, _NEGLIGIBLE = 0.01, 1e-3
ONE_LEVEL = Tolerance(0, 1)


class Results:
    def __init__(self, tolerances: Tolerances, evidence: Evidence | None) -> None:
        self._tolerances, self._evidence = tolerances, evidence
        self._unsteady: dict[str, None] = {}
        self._updated_elements: collections.Counter[bool] = collections.Counter()  # By whether they only drift.

    def problems(self) -> Iterator[str]:
        """Why what passed as rounding cannot be rounding."""
        cause = "They depend on chance that cannot be replayed, or on a race"
        if self._unsteady:
            yield (
                f"These differ widely, and so do two runs of one side: {', '.join(self._unsteady)}. {cause}; "
                "to judge the rest, leave them out with --ignore"
            )
        elif self._updated_elements[True] > self._updated_elements[False]:
            yield f"Most updates differ widely, and so do those of two runs of one side. {cause}"

    def judge(self, number: int, reference: Value, candidate: Value, start: Start | None) -> Divergence:
        pair = folding.folded_like(reference, candidate), folding.folded_like(candidate, reference)
        reference, candidate = media.decoded(*pair)
        tolerance = ONE_LEVEL if reference.facts.get("decoded") else self._tolerances.of(reference, candidate)
        key, known = (reference.group, reference.name), self._evidence.measured if self._evidence else {}
        if (number, key) not in known:
            known[number, key] = _measure(reference, candidate, tolerance, start)
        measurement, update = dataclasses.replace(known[number, key][0]), known[number, key][1]
        found = Divergence(number, Pair(reference, candidate), measurement, tolerance, update=update)
        if measurement.kind not in (None, "values") or not measurement.distance:
            self._updated_elements[False] += reference.size * bool(start and reference.facts.get("updated"))
            return found
        found.noise = self._evidence.noise(number, key) if self._evidence else 0.0
        error, size = (
            (found.update.error, found.update.size) if found.update else (measurement.distance, measurement.size)
        )
        found.error, found.share = error, error / size if size else float(error > 0)
        has_own_scale = found.update or reference.facts.get("gradient_of") or reference.name.startswith("gradient/")
        if tolerance and not measurement.kind and has_own_scale and not self._tolerances.is_given(reference, candidate):
            if (found.share > tolerance.rtol) if self._evidence else _is_systematic(found):
                _fail_on_own_scale(found)
        if measurement.kind and self._evidence and not self._tolerances.is_tightened(reference, candidate):
            if error <= NOISE_FACTOR * found.noise:
                _pass_as_rounding(found)
                if _is_unsteady(found):
                    self._unsteady[reference.name] = None
        if found.update:
            self._updated_elements[found.is_rounding and found.share > _GROSS] += reference.size
        return found

    def judge_together(self, judged: list[Divergence], starts: dict[str, Start]) -> None:
        """Rounding rules the updates of a few variables, never those of most."""
        if self._evidence is not None:
            self._follow_momenta(judged, starts, self._evidence.seldom_off)
        else:
            updated = [found for found in judged if found.pair.sides[0].role in ("variable", "final")]
            updated = [found for found in updated if found.pair.sides[0].facts.get("updated", True)]
            gross = [found for found in updated if found.update and found.share > _GROSS]
            for found in gross if 2 * len(gross) > len(updated) else ():
                if not found.measurement.kind and not self._tolerances.is_given(*found.pair.sides):
                    _fail_on_own_scale(found)

    def _follow_momenta(self, judged: list[Divergence], starts: dict[str, Start], seldom_off: set[str]) -> None:
        """Where rounding has moved a momentum, an optimizer such as Adam moves the weight with it.

        Further runs must have shown that rounding, unless the weight's update is right in most steps.
        """
        passed = [found for found in judged if len(found.pair.sides) == 2 and not found.measurement.kind]
        for found in judged:
            sides, has_failed = found.pair.sides, found.measurement.kind in ("values", "update")
            if not (has_failed and found.update) or self._tolerances.is_given(*sides):
                continue
            start, is_seldom = starts[sides[0].name], sides[0].name in seldom_off
            others = (other.pair.sides for other in passed if other.is_rounding or is_seldom)
            momenta = next((other for other in others if is_momentum(other, start, sides)), None)
            tolerated = found.tolerance.rtol * found.update.size if found.tolerance else 0
            if momenta and error_beyond_momentum(start, sides, momenta) <= max(NOISE_FACTOR * found.noise, tolerated):
                _pass_as_rounding(found)


def _pass_as_rounding(found: Divergence) -> None:
    found.measurement = dataclasses.replace(found.measurement, kind=None, needed_atol=0, needed_rtol=0)
    found.is_rounding = True


def _measure(
    reference: Value, candidate: Value, tolerance: Tolerance | None, start: Start | None
) -> tuple[Measurement, Update | None]:
    if start is None:
        return measure(reference, candidate, tolerance), None
    reference, candidate = reference.in_memory(), candidate.in_memory()
    measurement = measure(reference, candidate, tolerance)
    has_difference = measurement.distance and measurement.kind in (None, "values")
    return measurement, measure_update(start, reference, candidate) if has_difference else None


def _is_unsteady(found: Divergence) -> bool:
    """A near tie may change a count, or a few choices."""
    value, measurement = found.pair.sides[0], found.measurement
    if value.role != "fetch" or value.facts.get("gradient_of") or value.name.startswith("summary/"):
        return False
    if "float" not in value.dtype:
        return measurement.failed > max(value.size / 2, 2)
    is_large = found.share > _UNSTEADY and measurement.largest > _NEGLIGIBLE
    return is_large and found.noise > _UNSTEADY * measurement.size


def _is_systematic(found: Divergence) -> bool:
    update = found.update
    return bool(update and found.share > _GROSS and update.moved >= _FEWEST_ELEMENTS and abs(update.cosine) > _PARALLEL)


def _fail_on_own_scale(found: Divergence) -> None:
    measurement = found.measurement
    measurement.kind = "update" if found.update else "scale"
    measurement.first = index = found.update.worst if found.update else measurement.largest_at
    reference, candidate = (side.elements(index, index + 1)[0] for side in found.pair.sides)
    measurement.first_values = reference, candidate
