"""Compares a family under `tf1 run` with its golden."""

import functools
from collections.abc import Iterator, Sequence
from typing import Any

from tf1compat.eras import Era
from tf1compat.names import notes
from tools.probes import goldens, judging, running


@functools.cache
def known() -> dict[tuple[str, str], list[str]]:
    """The probes that show a known difference, with the aspects that do."""
    rows = [line.split("\t") for line in (running.FOLDER / "known.tsv").read_text().splitlines()[1:]]
    return {(name, era): aspects.split() for name, eras, aspects in rows for era in eras.split()}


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
        found = ["not recorded"]
        if name in golden:
            unchecked = [
                *probe["unchecked"],
                *known().get((name, era), ()),
                *_explained(golden[name], seen, Era.of(era)),
            ]
            found = list(judging.differences(golden[name], seen, unchecked))
        if found and "traceback" in seen:
            found += seen["traceback"].strip().splitlines()[0 if tracebacks else -1 :]
        if found:
            reports.append("\n    ".join([name, *(line[:600] for line in found)]))
    return len(observed), reports


def _explained(golden: dict[str, Any], seen: dict[str, Any], era: Era) -> Iterator[str]:
    """The aspects that users are told may differ: by the list of known differences, or by the notice about seeds."""
    if seen.get("unverified"):
        yield from ("ops", "initial")
    for name in golden.get("uses", ()):
        for note in notes.difference_notes(name, era):
            yield from set(note.aspects) & set(judging.ASPECTS)
