"""Measures the two tables that keep graph-level seeds and op names the old ones."""

import collections
import os
from collections.abc import Iterable
from typing import Any

from tf1compat.names.table import TABLES, read_rows
from tools.probes import goldens, running

CORRECTIONS, GRADIENT_OPS = "corrections.tsv", "gradient-ops.tsv"
# The calls that a probe made, and how many more ops the old release built for it.
Equation = tuple[list[str], int]


def _replace_rows(file: str, era: str, rows: dict[str, tuple[str, ...]]) -> None:
    """Names that share their values share a row."""
    alike = collections.defaultdict(list)
    for name, values in sorted(rows.items()):
        alike[values].append(name)
    kept = [row for row in read_rows(file) if row[0] != era]
    path = os.path.join(TABLES, file)
    with open(path) as table:
        lines = [table.readline()]
    lines += sorted("\t".join(row).rstrip() + "\n" for row in kept + [[era, " ".join(n), *v] for v, n in alike.items()])
    with open(path + ".new", "w") as table:
        table.writelines(lines)
    os.replace(path + ".new", path)


def _observe_all(launch: running.Launcher, era: str, **options: Any) -> Iterable[tuple[dict[str, Any], dict[str, Any]]]:
    """Each probe's golden, and what it shows now."""
    for family in [family for family, recorded in goldens.recorded() if recorded == era]:
        golden = goldens.load(family, era)
        for name, probe in running.observe(launch, family, (), **options).items():
            if "ops" in golden.get(name, ()) and "error" not in probe["runs"][0]:
                yield golden[name], probe


def fit_gradients(era: str, address: str) -> None:
    """Needs the old release. A count that is not fixed passes as `=` if today's function gives the same ones."""
    found: list[dict[str, set[int]]] = []
    _replace_rows(GRADIENT_OPS, era, {})
    for launch in running.on_old_release(era), running.under_runner(era, address):
        found.append(collections.defaultdict(set))
        for _, probe in _observe_all(launch, era, counts_gradient_ops=True):
            for kind, count in probe["gradient_ops"]:
                found[-1][kind].add(count)
                found[-1][kind.partition(":")[0]].add(count)
    old, new = found
    rows: dict[str, tuple[str, ...]] = {}
    for kind in sorted(old):
        if kind.partition(":")[0] not in rows:
            if len(old[kind]) == 1 and (":" in kind or era != "1.15"):
                rows[kind] = (str(min(old[kind])),)
            elif old[kind] == new.get(kind):
                rows[kind] = ("=",)
    _replace_rows(GRADIENT_OPS, era, rows)


def _agreed(votes: collections.Counter[float]) -> int | None:
    """A few may dissent because of something else in their probe; the sweep's check then shows them."""
    ((value, count),) = votes.most_common(1)
    return int(value) if value % 1 == 0 and count >= 0.85 * votes.total() else None


def solve(equations: list[Equation]) -> dict[str, int | None]:
    """A call's correction, if every probe that tells of it agrees; None if they do not."""
    solved: dict[str, int | None] = {}
    while True:
        votes: dict[str, collections.Counter[float]] = collections.defaultdict(collections.Counter)
        open_equations = []
        for calls, extra in equations:
            if all(solved.get(call, 0) is not None for call in calls):
                unknown = [call for call in calls if call not in solved]
                extra -= sum(solved.get(call) or 0 for call in calls)
                if len(set(unknown)) == 1:
                    votes[unknown[0]][extra / len(unknown)] += 1
                elif unknown:
                    open_equations.append((unknown, extra))
        if votes:
            solved |= {call: _agreed(found) for call, found in votes.items()}
        elif open_equations:
            # Calls that are never seen apart: the last to return, which is the outermost, answers for them.
            unknown, extra = min(open_equations, key=lambda equation: (equation[1] != 0, len(set(equation[0]))))
            solved |= dict.fromkeys(set(unknown) - {unknown[-1]}, 0)
        else:
            break
    uses = collections.Counter(call for calls, _ in equations for call in set(calls))
    for calls, extra in equations:
        known = [correction for call in calls if (correction := solved.get(call)) is not None]
        if len(known) == len(calls) and sum(known) != extra and uses[rarest := min(calls, key=uses.__getitem__)] < 40:
            solved[rarest] = None
    return solved


def fit_corrections(era: str, address: str) -> None:
    _replace_rows(CORRECTIONS, era, {})
    equations, last_ops = [], collections.defaultdict(set)
    for golden, probe in _observe_all(running.under_runner(era, address), era, builds_only=True):
        (seen,) = probe["runs"]
        calls = [call.removeprefix("tf.") for call in seen["unverified"]]
        if calls and all("|" in call for call in calls) and "ops" not in probe["unchecked"]:
            equations.append((calls, golden["ops"] - seen["ops"]))
            if len(seen["names"]) == len(golden.get("names", ())) == 1 and "name=" not in probe["source"]:
                if seen["names"][0].removesuffix(":0") == seen["graph"][-1].partition(" ")[0]:
                    last_ops[calls[-1].partition("|")[0]].add((golden["names"][0], seen["names"][0]))
    solved, rows = solve(equations), {}
    for name in {call.partition("|")[0] for call in solved}:
        static, dynamic = (solved.get(f"{name}|{shapes}", "unseen") for shapes in ("static", "dynamic"))
        extras = [(0 if 0 in (static, dynamic) else None) if one == "unseen" else one for one in (static, dynamic)]
        olds = {old for old, new in last_ops[name] if old != new}
        last_op = olds.pop().removesuffix(":0") if len(olds) == 1 and all(a != b for a, b in last_ops[name]) else ""
        rows[name] = (*("?" if extra is None else str(extra) for extra in extras), "" if ":" in last_op else last_op)
    _replace_rows(CORRECTIONS, era, rows)
