"""Compares probes under `tf1 run` with their goldens."""

import collections
import functools
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from tf1compat.names import notes
from tf1compat.releases import Release, span
from tools.probes import goldens, judging, running

KNOWN, UNSEEDED = running.FOLDER / "known.tsv", running.FOLDER / "unseeded.tsv"
FROM_SEEDS = ("ops", "initial")
_FROM_RUNNING = ("values", "updated", "gradients", "initial")


class Report(NamedTuple):
    name: str
    differences: list[str]
    seen: dict[str, Any]


@functools.cache
def _waived(release: Release) -> dict[str, list[str]]:
    """The aspects of each probe that a committed list excuses."""
    aspects: dict[str, list[str]] = collections.defaultdict(list)
    for line in KNOWN.read_text().splitlines()[1:]:
        name, releases, words = line.split("\t")
        aspects[name] += words.split() if release in span(releases) else []
    return aspects


@functools.cache
def unseeded(release: Release) -> set[str]:
    """The probes whose op count is another than the old one. Each must give the notice about seeds."""
    rows = [line.split("\t") for line in UNSEEDED.read_text().splitlines()[1:]]
    return {name for name, releases in rows if release in span(releases)}


def check(release: Release, address: str, probes: Mapping[str, Sequence[str] | None], **options: Any) -> list[Report]:
    """A report for each probe that ran. The options are those of `running.observe`."""
    golden = {family: goldens.load(family, release) for family in probes}
    checkpoints = {
        name: one["checkpoint"] for all_ in golden.values() for name, one in all_.items() if "checkpoint" in one
    }
    recorded = {family: list(golden[family] if names is None else names) for family, names in probes.items()}
    wanted = {family: names for family, names in recorded.items() if names}
    reports = []
    for row in running.observe(running.under_runner(str(release), address), wanted, checkpoints=checkpoints, **options):
        name, seen = row["name"], row["seen"]
        expected = golden[row["family"]][name]
        # Other initial values are excused only where the notice about seeds tells of them.
        waived = [aspect for aspect in _waived(release)[name] if aspect != "initial" or seen.get("unverified")]
        unchecked = [*row["unchecked"], *waived, *_explained(expected, release)]
        unchecked += FROM_SEEDS if name in unseeded(release) and seen.get("unverified") else ()
        unchecked += _FROM_RUNNING if options.get("builds_only") else ()
        reports.append(Report(name, list(judging.differences(expected, seen, unchecked)), seen))
    ran = {report.name for report in reports}
    lost = [] if options.get("only") else [name for names in wanted.values() for name in names if name not in ran]
    return reports + [Report(name, ["is recorded but no longer a probe"], {}) for name in lost]


def described(report: Report, tracebacks: bool = False) -> str:
    lines = report.differences + report.seen.get("traceback", "").strip().splitlines()[0 if tracebacks else -1 :]
    return "\n    ".join([report.name, *(line[:600] for line in lines)])


def _explained(golden: dict[str, Any], release: Release) -> Iterator[str]:
    """The aspects that the list of known differences tells users of."""
    for name in golden.get("uses", ()):
        for note in notes.difference_notes(name, release):
            yield from set(note.aspects) & set(judging.ASPECTS)
