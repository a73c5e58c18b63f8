"""Loads an old checkpoint into the variables of a port."""

import contextlib
import os
from collections.abc import Iterable, Mapping
from typing import Any

from tf1compat.errors import Error
from tf1compat.regression.conversions import Conversions, Converter
from tf1compat.regression.judge.pairing import match
from tf1compat.regression.name_map import NameMap, Names
from tf1compat.regression.native import assign_all, by_name
from tf1compat.regression.store.snapshots import Snapshot, open_run
from tf1compat.regression.values import Value

# For each of Keras's optimizers, how the name of each old slot ended, and how Keras's does.
_SLOTS = {
    "Adam": {"Adam": "momentum", "Adam_1": "velocity"},
    "Adagrad": {"Adagrad": "accumulator"},
    "Adadelta": {"Adadelta": "accumulated_grad", "Adadelta_1": "accumulated_delta_var"},
    "Ftrl": {"Ftrl": "accumulator", "Ftrl_1": "linear"},
}


def load_checkpoint(
    path: str | os.PathLike[str],
    variables: Mapping[str, Any] | Iterable[Any],
    *,
    names: Names = None,
    conversions: Conversions = None,
) -> None:
    """Assigns every variable, or none if one is missing or has another shape, which raises `Error`."""
    path, variables, converter = os.fspath(path), by_name(variables), Converter(conversions)
    with contextlib.ExitStack() as resources:
        checkpoint = open_run(path, resources)
        if not isinstance(checkpoint, Snapshot):
            raise Error(f"{path} is a recording, not a checkpoint: replay it with Recorder")
        held = converter.applied(checkpoint._step(0)).values
        converter.check_used(path)
        wanted = [Value(name, "final", "", (), lambda: iter(())) for name in variables]
        found = {request.name: value for request, value in match(held, wanted, NameMap(names), False).items()}
        assign_all(variables, found, [value.name for value in held], path)


def optimizer_slots(
    optimizer: Any, trained: Mapping[str, Any], kinds: Mapping[str, str] | None = None
) -> dict[str, Any]:
    """The slots of a Keras optimizer by their old names. It must have been built for `trained`, in that order.

    `kinds` maps the old slots' names to how Keras's end. It is known for the optimizers whose slots kept their meaning.
    """
    kinds = _SLOTS.get(type(optimizer).__name__) if kinds is None else kinds
    if kinds is None:
        raise Error(f"the slots of {type(optimizer).__name__} are not those of an old optimizer: pair them with kinds=")
    slots = {}
    for old_suffix, kind in kinds.items():
        of_kind = [variable for variable in optimizer.variables if variable.name.endswith(f"_{kind}")]
        if len(of_kind) != len(trained):
            raise Error(
                f"the optimizer has {len(of_kind)} {kind} slots for {len(trained)} variables: build it for them"
            )
        slots.update({f"{name}/{old_suffix}": slot for name, slot in zip(trained, of_kind)})
    return slots
