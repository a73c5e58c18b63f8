"""The differential sweep: runs the probes of tests/probes on the real old releases and under `tf1 run`.

    python tools/sweep.py record core_math          # needs the old releases; writes tests/goldens/probes
    python tools/sweep.py check core_math -k matmul
    python tools/sweep.py graphs core_nn -k dropout --era 1.4     # both graphs, op by op
    python tools/sweep.py fit-gradients             # needs the old releases; writes names/tables/gradient-ops.tsv
    python tools/sweep.py fit                       # writes names/tables/corrections.tsv from the goldens

A probe builds something in a fresh graph that has a seed. Its values, gradients, dtypes, static shapes, names,
variables, initial values and op count are compared. tests/probes/probing.py says how to write one.
"""

import argparse
import difflib
import sys
from collections.abc import Sequence
from pathlib import Path

sys.path[0] = str(Path(__file__).resolve().parents[1])

from tf1compat.eras import Era  # noqa: E402
from tools import preloaded  # noqa: E402
from tools.probes import checking, fitting, goldens, judging, running  # noqa: E402


def record(family: str, era: str, only: Sequence[str], verbose: bool) -> int:
    """Runs each probe twice, and keeps only those that repeat. Returns how many it could not keep."""
    golden = goldens.load(family, era) if only else {}
    faults = 0
    for name, probe in running.observe(running.on_old_release(era), family, only, runs=2).items():
        first, second = probe["runs"]
        fault = next(judging.differences(first, second, probe["unchecked"]), None)
        error = first.get("traceback", "").strip()
        if fault or (error and (not probe["may_raise"] or first["error"] in ("SyntaxError", "NameError"))):
            faults += 1
            print(f"{era} {name}\n    " + (f"does not repeat: {fault}" if fault else error.replace("\n", "\n    ")))
            continue
        if error and first["error"] != "absent":
            print(f"{era} {name}\n    recorded as raising: {error if verbose else _message(first)}")
        golden[name] = {
            key: value for key, value in first.items() if key not in ("graph", "traceback", "unverified") and value
        }
        if not error:
            golden[name].update(uses=goldens.names_used(family, probe["source"], era), unchecked=probe["unchecked"])
    goldens.save(family, era, golden)
    print(f"{family} {era}: {sum('error' not in probe for probe in golden.values())} probes recorded, {faults} failed")
    return faults


def _message(run: dict[str, str]) -> str:
    lines = [line for line in run["traceback"].splitlines() if run["error"] in line]
    return lines[-1].partition(run["error"])[2][2:160] if lines else run["error"]


def check(family: str, era: str, only: Sequence[str], verbose: bool, address: str) -> int:
    if not goldens.path_of(family, era).exists():
        return 0
    count, reports = checking.check(family, era, address, only, verbose)
    print(*(f"{era} {report}\n" for report in reports), f"{family} {era}: {len(reports)} of {count} differ", sep="")
    return len(reports)


def show_graphs(family: str, era: str, only: Sequence[str], verbose: bool, address: str) -> int:
    ours = running.observe(running.under_runner(era, address), family, only)
    for name, probe in running.observe(running.on_old_release(era), family, only).items():
        old, new = (side["runs"][0].get("graph", []) for side in (probe, ours[name]))
        old, new = ([line.replace(":0", "") for line in graph] for graph in (old, new))
        lines = list(difflib.unified_diff(old, new, lineterm="", n=10_000 if verbose else 1))[2:]
        if lines:
            print(f"== {era} {name}: {len(old)} ops then (-), {len(new)} now (+)", *lines, sep="\n")
    return 0


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("action", choices=["record", "check", "graphs", "fit", "fit-gradients"])
    parser.add_argument("families", nargs="*", metavar="FAMILY", help="files of tests/probes (default: all)")
    parser.add_argument("-k", dest="only", action="append", default=[], metavar="TEXT", help="probes with this text")
    parser.add_argument("--era", action="append", choices=[str(era) for era in Era])
    parser.add_argument("-v", "--verbose", action="store_true", help="whole tracebacks and graphs")
    options = parser.parse_args()
    if unknown := set(options.families) - set(running.families()):
        parser.error(f"no such family in {running.FOLDER}: {', '.join(sorted(unknown))}")
    jobs = [
        (family, era, options.only, options.verbose)
        for family in options.families or running.families()
        for era in options.era or map(str, Era)
    ]
    if options.action == "record":
        return int(sum(record(*job) for job in jobs) > 0)
    with preloaded.serving("runner") as address:
        if options.action.startswith("fit"):
            for era in options.era or map(str, Era):
                (fitting.fit_corrections if options.action == "fit" else fitting.fit_gradients)(era, address)
            return 0
        action = check if options.action == "check" else show_graphs
        return int(sum(action(*job, address) for job in jobs) > 0)


if __name__ == "__main__":
    sys.exit(main())
