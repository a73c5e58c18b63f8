"""Compares a family under `tf1 run` with its golden."""

from collections.abc import Sequence

from tools.probes import goldens, judging, running


def check(
    family: str, era: str, address: str, only: Sequence[str] = (), tracebacks: bool = False
) -> tuple[int, list[str]]:
    """The number of probes that ran, and a report of each that differs."""
    golden = goldens.load(family, era)
    checkpoints = {name: probe["checkpoint"] for name, probe in golden.items() if "checkpoint" in probe}
    observed = running.observe(running.under_runner(era, address), family, only, checkpoints=checkpoints)
    reports = [f"{name}\n    is recorded but no longer a probe" for name in golden if name not in observed and not only]
    for name, probe in observed.items():
        (seen,) = probe["runs"]
        found = (
            list(judging.differences(golden[name], seen, probe["unchecked"])) if name in golden else ["not recorded"]
        )
        if found and "traceback" in seen:
            found += seen["traceback"].strip().splitlines()[0 if tracebacks else -1 :]
        if found:
            reports.append("\n    ".join([name, *(line[:600] for line in found)]))
    return len(observed), reports
