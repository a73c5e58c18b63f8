"""Runs old TensorFlow's own tests under `tf1 run`: `python tools/conformance.py RELEASE --git CLONE`.

tests/conformance/suites.tsv names the test files. Each is taken from the release's wheel if it is there, and otherwise
from CLONE, the git directory of a copy of TensorFlow that has the release tags. A test that fails is run on the real
release too, and counts only if it passes there. The exit status is 1 if one counts that tests/conformance/RELEASE.tsv
does not list with its reason. The tests run in a project that `tf1 install` has set up, unless --bare is given.
"""

import argparse
import fnmatch
import json
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import TypedDict

sys.path[0] = str(Path(__file__).resolve().parents[1])

from tf1compat.releases import Release  # noqa: E402
from tools import old_releases, preloaded  # noqa: E402
from tools.probes import running  # noqa: E402

LISTS = Path(__file__).resolve().parents[1] / "tests" / "conformance"
WORKER = Path(__file__).with_name("old_tests") / "worker.py"
WHOLE_FILE = "*"  # Stands for the tests of a file that could not be imported.


class Result(TypedDict):
    passed: list[str]
    failures: dict[str, str]


def rows(path: Path) -> list[list[str]]:
    return [line.split("\t") for line in path.read_text().splitlines()[1:]] if path.exists() else []


def source_of(release: Release, path: str, clone: str | None) -> bytes | None:
    prefix = Path(old_releases.interpreter(str(release))).parents[1]
    for shipped in prefix.glob(f"lib/python*/site-packages/tensorflow*/{path}_test.py"):
        return shipped.read_bytes()
    if clone is None:
        return None
    show = ["git", "--git-dir", clone, "show", f"v{release}.0:tensorflow/{path}_test.py"]
    return subprocess.run(show, capture_output=True).stdout or None


def install(release: Release, project: str) -> None:
    """Makes a project that gets the Python files of the release's wheel."""
    Path(project, "needs.py").write_text("import tensorflow.contrib.graph_editor\n")
    subprocess.run([sys.executable, "-m", "tf1compat", "install", "--tf", str(release), project], check=True)


def run_file(launch: running.Launcher, source: bytes, sample: int | None, only: list[str] | None) -> Result:
    """Starts again after a test that ends the process. `passed` and `failures` leave out the skipped tests."""
    outcomes: dict[str, tuple[str, str]] = {}
    with tempfile.TemporaryDirectory() as folder:
        test, request, log = (Path(folder, name) for name in ("old_test.py", "request.json", "log"))
        test.write_bytes(source)
        log.touch()
        while True:
            request.write_text(json.dumps({"log": str(log), "sample": sample, "only": only, "done": list(outcomes)}))
            status, count = launch([str(WORKER), str(test), str(request)], folder).returncode, len(outcomes)
            outcomes = {name: (outcome, why) for name, outcome, why in map(json.loads, log.read_text().splitlines())}
            if status == 0 or len(outcomes) == count:
                return {
                    "passed": [name for name, (outcome, _) in outcomes.items() if outcome == "passes"],
                    "failures": {name: why for name, (outcome, why) in outcomes.items() if outcome == "fails"},
                }


def judge(release: Release, address: str, source: bytes, sample: int | None, earlier: Result | None) -> Result:
    """After an `earlier` result, only its failures run."""
    only = list(earlier["failures"]) if earlier else None
    ours = run_file(running.under_runner(str(release), address), source, sample, only)
    failures = ours["failures"]
    if only is not None:
        counting = only
    elif failures:
        suspects = None if WHOLE_FILE in failures else list(failures)
        counting = run_file(running.on_old_release(str(release)), source, sample, suspects)["passed"]
    else:
        counting = []
    return {
        "passed": [*(earlier["passed"] if earlier else []), *ours["passed"]],
        "failures": {name: why for name in counting if (why := failures.get(name) or failures.get(WHOLE_FILE))},
    }


def unlisted(release: Release, path: str, result: Result) -> list[str]:
    patterns = [pattern for pattern, _ in rows(LISTS / f"{release}.tsv")]
    return [name for name in result["failures"] if not any(fnmatch.fnmatchcase(f"{path}:{name}", p) for p in patterns)]


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("release", type=Release.of)
    parser.add_argument("--git", metavar="CLONE")
    parser.add_argument("-k", dest="texts", action="append", metavar="TEXT", help="only the files with this text")
    parser.add_argument("--sample", type=int, metavar="TESTS", help="at most so many tests of each file")
    parser.add_argument("--bare", action="store_true", help="without `tf1 install`")
    parser.add_argument("--results", type=Path, metavar="FOLDER", help="keep tracebacks here; rerun only its failures")
    return parser.parse_args()


def main() -> int:
    options = parse_arguments()
    release, passed, failed, surprises = options.release, 0, 0, 0
    paths = [path for (path,) in rows(LISTS / "suites.tsv") if any(text in path for text in options.texts or [""])]
    with preloaded.serving("runner") as address, tempfile.TemporaryDirectory() as scratch:
        if not options.bare:
            install(release, scratch)
            tempfile.tempdir = scratch
        for path in paths:
            source = source_of(release, path, options.git)
            if source is None:
                continue
            kept = Path(options.results or scratch, str(release), path.replace("/", ".") + ".json")
            result = json.loads(kept.read_text()) if kept.exists() else None
            if result is None or result["failures"]:
                result = judge(release, address, source, options.sample, result)
                kept.parent.mkdir(parents=True, exist_ok=True)
                kept.write_text(json.dumps(result))
            passed, failed = passed + len(result["passed"]), failed + len(result["failures"])
            print(
                f"{len(result['passed']):4} of {len(result['passed']) + len(result['failures']):4}  {path}", flush=True
            )
            for name in unlisted(release, path, result):
                surprises += 1
                print(f"      {name}: {result['failures'][name].strip().splitlines()[-1][:160]}")
    print(f"{passed} of {passed + failed} pass; {surprises} of the others are not listed")
    return int(surprises > 0 or not passed)


if __name__ == "__main__":
    sys.exit(main())
