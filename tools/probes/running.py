"""Runs a family of probes on a real old release, or under `tf1 run`."""

import json
import subprocess
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from tools import old_releases, preloaded

FOLDER = Path(__file__).resolve().parents[2] / "tests" / "probes"
Launcher = Callable[[list[str], str], subprocess.CompletedProcess[str]]


def families() -> list[str]:
    return sorted(path.stem for path in FOLDER.glob("*.py") if _is_family(path))


def on_old_release(era: str) -> Launcher:
    python, environment = old_releases.interpreter(era), old_releases.environment()
    return lambda words, cwd: subprocess.run([python, *words], cwd=cwd, env=environment, capture_output=True, text=True)


def under_runner(era: str, address: str) -> Launcher:
    command = ["-m", "tf1compat", "run", "--tf", era, "--no-python2"]
    return lambda words, cwd: preloaded.run(address, [*command, *words], cwd=cwd, timeout=1800)


def observe(
    launch: Launcher,
    family: str,
    only: Sequence[str],
    runs: int = 1,
    checkpoints: dict[str, Any] | None = None,
    counts_gradient_ops: bool = False,
    builds_only: bool = False,
) -> dict[str, dict[str, Any]]:
    """What tests/probes/observing.py saw of each probe whose name contains one of `only`, or of all."""
    with tempfile.TemporaryDirectory() as folder:
        request, output = Path(folder, "request.json"), Path(folder, "output.json")
        fields: dict[str, Any] = {
            "family": family,
            "only": only or [""],
            "runs": runs,
            "checkpoints": checkpoints or {},
        }
        fields.update(counts_gradient_ops=counts_gradient_ops, builds_only=builds_only)
        request.write_text(json.dumps({**fields, "scratch": folder, "output": str(output)}))
        result = launch([str(FOLDER / "observing.py"), str(request)], folder)
        rows = [json.loads(line) for line in output.read_text().splitlines()] if output.exists() else []
    if result.returncode:
        place = f" in {rows[-1]['starting']}" if rows and "starting" in rows[-1] else ""
        raise RuntimeError(f"{family} ended with status {result.returncode}{place}:\n{result.stderr[-3000:]}")
    return {row["name"]: row for row in rows if "name" in row}


def _is_family(path: Path) -> bool:
    return any(line.startswith(("@probe", "calls(")) for line in path.read_text().splitlines())
