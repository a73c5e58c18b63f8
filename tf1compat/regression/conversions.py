"""The user's statement of how a port's weight is made from the reference's: by splitting, joining or transposing."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from tf1compat.errors import Error
from tf1compat.regression.values import Step, Value

# The port's name, and then the reference's names followed by a function of their arrays.
Conversions = Mapping[str, Sequence[Any]] | None


class Converter:
    def __init__(self, conversions: Conversions = None) -> None:
        self._rules = dict(conversions or {})
        self._used: set[str] = set()
        for name, rule in self._rules.items():
            is_sequence = isinstance(rule, (tuple, list)) and len(rule) > 1
            if not (is_sequence and callable(rule[-1]) and all(isinstance(source, str) for source in rule[:-1])):
                raise Error(f"the conversion for {name} must be (OLD_NAME, ..., function)")

    def applied(self, step: Step) -> Step:
        """The step with each converted value in the place of those that it is made of."""
        if not self._rules:
            return step
        by_name = {(value.role, value.name.removesuffix(":0")): value for value in step.values}
        made, replaced = [], set()
        for name, (*names, function) in self._rules.items():
            for role in dict.fromkeys(value.role for value in step.values):
                sources = [found for each in names if (found := by_name.get((role, each.removesuffix(":0"))))]
                if len(sources) == len(names):
                    made.append(_converted(name, sources, function))
                    replaced.update(sources)
                    self._used.add(name)
        return Step([*(value for value in step.values if value not in replaced), *made], step.facts)

    def check_used(self, path: str) -> None:
        for name, (*names, _) in self._rules.items():
            if name not in self._used:
                raise Error(f"the conversion for {name} needs {' and '.join(names)}, which {path} does not have")


def _converted(name: str, sources: list[Value], function: Any) -> Value:
    if any("folded_from" in source.facts for source in sources):
        raise Error(f"{name} cannot be converted, because the reference holds only sums of {sources[0].name}")
    try:
        array = np.asarray(function(*(source.read() for source in sources)))
    except Exception as error:
        raise Error(f"the conversion for {name} raised {type(error).__name__}: {error}") from error
    if array.dtype.kind not in "biufc":
        raise Error(f"the conversion for {name} must return an array of numbers")
    # Arithmetic with Python's or NumPy's own floats widens an array.
    array = array.astype(sources[0].dtype) if array.dtype.kind == "f" and "float" in sources[0].dtype else array
    value = sources[0].holding(array)
    value.name = name
    return value
