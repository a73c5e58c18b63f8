"""Looks up, in a reference, the values that another run asks for."""

from collections.abc import Sequence
from typing import Any

from tf1compat.errors import Error
from tf1compat.regression.conversions import Converter
from tf1compat.regression.judge.pairing import match
from tf1compat.regression.name_map import NameMap
from tf1compat.regression.probe import turns
from tf1compat.regression.store.recording import Recording
from tf1compat.regression.values import INPUTS, Step, Value


class Replay:
    def __init__(self, recording: Recording, names: NameMap, resync: bool, converter: Converter | None = None) -> None:
        self._converter = converter or Converter()
        self.recording, self._names, self._resync = recording, names, resync
        self._number, self._step = -1, Step([])
        self._variables: dict[int, dict[str, Value]] = {}  # By session, as they were before the step.
        if resync and not has_every_state(recording):
            raise Error(
                f"{recording.path} does not hold the variables of every step, which resync needs: "
                "record it again with --variables every"
            )

    def find(self, number: int, wanted: Sequence[dict[str, Any]], across_releases: bool = False) -> dict[str, Value]:
        """Each entry has a name and a role. The role `variable` asks for the value before the step."""
        if number >= len(self.recording):
            return {}
        return self._match(self.available(number), wanted, across_releases)

    def find_after(self, number: int, wanted: Sequence[dict[str, Any]]) -> dict[str, Value]:
        """The variables after a step."""
        if number >= len(self.recording):
            return {}
        step = self._step if number == self._number else self.recording._step(number)
        return self._match(step.with_roles("variable"), wanted, False)

    @property
    def has_turns(self) -> bool:
        return any(note["text"] == turns.TAKEN for note in self.recording._notes)

    def turns_before(self, number: int) -> list[bytes]:
        """The threads that took a turn between the step before and this one."""
        return [name.encode() for name in self.recording._step(number).facts.get("turns", ())]

    def _match(self, values: list[Value], wanted: Sequence[dict[str, Any]], across_releases: bool) -> dict[str, Value]:
        requests = [Value(entry["name"], entry["role"], "", (), lambda: iter(()), entry) for entry in wanted]
        matches = match(values, requests, self._names, across_releases)
        return {request.name: value for request, value in matches.items()}

    def available(self, number: int) -> list[Value]:
        while self._number < min(number, len(self.recording) - 1):
            self._remember("variable")
            self._number += 1
            self._step = self._converter.applied(self.recording._step(self._number))
            self._remember("initial")
        variables = self._variables.get(self._step.facts.get("session", 0), {})
        return [*self._step.with_roles(*INPUTS, "fetch", "watch"), *variables.values()]

    def expects_values(self, number: int) -> bool:
        """False beyond the reference's end, and where its step failed."""
        return number == self._number and "error" not in self._step.facts

    def _remember(self, role: str) -> None:
        for value in self._step.with_roles(role) if self._resync else ():
            variables = self._variables.setdefault(self._step.facts.get("session", 0), {})
            variables[value.name] = Value(value.name, "variable", value.dtype, value.shape, value.blocks)


def misfit(value: Value, dtype: str, shape: Sequence[int | None] | None) -> str | None:
    """Why a value cannot stand in for a tensor, if it cannot."""
    if shape is not None and (
        len(shape) != len(value.shape) or any(own not in (None, size) for own, size in zip(shape, value.shape))
    ):
        return f"its shape is {list(shape)} here and {list(value.shape)} in the reference"
    return None if dtype == value.dtype else f"it is {dtype} here and {value.dtype} in the reference"


def has_every_state(recording: Recording) -> bool:
    steps = map(recording._step, range(len(recording)))
    return not any(step.facts.get("updates") and not step.with_roles("variable") for step in steps)
