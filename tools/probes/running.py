"""Runs probes on a real old release, or under `tf1 run`."""

import json
import subprocess
import tempfile
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

from tools import old_releases, preloaded

FOLDER = Path(__file__).resolve().parents[2] / "tests" / "probes"
Launcher = Callable[[list[str], str], subprocess.CompletedProcess[str]]


def families() -> list[str]:
    return sorted(path.stem for path in FOLDER.glob("*.py") if _is_family(path))


def on_old_release(release: str) -> Launcher:
    python, environment = old_releases.interpreter(release), old_releases.environment()
    return lambda words, cwd: subprocess.run([python, *words], cwd=cwd, env=environment, capture_output=True, text=True)


def under_runner(release: str, address: str) -> Launcher:
    command = ["-m", "tf1compat", "run", "--tf", release, "--no-python2"]
    return lambda words, cwd: preloaded.run(address, [*command, *words], cwd=cwd, timeout=1800)


def observe(launch: Launcher, probes: Mapping[str, Sequence[str] | None], **options: Any) -> list[dict[str, Any]]:
    """What tests/probes/observing.py saw of these probes of these families; None stands for all of a family.

    The options are `only` (texts, one of which a name must contain), `checkpoints`, `builds_only`, `open_batch` and
    `counts_gradient_ops`. A probe that ends the process is seen as the error `crash`.
    """
    fields = {"checkpoints": {}, "builds_only": False, "counts_gradient_ops": False, **options}
    fields.update(probes=probes, only=options.get("only") or [""])
    rows: dict[tuple[str, str], dict[str, Any]] = {}
    with tempfile.TemporaryDirectory() as folder:
        request, output = Path(folder, "request.json"), Path(folder, "output.json")
        output.touch()
        while True:
            request.write_text(json.dumps({**fields, "done": list(rows), "scratch": folder, "output": str(output)}))
            result, count = launch([str(FOLDER / "observing.py"), str(request)], folder), len(rows)
            rows = {(row["family"], row["name"]): row for row in map(json.loads, output.read_text().splitlines())}
            if result.returncode == 0:
                return list(rows.values())
            if result.returncode > 0 or len(rows) == count:
                raise RuntimeError(f"the probes ended with status {result.returncode}:\n{result.stderr[-3000:]}")


def _is_family(path: Path) -> bool:
    return any(line.startswith(("@probe", "calls(")) for line in path.read_text().splitlines())
