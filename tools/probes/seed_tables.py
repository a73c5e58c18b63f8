"""Writes the two tables of what the probes showed about op counts."""

import collections
import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from tf1compat.names.table import TABLES
from tf1compat.releases import Release, span, span_text
from tools.probes import checking, goldens, running

SAME_OPS, GRADIENT_OPS = Path(TABLES, "same-ops.tsv"), Path(TABLES, "gradient-ops.tsv")

_INPUTS = "tf.placeholder|static"  # Nearly every probe makes these, and each is one op.
_WITH_OPEN_BATCH = ("core_arrays", "core_image", "core_math", "core_nn", "slim")


def replace_rows(path: Path, release: Release, rows: Iterable[tuple[str, ...]]) -> None:
    """Each row ends with the span of releases for which it holds."""
    head, *lines = path.read_text().splitlines()
    holding: dict[tuple[str, ...], set[Release]] = collections.defaultdict(set)
    for *cells, releases in (line.split("\t") for line in lines):
        holding[tuple(cells)] = set(span(releases)) - {release}
    for row in rows:
        holding[row].add(release)
    lines = ["\t".join([*row, span_text(releases)]) for row, releases in sorted(holding.items()) if releases]
    path.with_suffix(".new").write_text("\n".join([head, *lines, ""]))
    os.replace(path.with_suffix(".new"), path)


def count_gradients(release: Release, address: str) -> None:
    """Needs the old release. A count that is not fixed passes as `=` if today's function gives the same ones."""
    replace_rows(GRADIENT_OPS, release, [])
    launchers = running.on_old_release(str(release)), running.under_runner(str(release), address)
    probes = dict.fromkeys(running.families())
    old, new = (counts_by_kind(running.observe(launch, probes, counts_gradient_ops=True)) for launch in launchers)
    replace_rows(GRADIENT_OPS, release, gradient_rows(old, new, release))


def counts_by_kind(observed: list[dict[str, Any]]) -> dict[str, set[int]]:
    counts = collections.defaultdict(set)
    for kind, count in (pair for row in observed for pair in row.get("gradient_ops", ())):
        counts[kind].add(count)
        counts[kind.partition(":")[0]].add(count)
    return counts


def gradient_rows(old: dict[str, set[int]], new: dict[str, set[int]], release: Release) -> list[tuple[str, str]]:
    rows: dict[str, str] = {}
    for kind in sorted(old):
        if kind.partition(":")[0] not in rows:
            # From 1.15 on, many gradients have shortcuts for shapes that the probes may not have shown.
            if len(old[kind]) == 1 and (":" in kind or release < Release(1, 15)):
                rows[kind] = str(min(old[kind]))
            elif old[kind] == new.get(kind):
                rows[kind] = "="
    return list(rows.items())


def list_same_ops(release: Release, address: str) -> None:
    """Needs the old release. The probes are built as written, and the common ones also with an open batch size."""
    replace_rows(SAME_OPS, release, [])
    ours = running.under_runner(str(release), address)
    as_written = running.observe(ours, dict.fromkeys(running.families()), builds_only=True)
    list_from(release, as_written, *(with_open_batch(one) for one in (running.on_old_release(str(release)), ours)))


def with_open_batch(launch: running.Launcher) -> list[dict[str, Any]]:
    return running.observe(launch, dict.fromkeys(_WITH_OPEN_BATCH), builds_only=True, open_batch=True)


def list_from(release: Release, as_written: list[Any], old_open: list[Any], new_open: list[Any]) -> None:
    """A function is listed if every probe that tells of it has the old count. Nothing is added to make one fit."""
    recorded = {name: seen for family in running.families() for name, seen in goldens.load(family, release).items()}
    old, new = [recorded, {row["name"]: row["seen"] for row in old_open}], [as_written, new_open]
    right: set[str] = set()
    wrong = {}
    for is_open, (olds, news) in enumerate(zip(old, new)):
        for row in news:
            old_count = olds.get(row["name"], {}).get("ops")
            if old_count and "ops" in row["seen"] and "ops" not in row["unchecked"]:
                if old_count == row["seen"]["ops"]:
                    right.update(row["seen"]["unverified"])
                else:
                    wrong[row["name"], is_open] = [call for call in row["seen"]["unverified"] if call != _INPUTS]
    # A wrong count is held against the rarest call of its probe, unless another call already explains it.
    uses = collections.Counter(call for rows in new for row in rows for call in set(row["seen"].get("unverified", ())))
    for calls in sorted(wrong.values(), key=lambda calls: len(set(calls))):
        if calls and all("|" in call and call in right for call in calls):
            right.remove(min(reversed(calls), key=uses.__getitem__))
    # What holds with an open batch size holds with a known one, unless a probe has shown that too.
    right |= {call.replace("|dynamic", "|static") for call in right} - uses.keys()
    replace_rows(SAME_OPS, release, [(call.removeprefix("tf."),) for call in right if "|" in call])
    replace_rows(
        checking.UNSEEDED, release, [(name,) for (name, is_open), calls in wrong.items() if calls and not is_open]
    )
