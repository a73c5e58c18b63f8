"""Compares the three versions of each system with its golden from the real old release: `python tools/regress.py`."""

import argparse
import itertools
import os
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

sys.path[0] = str(Path(__file__).resolve().parents[1])

from tools import preloaded  # noqa: E402
from tools.systems import regression  # noqa: E402
from tools.systems.catalogue import ATOL, RTOL, SYSTEMS, VERSIONS  # noqa: E402


def demo() -> int:
    """Shows the commands that a user would type."""
    system = SYSTEMS["segmentation"]
    script, options = str(system.script("legacy")), system.options.split()
    steps = {
        f"A TensorFlow {system.release} program trains, unchanged:": [
            "run",
            script,
            *options,
            "--steps",
            "50",
            "--lr",
            "2e-3",
            "--log-every",
            "10",
        ],
        "Its first steps are recorded:": [
            "record",
            "-o",
            "run.h5",
            *system.recording_options,
            script,
            *options,
            "--checkpoints",
            "fresh",
        ],
        f"They are compared with a recording from the real {system.release}:": [
            "compare",
            str(system.golden),
            "run.h5",
            "--rtol",
            str(RTOL),
            "--atol",
            str(ATOL),
        ],
    }
    with tempfile.TemporaryDirectory() as folder:
        system.copy_data_to(folder)
        for title, words in steps.items():
            print(
                f"\n{title}\n$ tf1",
                *(os.path.relpath(word) if os.path.isabs(word) else word for word in words),
                flush=True,
            )
            if status := subprocess.run([sys.executable, "-m", "tf1compat", *words], cwd=folder).returncode:
                return status
    return 0


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("systems", nargs="*", metavar="SYSTEM", help=f"some of: {', '.join(SYSTEMS)}")
    parser.add_argument("--demo", action="store_true", help="run one legacy script, and compare it")
    options = parser.parse_args()
    if unknown := set(options.systems) - SYSTEMS.keys():
        parser.error(f"no such system: {', '.join(sorted(unknown))}")
    if options.demo:
        return demo()
    names = options.systems or list(SYSTEMS)

    def fault(job: tuple[str, str]) -> str:
        try:
            result = regression.run(SYSTEMS[job[0]], job[1], address)
        except RuntimeError as error:
            return str(error)
        return "" if result.same else result.report()

    jobs = list(itertools.product(names, VERSIONS))
    with preloaded.serving("plain") as address, ThreadPoolExecutor(2) as pool:
        faults = dict(zip(jobs, pool.map(fault, jobs)))
    for (name, version), report in faults.items():
        print(f"== {name}, {version}\n{report}\n" if report else "", end="")
    print(f"{'system':15}{'golden':8}", *(f"{version:10}" for version in VERSIONS))
    for name in names:
        print(
            f"{name:15}{SYSTEMS[name].release:8}",
            *(f"{'DIFFERENT' if faults[name, one] else 'same':10}" for one in VERSIONS),
        )
    print(f"{sum(not report for report in faults.values())} of {len(faults)} match")
    return int(any(faults.values()))


if __name__ == "__main__":
    sys.exit(main())
