"""Runs old TensorFlow's own tests under `tf1 run`: `python tools/conformance.py RELEASE --git CLONE`.

CLONE is the git directory of a copy of TensorFlow that has the release tags. tests/conformance/suites.tsv names the
test files. A test that fails is run on the real release too, and counts only if it passes there. The exit status is 1
if one counts that tests/conformance/RELEASE.tsv does not list with its reason.
"""

import argparse
import fnmatch
import json
import subprocess
import sys
import tempfile
from pathlib import Path

sys.path[0] = str(Path(__file__).resolve().parents[1])

from tf1compat.releases import Release  # noqa: E402
from tools import preloaded  # noqa: E402
from tools.probes import running  # noqa: E402

LISTS = Path(__file__).resolve().parents[1] / "tests" / "conformance"
WORKER = Path(__file__).with_name("old_tests") / "worker.py"
Outcomes = dict[str, tuple[str, str]]


def rows(path: Path) -> list[list[str]]:
    return [line.split("\t") for line in path.read_text().splitlines()[1:]] if path.exists() else []


def run_file(launch: running.Launcher, source: bytes, sample: int | None, only: list[str] | None) -> Outcomes:
    """Starts again after a test that ends the process."""
    outcomes: Outcomes = {}
    with tempfile.TemporaryDirectory() as folder:
        test, request, log = (Path(folder, name) for name in ("old_test.py", "request.json", "log"))
        test.write_bytes(source)
        log.touch()
        while True:
            request.write_text(json.dumps({"log": str(log), "sample": sample, "only": only, "done": list(outcomes)}))
            status, count = launch([str(WORKER), str(test), str(request)], folder).returncode, len(outcomes)
            outcomes = {name: (outcome, why) for name, outcome, why in map(json.loads, log.read_text().splitlines())}
            if status == 0 or len(outcomes) == count:
                return outcomes


def judge(release: Release, address: str, source: bytes, sample: int | None) -> tuple[int, dict[str, str]]:
    """How many tests pass, and why each of those fails that pass on the real release."""
    ours = run_file(running.under_runner(str(release), address), source, sample, None)
    failing = {name: why for name, (outcome, why) in ours.items() if outcome == "fails"}
    only = None if "*" in failing else list(failing)
    real = run_file(running.on_old_release(str(release)), source, sample, only) if failing else {}
    counting = {name: failing.get(name) or failing["*"] for name, (outcome, _) in real.items() if outcome == "passes"}
    return sum(outcome == "passes" for outcome, _ in ours.values()), counting


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("release", type=Release.of)
    parser.add_argument("--git", required=True, metavar="CLONE")
    parser.add_argument("-k", dest="texts", action="append", metavar="TEXT", help="only the files with this text")
    parser.add_argument("--sample", type=int, metavar="TESTS", help="at most so many tests of each file")
    parser.add_argument("--details", type=Path, metavar="FILE", help="add each failure's traceback to it, as JSON")
    options = parser.parse_args()
    known, passed, failed, unlisted = rows(LISTS / f"{options.release}.tsv"), 0, 0, 0
    with preloaded.serving("runner") as address:
        for (path,) in rows(LISTS / "suites.tsv"):
            show = ["git", "--git-dir", options.git, "show", f"v{options.release}.0:tensorflow/{path}_test.py"]
            found = subprocess.run(show, capture_output=True)
            if found.returncode or not any(text in path for text in options.texts or [""]):
                continue
            count, failures = judge(options.release, address, found.stdout, options.sample)
            passed, failed = passed + count, failed + len(failures)
            print(f"{count:4} of {count + len(failures):4}  {path}", flush=True)
            for name, why in failures.items():
                if not any(fnmatch.fnmatchcase(f"{path}:{name}", pattern) for pattern, _ in known):
                    unlisted += 1
                    print(f"      {name}: {why.strip().splitlines()[-1][:160]}")
            if options.details:
                with options.details.open("a") as details:
                    print(json.dumps([str(options.release), path, count, failures]), file=details)
    print(f"{passed} of {passed + failed} pass; {unlisted} of the others are not listed")
    return int(unlisted > 0 or not passed)


if __name__ == "__main__":
    sys.exit(main())
