"""Lists what a recording, or any other file that can be compared, holds."""

from typing import Any

from tf1compat.regression.report import wording
from tf1compat.regression.report.text import aligned
from tf1compat.regression.report.wording import Data, printable
from tf1compat.regression.store.recording import Recording
from tf1compat.regression.values import GROUPS, Run


def describe(run: Run) -> Data:
    """A tensor has one entry, with the shape that it first had."""
    tensors: dict[tuple[str, str], dict[str, Any]] = {}
    for number in range(len(run)):
        for value in run._step(number).with_roles(*GROUPS):
            entry = {"name": value.name, "role": value.role, "dtype": value.dtype}
            place = {key: value.facts.get(key) or None for key in ("file", "line")}
            shape = value.facts.get("folded_from", list(value.shape))
            first = {**entry, "shape": shape, "first_step": number, "steps": 0, **place}
            tensors.setdefault((value.role, value.name), first)["steps"] += 1
    found: Data = {"path": run.path, "about": run.about, "steps": None, "complete": True, "ending": None, "notes": []}
    if isinstance(run, Recording):
        notes = [note["text"] for note in run._notes]
        found.update(steps=len(run), complete=run.complete, ending=run._ending, notes=notes)
    return {**found, "tensors": list(tensors.values())}


def render(found: Data) -> str:
    lines = [wording.side(found)]
    if found["ending"]:
        lines.append(f"It is {'complete' if found['complete'] else 'incomplete'}: {found['ending']}.")
    rows = [["name", "dtype", "shape", "role", "first step", "steps", "where"]]
    for each in found["tensors"]:
        cells = [each[key] for key in ("name", "dtype", "shape", "role", "first_step", "steps")]
        rows.append([*map(str, cells), f"{each['file']}:{each['line']}" if each["file"] else ""])
    lines += ["", *aligned([row[:3] for row in rows] if found["steps"] is None else rows)]
    return "\n".join(map(printable, lines + [f"Note: {note}" for note in found["notes"]]))
