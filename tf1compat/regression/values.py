"""What every kind of file is read as: steps that hold named values."""

import functools
import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Protocol

import numpy as np

from tf1compat.regression.probe import wire

# Values are paired within a group: one side may fetch what the other only watches.
GROUPS = {
    **dict.fromkeys(["feed", "batch", "random", "fetch", "watch"], "tensor"),
    **{role: role for role in ("initial", "variable", "final")},
}
OWN = "own"  # The role of a script's own value for an input that was replayed.
DETAILS = ("seed", "parameter")  # Of a random op. They are compared where both runs have them.
INPUTS = ("initial", "feed", "batch", "random", "seed")


@dataclass(eq=False)
class Value:
    name: str
    role: str
    dtype: str
    shape: tuple[int, ...]
    blocks: Callable[[], Iterator[np.ndarray]]  # Its elements in C order, a few megabytes at a time.
    facts: Mapping[str, Any] = field(default_factory=dict)  # The other keys of docs/recording-format.md.

    @property
    def group(self) -> str:
        return GROUPS.get(self.role, self.role)

    @property
    def size(self) -> int:
        return math.prod(self.shape)

    def read(self) -> np.ndarray:
        return self.elements(0, self.size).reshape(self.shape)

    def in_memory(self) -> "Value":
        """For a value that is about to be read several times."""
        array = self.read().ravel()
        return replace(self, blocks=lambda: iter([array]))

    def holding(self, array: np.ndarray, **facts: Any) -> "Value":
        """The same tensor with other contents."""
        blocks = lambda: iter([array.ravel()])  # noqa: E731
        return Value(self.name, self.role, array.dtype.name, array.shape, blocks, {**self.facts, **facts})

    def elements(self, start: int, stop: int) -> np.ndarray:
        result = np.empty(stop - start, object if self.dtype == "string" else wire.stored_dtype(self.dtype))
        position = 0
        for block in self.blocks():
            part = block[max(start - position, 0) : stop - position]
            result[max(position - start, 0) :][: len(part)] = part
            position += len(block)
            if position >= stop:
                break
        return result


@dataclass
class Step:
    values: list[Value]
    facts: Mapping[str, Any] = field(default_factory=dict)

    def with_roles(self, *roles: str) -> list[Value]:
        return [value for value in self.values if value.role in roles]

    def own(self, value: Value) -> Value | None:
        """What the script itself made for an input, or None if a replay kept that from being seen."""
        if value.facts.get("replayed", "same") == "same":
            return value
        found = self._own.get((value.name, value.role)) or self._own.get((value.name, None))
        return found and replace(found, role=value.role)

    @functools.cached_property
    def _own(self) -> dict[tuple[str, str | None], Value]:
        return {(value.name, value.facts.get("own_role")): value for value in self.with_roles(OWN)}


class Run(Protocol):
    """A file that can be compared."""

    path: str
    about: dict[str, Any]

    def __len__(self) -> int: ...

    def _step(self, number: int) -> Step: ...


def runtime_of(about: Mapping[str, Any]) -> Sequence[Any]:
    """Two runs with the same runtime build the same graph from the same code."""
    return about.get("runner"), about.get("versions", {}).get("tensorflow")
