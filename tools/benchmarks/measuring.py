"""Runs a process, and says how long it took and how much memory it had."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from tools import old_releases

HERE = Path(__file__).resolve().parent
TF1 = [sys.executable, "-m", "tf1compat"]
COMPAT_V1 = [sys.executable, str(HERE / "as_compat_v1.py")]


class Run(NamedTuple):
    seconds: float
    megabytes: float
    lines: list[tuple[float, str]]  # Each with the time at which it came.


def measure(command: Sequence[str | Path], cwd: str | Path | None = None) -> Run:
    environment = {name: value for name, value in old_releases.environment().items() if name != "TF_ENABLE_ONEDNN_OPTS"}
    with tempfile.TemporaryFile("w+") as errors:
        start = time.perf_counter()
        process = subprocess.Popen(command, cwd=cwd, env=environment, stdout=subprocess.PIPE, stderr=errors, text=True)
        assert process.stdout is not None
        lines = [(time.perf_counter(), line) for line in process.stdout]
        _, process.returncode, usage = os.wait4(process.pid, 0)
        if process.returncode:
            errors.seek(0)
            sys.exit(f"{' '.join(map(str, command))} failed:\n{errors.read()[-2000:]}")
    return Run(time.perf_counter() - start, usage.ru_maxrss / 1024, lines)


def ratios(above: Sequence[float], below: Sequence[float]) -> list[float]:
    """Round by round, since a machine's speed drifts."""
    return [a / b for a, b in zip(above, below)]


def spread(values: Sequence[float]) -> str:
    return f"{statistics.median(values):.2f} ({min(values):.2f} to {max(values):.2f})"
