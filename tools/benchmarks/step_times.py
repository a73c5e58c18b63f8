"""Reads what step_timer wrote for a program on two sides."""

import collections
import statistics
from pathlib import Path

TIMER = Path(__file__).with_name("step_timer")


def environment(times: Path, project: Path) -> list[str]:
    """Importing TensorFlow 2, as some toy data does, sets a variable that would make the real 1.15 eager."""
    return [
        "env",
        "--unset=TF2_BEHAVIOR",
        f"PYTHONPATH={TIMER}",
        f"STEP_TIMES={times}",
        f"STEP_TIMES_PROJECT={project}",
    ]


def _repeated_calls(times: Path) -> dict[int, list[float]]:
    """Lines go by their order, as Pythons number a call of several lines differently. A first call is left out."""
    calls = collections.defaultdict(list)
    for row in times.read_text().splitlines():
        line, seconds = row.split("\t")
        calls[line].append(float(seconds))
    return {line: seconds[1:] for line, seconds in enumerate(calls.values()) if len(seconds) > 2}


def main_step(old: Path, new: Path) -> tuple[float, float] | None:
    """The median seconds on each side of the line that took the old side longest, among those that both repeated."""
    before, after = _repeated_calls(old), _repeated_calls(new)
    line = max(before.keys() & after.keys(), key=lambda line: sum(before[line]), default=None)
    return None if line is None else (statistics.median(before[line]), statistics.median(after[line]))
