"""How far a float may be from its reference."""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from tf1compat.errors import Error
from tf1compat.regression.probe import globs
from tf1compat.regression.values import Value


class Tolerance(NamedTuple):
    rtol: float
    atol: float


DEFAULTS = {
    "bfloat16": Tolerance(2e-2, 1e-2),
    "float16": Tolerance(1e-2, 1e-3),
    "float32": Tolerance(1e-4, 1e-5),
    "complex64": Tolerance(1e-4, 1e-5),
    "float64": Tolerance(1e-7, 1e-9),
    "complex128": Tolerance(1e-7, 1e-9),
}


class Tolerances:
    def __init__(
        self, rtol: float | None = None, atol: float | None = None, by_glob: Mapping[str, Sequence[float]] | None = None
    ) -> None:
        self.rtol = None if rtol is None else _checked(rtol, "rtol")
        self.atol = None if atol is None else _checked(atol, "atol")
        self.by_glob = {}
        for glob, pair in (by_glob or {}).items():
            if not isinstance(pair, (tuple, list)) or len(pair) != 2:
                raise Error(f"the tolerance of {glob} must be (rtol, atol), not {pair!r}")
            self.by_glob[glob] = Tolerance(*(_checked(number, f"the tolerance of {glob}") for number in pair))

    def of(self, reference: Value, candidate: Value) -> Tolerance | None:
        """None where values must be exact."""
        floats = [
            value.dtype for value in (reference, candidate) if value.dtype.startswith(("float", "bfloat", "complex"))
        ]
        if not floats:
            return None
        for glob in reversed(self.by_glob):
            if any(globs.matches([glob], value.name, value.role) for value in (reference, candidate)):
                return self.by_glob[glob]
        rtol, atol = max(DEFAULTS.get(dtype, DEFAULTS["float64"]) for dtype in floats)
        return Tolerance(rtol if self.rtol is None else self.rtol, atol if self.atol is None else self.atol)

    def is_given(self, *values: Value) -> bool:
        """Whether the user chose the tolerance of these values. It then holds alone."""
        is_named = any(globs.matches(self.by_glob, value.name, value.role) for value in values)
        return is_named or self.rtol is not None or self.atol is not None

    def is_tightened(self, reference: Value, candidate: Value) -> bool:
        chosen, usual = self.of(reference, candidate), Tolerances().of(reference, candidate)
        return bool(chosen and usual and (chosen.rtol < usual.rtol or chosen.atol < usual.atol))


def _checked(number: float, what: str) -> float:
    try:
        if math.isfinite(number) and number >= 0:
            return float(number)
    except TypeError:
        pass
    raise Error(f"{what} must be a finite number, 0 or more, not {number!r}")
