"""The differential sweep: runs the probes of tests/probes on the real old releases and under `tf1 run`.

    python tools/sweep.py record core_math          # needs the old releases; writes tests/goldens/probes
    python tools/sweep.py check core_math -k matmul
    python tools/sweep.py graphs core_nn -k dropout --release 1.4     # both graphs, op by op
    python tools/sweep.py gradients                 # needs the old releases; writes names/tables/gradient-ops.tsv
    python tools/sweep.py seeds                     # needs them too; writes same-ops.tsv and tests/probes/unseeded.tsv

A probe builds something in a fresh graph that has a seed. Its values, gradients, dtypes, static shapes, names,
variables, initial values and op count are compared. tests/probes/probing.py says how to write one.
"""

import argparse
import difflib
import sys
from collections.abc import Sequence
from pathlib import Path

sys.path[0] = str(Path(__file__).resolve().parents[1])

import collections  # noqa: E402
from typing import Any  # noqa: E402

from tf1compat.releases import RELEASES, Release, span  # noqa: E402
from tools import preloaded  # noqa: E402
from tools.probes import checking, goldens, judging, running, seed_tables  # noqa: E402


def record(release: Release, families: Sequence[str], only: Sequence[str]) -> int:
    """A probe that shows what no other release showed is run again, and kept only if it repeats."""
    launch = running.on_old_release(str(release))
    rows = running.observe(launch, dict.fromkeys(families), only=only)
    return keep(release, rows, families, replaces_all=not only)


def keep(release: Release, rows: list[dict[str, Any]], families: Sequence[str], replaces_all: bool) -> int:
    others = [other for other in RELEASES if other.distance(release) <= 1]
    known = {family: [goldens.load(family, other) for other in others] for family in families}
    novel = collections.defaultdict(list)
    for row in rows:
        earlier = [golden[row["name"]] for golden in known[row["family"]] if row["name"] in golden]
        unchecked = [*row["unchecked"], "ops", "initial", "names", "variables"]
        if "error" not in row["seen"] and all(any(judging.differences(one, row["seen"], unchecked)) for one in earlier):
            novel[row["family"]].append(row["name"])
    again = {row["name"]: row["seen"] for row in running.observe(running.on_old_release(str(release)), novel)}
    earlier_here = {family: goldens.load(family, release) for family in families}
    kept = {family: {} if replaces_all else dict(earlier_here[family]) for family in families}
    faults = 0
    for row in rows:
        name, seen = row["name"], row["seen"]
        fault = next(judging.differences(seen, again.get(name, seen), row["unchecked"]), None)
        if fault or seen.get("error") in ("crash", "SyntaxError", "NameError"):
            faults += 1
            print(f"{release} {name}\n    {f'does not repeat: {fault}' if fault else seen.get('traceback', 'crashes')}")
            continue
        if "error" in seen and seen["error"] != "absent" and "error" not in earlier_here[row["family"]].get(name, {}):
            print(f"{release} {name}\n    recorded as raising: {seen['traceback'].strip().splitlines()[-1][:160]}")
        facts = {key: value for key, value in seen.items() if key not in ("graph", "traceback", "unverified") and value}
        if "error" not in seen:
            facts["uses"] = goldens.names_used(row["family"], row["source"], release)
        kept[row["family"]][name] = facts
    for family, golden in kept.items():
        goldens.save(family, release, golden)
    print(f"{release}: {len(rows) - faults} probes recorded, {faults} failed")
    return faults


def check(release: Release, options: argparse.Namespace, address: str) -> int:
    probes = {family: goldens.at_a_change(family, release) if options.changes else None for family in options.families}
    reports = checking.check(release, address, probes, only=options.only)
    differing = [checking.described(report, options.verbose) for report in reports if report.differences]
    print(
        *(f"{release} {text}\n" for text in differing), f"{release}: {len(differing)} of {len(reports)} differ", sep=""
    )
    return len(differing)


def show_graphs(release: Release, options: argparse.Namespace, address: str) -> int:
    launchers = running.on_old_release(str(release)), running.under_runner(str(release), address)
    probes = dict.fromkeys(options.families)
    for sides in zip(*(running.observe(launch, probes, only=options.only, builds_only=True) for launch in launchers)):
        old, new = ([line.replace(":0", "") for line in side["seen"].get("graph", [])] for side in sides)
        if lines := list(difflib.unified_diff(old, new, lineterm="", n=10_000 if options.verbose else 1))[2:]:
            print(f"== {release} {sides[0]['name']}: {len(old)} ops then (-), {len(new)} now (+)", *lines, sep="\n")
    return 0


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("action", choices=["record", "check", "graphs", "gradients", "seeds"])
    parser.add_argument("families", nargs="*", metavar="FAMILY", help="files of tests/probes (default: all)")
    parser.add_argument("-k", dest="only", action="append", default=[], metavar="TEXT", help="probes with this text")
    parser.add_argument("--releases", type=span, default=RELEASES, metavar="SPAN", help="such as 1.4 or 1.2-1.8")
    parser.add_argument("--changes", action="store_true", help="check only probes that a neighbouring release changed")
    parser.add_argument("-v", "--verbose", action="store_true", help="whole tracebacks and graphs")
    options = parser.parse_args()
    if unknown := set(options.families) - set(running.families()):
        parser.error(f"no such family in {running.FOLDER}: {', '.join(sorted(unknown))}")
    options.families, releases = options.families or running.families(), sorted(options.releases)
    if options.action == "record":
        return int(sum(record(release, options.families, options.only) for release in releases) > 0)
    with preloaded.serving("runner") as address:
        if options.action in ("gradients", "seeds"):
            for release in releases:
                (seed_tables.list_same_ops if options.action == "seeds" else seed_tables.count_gradients)(
                    release, address
                )
            return 0
        action = check if options.action == "check" else show_graphs
        return int(sum(action(release, options, address) for release in releases) > 0)


if __name__ == "__main__":
    sys.exit(main())
