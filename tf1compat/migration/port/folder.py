"""Writes the files of a port, and runs its proof."""

import pathlib
import re
import subprocess
import sys
from typing import NamedTuple

import numpy as np

from tf1compat.errors import Error
from tf1compat.migration.port.golden import Golden, Steps
from tf1compat.migration.port.writing.entries import Entry
from tf1compat.migration.port.writing.source import LIBRARY, Source
from tf1compat.regression.child import plain_environment

_DIFFERS, _BATCH_DIFFERS = 10, 11  # The exit statuses of test_model.py.
_RUFF_SETTINGS = 'line-length = 120\n\n[lint]\nselect = ["E", "F", "W", "I", "B"]\nignore = ["E501"]\n'


class Proof(NamedTuple):
    steps_agree: bool
    batches_agree: bool
    message: str


def write_code(folder: pathlib.Path, source: Source, steps: Steps, golden: Golden) -> None:
    files = {"model.py": source.model, "blocks.py": source.blocks(), "ruff.toml": _RUFF_SETTINGS}
    files["weights.py"] = _weights(source, steps)
    files["test_model.py"] = (LIBRARY / "test_model.py").read_text(encoding="utf-8")
    for name, text in files.items():
        if text:
            (folder / name).write_text(text, encoding="utf-8")
    constants = {
        name: array
        for name, array in source.program.constants.items()
        if repr(name) in "".join(filter(None, files.values()))
    }
    if constants:
        np.savez(folder / "constants.npz", **constants)
    golden.write(folder / "golden.npz")
    for words in ["check", "--select=I,F401", "--fix-only"], ["format"]:
        command = [sys.executable, "-m", "ruff", *words, "--no-cache", "--no-respect-gitignore", "--quiet", "."]
        result = subprocess.run(command, cwd=folder, capture_output=True, text=True)
        if result.returncode:
            raise Error(f"ruff could not format the port: {result.stderr.strip()}")


def prove(folder: pathlib.Path) -> Proof:
    """In a process of its own, with stock TensorFlow."""
    environment = {**plain_environment(), "TF_CPP_MIN_LOG_LEVEL": "3", "NVIDIA_TF32_OVERRIDE": "0"}
    command = [sys.executable, "-B", "test_model.py"]
    result = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True, errors="replace")
    is_judged = result.returncode in (0, _DIFFERS, _BATCH_DIFFERS)
    message = (
        result.stdout if is_judged else "model.py could not be run:\n" + "\n".join(result.stderr.splitlines()[-12:])
    )
    return Proof(result.returncode in (0, _BATCH_DIFFERS), result.returncode == 0, message.strip()[:4000])


def served(source: Source) -> list[Entry]:
    """The functions that are exported. The first is the default."""
    reading = [entry for entry in source.entries if entry.is_reading and entry.outputs]
    return sorted(
        reading or [entry for entry in source.entries if entry.outputs][:1], key=lambda e: e.name != "predict"
    )


def _signature(source: Source, steps: Steps, entry: Entry) -> str:
    """A scalar, such as `is_training`, is fixed to the one value that the script fed whenever it did not train."""
    fixed = {}
    for ref, tensor in entry.inputs.items():
        runs = [run for each in source.entries if each.is_reading and not each.is_derived for run in each.runs]
        seen = [value for run in runs for value in steps.recorded(run, tensor)]
        if seen and not seen[0].ndim and seen[0].dtype.kind in "bf" and all(value == seen[0] for value in seen):
            fixed[ref] = float(str(seen[0])) if seen[0].dtype.kind == "f" else bool(seen[0])
    if not fixed or not entry.is_reading:
        return f"model.{entry.name}.get_concrete_function()"
    return f"with_fixed(model.{entry.name}, {', '.join(f'{entry.labels[ref]}={fixed[ref]}' for ref in fixed)})"


def _weights(source: Source, steps: Steps) -> str:
    things = source.program.things
    updated = {name for name, thing in things.items() if thing.kind == "optimizer"}
    is_slot = re.compile(r"\.slots_of\(|\.average\(|\.beta\d_power$")
    state = [
        name
        for name, code in source.variables.items()
        if (is_slot.search(code) and updated)
        or not things[name].is_saved
        or (not things[name].trainable and not things[name].shape)
    ]
    tables = [
        {repr(name): code for name, code in source.variables.items() if name not in state},
        {repr(name): source.variables[name] for name in state},
        {repr(e.name if i else "serving_default"): _signature(source, steps, e) for i, e in enumerate(served(source))},
    ]
    parts = (
        (LIBRARY / "weights.py").read_text(encoding="utf-8").split("raise NotImplementedError  # The port writes this.")
    )
    bodies = ["return {" + ", ".join(f"{key}: {code}" for key, code in table.items()) + "}" for table in tables]
    return "".join(part + body for part, body in zip(parts, [*bodies, ""]))
