"""Plants each fault of mutations.tsv in a program, and counts those that `tf1 verify` catches with default options.

It also verifies each unchanged program several times, and counts the alarms. A fault is an expression that takes
effect only on today's Python, so both sides run the same text. The five systems are always tried. For public
repositories, give a folder that has a checkout NAME with its data in place, and beside it a file NAME.cmd with the
script and its arguments.
"""

import argparse
import collections
import csv
import json
import shlex
import shutil
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

sys.path[0] = str(Path(__file__).resolve().parents[1])

from tools import old_releases  # noqa: E402
from tools.systems.catalogue import ROOT, SYSTEMS  # noqa: E402

REPOSITORIES = {
    "transformer": "1.15",
    "xlnet": "1.15",
    "pix2pix-tensorflow": "1.4",
    "pointnet": "1.4",
    "tacotron": "1.15",
}
_REPOSITORY_STEPS = 4


class Trial(NamedTuple):
    program: str
    kind: str = "unchanged"
    file: str = ""
    before: str = ""  # The text that leads up to the expression.
    right: str = ""
    wrong: str = ""


def faults() -> list[Trial]:
    with Path(__file__).with_suffix(".tsv").open() as table:
        return [Trial(**row) for row in csv.DictReader(table, delimiter="\t", quoting=csv.QUOTE_NONE)]


def planted(source: str, trial: Trial) -> str:
    if trial.before + trial.right not in source:
        sys.exit(f"{trial.program}/{trial.file} lacks {trial.before}{trial.right}")
    # Not sys.version_info, which tells a Python 2 project 2.7 under tf1 run too.
    either = f'(({trial.wrong}) if hasattr(BaseException, "add_note") else ({trial.right}))'
    return source.replace(trial.before + trial.right, trial.before + either, 1)


def _lay_out(program: str, folder: Path, checkouts: Path) -> tuple[Path, list[str]]:
    """The folder of its sources, and the arguments of `tf1 verify`."""
    if program in SYSTEMS:
        system = SYSTEMS[program]
        system.copy_data_to(folder)
        shutil.copytree(ROOT / "legacy", folder / "legacy")
        sources, release, steps = folder / "legacy" / program, system.release, system.steps
        words = [str(sources / system.entry), *system.options.split()]
    else:
        shutil.copytree(checkouts / program, folder, dirs_exist_ok=True)
        sources, release, steps = folder, REPOSITORIES[program], _REPOSITORY_STEPS
        words = shlex.split((checkouts / f"{program}.cmd").read_text())
    return sources, ["--python", old_releases.interpreter(release), "--steps", str(steps), *words]


def verdict(trial: Trial, checkouts: Path) -> str:
    with tempfile.TemporaryDirectory() as folder:
        sources, arguments = _lay_out(trial.program, Path(folder), checkouts)
        if trial.file:
            (sources / trial.file).write_text(planted((sources / trial.file).read_text(), trial))
        command = [sys.executable, "-m", "tf1compat", "verify", "--json", "--no-locate", *arguments]
        started = time.monotonic()
        result = json.loads(subprocess.run(command, cwd=folder, stdin=subprocess.DEVNULL, capture_output=True).stdout)
    first = result.get("first_divergence") or {}
    detail = " ".join(str(first[key]) for key in ("name", "kind", "step", "times_rounding") if key in first)
    fault = f"{trial.before}{trial.right} -> {trial.wrong}" if trial.file else ""
    seconds = f"{time.monotonic() - started:.0f} s"
    print(
        result["verdict"], trial.program, trial.kind, fault, seconds, detail, *result["problems"], sep="\t", flush=True
    )
    return result["verdict"]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("programs", nargs="*", choices=[*SYSTEMS, *REPOSITORIES, []], metavar="PROGRAM")
    parser.add_argument("--checkouts", type=Path, metavar="FOLDER")
    parser.add_argument("--unchanged", type=int, default=10, metavar="RUNS")
    parser.add_argument("-k", dest="text", default="", help="only the faults with this text")
    parser.add_argument("--jobs", type=int, default=1)
    options = parser.parse_args()
    programs = options.programs or [*SYSTEMS, *(REPOSITORIES if options.checkouts else ())]
    if not options.checkouts and set(programs) & set(REPOSITORIES):
        parser.error("a public repository needs --checkouts")
    trials = [trial for trial in faults() if trial.program in programs and options.text in "\t".join(trial)]
    trials += [Trial(program) for _ in range(options.unchanged) for program in programs]
    with ThreadPoolExecutor(options.jobs) as pool:
        verdicts = pool.map(lambda trial: verdict(trial, options.checkouts), trials)
        counts = collections.Counter(zip((bool(trial.file) for trial in trials), verdicts))
    planted_count = sum(bool(trial.file) for trial in trials)
    alarms = len(trials) - planted_count - counts[False, "same"]
    print(f"caught {counts[True, 'different']} of {planted_count} faults")
    print(f"{alarms} alarms in {len(trials) - planted_count} unchanged runs")
    return int(alarms > 0 or counts[True, "different"] < 0.95 * planted_count)


if __name__ == "__main__":
    sys.exit(main())
