"""The findings as plain data. `--json` prints it, and the text and the page are made from it."""

import decimal
import math
from collections.abc import Mapping
from typing import Any

import numpy as np

import tf1compat
from tf1compat.regression.judge.findings import Divergence, Findings, Side, StepDivergence, Track, track_key
from tf1compat.regression.values import Value

VERSION = 1
EXIT_STATUS = {"same": 0, "different": 1, "inconclusive": 2}
_LONGEST_STRING = 80


def summarize(findings: Findings) -> dict[str, Any]:
    tracks = findings.tracks
    failing = [tracks[track_key(found.pair)] for found in findings.divergences if isinstance(found, Divergence)]
    has_steps = findings.reference.steps is not None and findings.candidate.steps is not None
    divergences = [_divergence(found, has_steps) for found in findings.divergences]
    return {
        "version": VERSION,
        "verdict": findings.verdict,
        "exit_status": EXIT_STATUS[findings.verdict],
        "reference": _side(findings.reference),
        "candidate": _side(findings.candidate),
        "values_compared": findings.compared,
        "settings": {**findings.settings, "tf1compat": tf1compat.__version__},
        "ignored": findings.ignored,
        "first_divergence": divergences[0] if divergences else None,
        "located": findings.located and _divergence(findings.located, has_steps),
        "step_differences": [each for each in divergences if each["kind"].startswith("step_")],
        "tensors": [
            _track(track, findings, has_steps) for track in [*failing, *(t for t in tracks.values() if not t.first)]
        ],
        "smallest_tolerance": _smallest_tolerance(findings),
        "suggested_names": findings.suggestions,
        "problems": findings.problems,
        "notes": findings.notes,
    }


def _side(side: Side) -> dict[str, Any]:
    return {
        "path": side.path,
        "steps": side.steps,
        "complete": side.complete,
        "ending": side.ending,
        "about": side.about,
    }


def _track(track: Track, findings: Findings, has_steps: bool) -> dict[str, Any]:
    return {
        "name": track.name,
        "candidate_name": track.pair.candidate and track.pair.candidate.name,
        "role": track.role,
        "same": track.first is None,
        "replayed": None if track.first else track.replayed,
        "rounding": track.rounding,
        "steps": track.steps,
        "steps_different": track.failed_steps,
        "largest_difference": _finite(track.largest),
        "noise": _finite(findings.noise_of(track)),
        "tolerance": track.tolerance and track.tolerance._asdict(),
        "smallest_tolerance": {"rtol": _rounded_up(track.needed_rtol), "atol": _rounded_up(track.needed_atol)},
        "first_divergence": track.first and _divergence(track.first, has_steps),
    }


def _divergence(found: Divergence | StepDivergence, has_steps: bool) -> dict[str, Any]:
    if isinstance(found, StepDivergence):
        reference, candidate = (
            facts and {**_site(facts), "error": facts.get("error")} for facts in (found.reference, found.candidate)
        )
        return {
            "step": found.step,
            "kind": found.kind,
            "steps": found.count,
            "reference": reference,
            "candidate": candidate,
        }
    measurement, first = found.measurement, found.pair.sides[0]
    values = measurement.first_values or (None, None)
    index = None if measurement.first is None else [int(i) for i in np.unravel_index(measurement.first, first.shape)]
    return {
        "step": found.step if has_steps else None,
        "kind": measurement.kind,
        "name": first.name,
        "role": first.role,
        "index": index,
        "elements": first.size,
        "elements_different": measurement.failed,
        "largest_difference": _finite(measurement.largest),
        "tolerance": found.tolerance and found.tolerance._asdict(),
        "own_input": found.is_own_input,
        "explanation": found.explanation,
        "update": found.update is not None,
        "share": _finite(found.share),
        "times_rounding": _finite(found.error / found.noise) if found.noise else None,
        "reference": found.pair.reference and _tensor(found.pair.reference, values[0]),
        "candidate": found.pair.candidate and _tensor(found.pair.candidate, values[1]),
    }


def _site(facts: Mapping[str, Any]) -> dict[str, Any]:
    return {key: facts.get(key) or None for key in ("file", "line", "code")}


def _tensor(value: Value, element: Any) -> dict[str, Any]:
    return {
        "name": value.name,
        "dtype": value.dtype,
        "shape": list(value.shape),
        "value": _plain(element),
        **{key: value.facts.get(key) for key in ("op", "gradient_of", "updated")},
        **_site(value.facts),
    }


def _plain(element: Any) -> Any:
    """JSON has no NaN, complex numbers or bytes, so these become text."""
    if isinstance(element, bytes):
        return repr(element[:_LONGEST_STRING]) + "..." * (len(element) > _LONGEST_STRING)
    if isinstance(element, np.floating):
        return float(str(element)) if np.isfinite(element) else str(element)
    if isinstance(element, np.complexfloating):
        return str(element)
    return None if element is None else element.item()


def _smallest_tolerance(findings: Findings) -> dict[str, float | None]:
    """Either of these alone would pass, the other staying as it is. None where none would."""
    hopeless = math.inf if any(isinstance(found, StepDivergence) for found in findings.divergences) else 0.0
    tracks = findings.tracks.values()
    return {
        "rtol": _rounded_up(max([hopeless, *(track.needed_rtol for track in tracks)])),
        "atol": _rounded_up(max([hopeless, *(track.needed_atol for track in tracks)])),
    }


def _rounded_up(number: float) -> float | None:
    context = decimal.Context(prec=2, rounding=decimal.ROUND_CEILING)
    return _finite(float(context.create_decimal(number * (1 + 1e-12))))


def _finite(number: float | None) -> float | None:
    return number if number is not None and math.isfinite(number) else None
