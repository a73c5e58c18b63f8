"""Says how what a probe showed differs from its golden."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

ASPECTS = ("variables", "dtypes", "shapes", "values", "updated", "gradients", "initial", "names", "ops")
# The tolerance of tests/cases; for float16, two units in the last place.
TOLERANCES = {"float": (1e-4, 2e-5), "half": (2e-3, 2e-3)}


def differences(golden: dict[str, Any], seen: dict[str, Any], unchecked: Sequence[str]) -> Iterator[str]:
    if unknown := set(unchecked) - {*ASPECTS, "error"}:
        yield f"no such aspect: {unknown}"
    if "error" in golden or "error" in seen:
        if golden.get("error") != seen.get("error") and not ("error" in golden and "error" in unchecked):
            yield f"error: expected {golden.get('error')}, got {seen.get('error')}"
        return
    for aspect in ASPECTS:
        if aspect not in unchecked and (found := _difference(aspect, golden.get(aspect), seen.get(aspect))):
            yield f"{aspect}{found}"


def _difference(aspect: str, expected: Any, actual: Any) -> str | None:
    if aspect == "gradients":
        return _gradient_difference(expected or {}, actual or {})
    if aspect == "shapes":
        same = len(expected or ()) == len(actual or ()) and all(map(_is_as_well_known, expected or (), actual or ()))
    elif aspect in ("values", "updated", "initial"):
        return _nest_difference(expected or None, actual or None)
    elif aspect == "variables":
        expected, actual = expected or {}, actual or {}
        expected, actual = _only_in(expected, actual), _only_in(actual, expected)
        same = not expected and not actual
    else:
        same = (expected or None) == (actual or None)
    return None if same else f": expected {str(expected)[:400]}, got {str(actual)[:400]}"


def _only_in(these: dict[str, Any], those: dict[str, Any]) -> dict[str, Any]:
    return {name: facts for name, facts in these.items() if those.get(name) != facts}


def _is_as_well_known(old: list[int | None] | None, new: list[int | None] | None) -> bool:
    """Today's inference may know more of a static shape, but never less."""
    return old is None or (new is not None and len(old) == len(new) and all(a in (None, b) for a, b in zip(old, new)))


def _gradient_difference(expected: Any, actual: Any) -> str | None:
    if isinstance(expected, str):
        return None  # The old release could not differentiate this.
    if isinstance(actual, str):
        return f": {actual}"
    for name in sorted({*expected, *actual}):
        kind, shape, elements = expected.get(name) or actual[name]
        zeros = [kind, shape, [0.0] * len(elements)]
        if found := _array_difference(expected.get(name, zeros), actual.get(name, zeros)):
            return f"[{name}]{found}"
    return None


def _nest_difference(expected: Any, actual: Any) -> str | None:
    if _is_array(expected) and _is_array(actual):
        return _array_difference(expected, actual)
    if isinstance(expected, dict) and isinstance(actual, dict) and expected.keys() == actual.keys():
        keys: Any = expected
    elif isinstance(expected, list) and isinstance(actual, list) and len(expected) == len(actual):
        keys = range(len(expected))
    else:
        return None if expected == actual else f": expected {str(expected)[:200]}, got {str(actual)[:200]}"
    return next((f"[{key}]{found}" for key in keys if (found := _nest_difference(expected[key], actual[key]))), None)


def _is_array(value: Any) -> bool:
    return isinstance(value, list) and len(value) == 3 and isinstance(value[0], str)


def _array_difference(expected: list[Any], actual: list[Any]) -> str | None:
    if expected[:2] != actual[:2] or len(expected[2]) != len(actual[2]):
        return f": expected {expected[0]} {expected[1]}, got {actual[0]} {actual[1]}"
    if expected[0] in TOLERANCES:
        same = list(np.isclose(actual[2], expected[2], *TOLERANCES[expected[0]], equal_nan=True))
    else:
        same = [a == b for a, b in zip(expected[2], actual[2])]
    if all(same):
        return None
    first = same.index(False)
    shown = slice(first, first + 4)
    return f" from element {first}: expected {expected[2][shown]}, got {actual[2][shown]}"
