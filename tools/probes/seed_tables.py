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
    replace_rows(SAME_OPS, release, [])
    probes = {family: list(goldens.load(family, release)) for family in running.families()}
    list_from(release, running.observe(running.under_runner(str(release), address), probes, builds_only=True))


def list_from(release: Release, observed: list[dict[str, Any]]) -> None:
    """A function is listed if every probe that tells of it has the old count. Nothing is added to make one fit."""
    golden = {family: goldens.load(family, release) for family in running.families()}
    right: set[str] = set()
    wrong = {}
    for row in observed:
        old_count = golden[row["family"]].get(row["name"], {}).get("ops")
        if old_count and "ops" in row["seen"] and "ops" not in row["unchecked"]:
            if old_count == row["seen"]["ops"]:
                right.update(row["seen"]["unverified"])
            else:
                wrong[row["name"]] = row["seen"]["unverified"]
    # The last call to return is the one that the probe is about, unless another already explains the count.
    for calls in sorted(wrong.values(), key=lambda calls: len(set(calls))):
        if calls and all("|" in call and call in right for call in calls):
            right.remove(calls[-1])
    replace_rows(SAME_OPS, release, [(call.removeprefix("tf."),) for call in right if "|" in call])
    replace_rows(checking.UNSEEDED, release, [(name,) for name, calls in wrong.items() if calls])
