"""Takes public repositories from a clone through tf1's commands, with no edit and no option, and counts the passes.

The repositories, their commits and their toy data are in tools/repositories. Each is exported without its history, as
in a downloaded archive. Only `install` has a network. docs/corpus.md explains the steps and gives the result.
"""

import argparse
import collections
import contextlib
import shlex
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

sys.path[0] = str(Path(__file__).resolve().parents[1])

from tf1compat.install import environments  # noqa: E402
from tools.benchmarks import step_times  # noqa: E402
from tools.repositories import catalogue, toy_data  # noqa: E402

TF1 = [sys.executable, "-P", "-m", "tf1compat"]
# Programs that talk to themselves still need the loopback device.
OFFLINE = ["unshare", "--net", "--map-root-user", "sh", "-c", 'ip link set lo up && exec "$0" "$@"']
STEPS_TO_A_CHECKPOINT = 60


class Trial:
    """One repository, exported with its toy data in place. Each step returns an exit status."""

    def __init__(self, repository: catalogue.Repository, clone: Path, work: Path, seconds: int) -> None:
        self._work, self._checkout, self._seconds = work, work / "checkout", seconds
        self._checkout.mkdir(parents=True)
        _export(clone, repository.commit, self._checkout)
        with contextlib.chdir(self._checkout):
            toy_data.restart()
            self.program = repository.prepare()
        self._words = ["--steps", str(self.program.steps), *shlex.split(self.program.command)]

    def install(self) -> int:
        return self._call("install", [*TF1, "install", "--old", str(self._checkout)], self._checkout)

    def check(self) -> int:
        script = self._words[2]
        if script == "-m":
            script = self._words[3].replace(".", "/")
            script += "" if (self._checkout / self.program.folder / script).is_dir() else ".py"
        return self._call("check", [*OFFLINE, *TF1, "check", script], self._checkout)

    def run(self) -> int:
        """Recording is how a program that trains for days is ended after a few steps."""
        with self._copy() as copy:
            return self._call("run", [*OFFLINE, *TF1, "record", "-o", str(copy / "run.h5"), *self._words], copy)

    def verify(self) -> int:
        return self._call("verify", [*OFFLINE, *TF1, "verify", *self._words], self._checkout)

    def demo(self) -> int:
        """Trains on the real release until it has written a checkpoint, and verifies the script that reads it."""
        training = shlex.split(self.program.command)
        demo = ["verify", "--steps", str(self.program.steps), *shlex.split(self.program.demo)]
        with self._copy() as copy:
            record = ["record", "-o", str(copy / "run.h5"), "--python", str(environments.old_interpreter(copy))]
            record += ["--variables", "ends", "--steps", str(STEPS_TO_A_CHECKPOINT), *training]
            status = self._call("demo", [*OFFLINE, *TF1, *record], copy)
            return status or self._call("demo", [*OFFLINE, *TF1, *demo], copy)

    def port(self) -> int:
        """Over the command's own default, which is five steps of each kind."""
        command = [*OFFLINE, *TF1, "port", "-o", str(self._work / "ported"), *shlex.split(self.program.command)]
        return self._call("port", command, self._checkout)

    def speed(self) -> int:
        """Fails if the program's main step is slower than on the real release, or is not repeated."""
        command = Path(sys.executable).with_name("tf1")  # Under -P, the script's own folder would not be on the path.
        sides = {"old": [str(environments.old_interpreter(self._checkout))], "new": [str(command), "run"]}
        for side, start in sides.items():
            (self._work / f"{side}.times").write_text("")
            with self._copy() as copy:
                timer = step_times.environment(self._work / f"{side}.times", copy)
                self._call("speed", [*OFFLINE, *timer, "MPLBACKEND=agg", *start, *self._words[2:]], copy)
        step = step_times.main_step(self._work / "old.times", self._work / "new.times")
        figure = step and f"{step[0] / step[1]:.2f} times as fast, from {step[0] * 1000:.3g} ms"
        with self._log("speed").open("a") as log:
            print(f"\n{figure or 'No step is repeated on both sides.'}", file=log)
        return 0 if step and step[1] <= step[0] else 1

    def last_line(self, step: str) -> str:
        return self._log(step).read_text(errors="replace").strip().rpartition("\n")[2].strip()

    def _log(self, step: str) -> Path:
        return self._work / f"{step}.log"

    def _call(self, step: str, command: list[str], top: Path) -> int:
        with self._log(step).open("ab") as log:
            limited = ["timeout", "--kill-after", "10", str(self._seconds), *command]
            folder = top / self.program.folder
            return subprocess.call(
                limited, cwd=folder, stdin=subprocess.DEVNULL, stdout=log, stderr=log, start_new_session=step == "speed"
            )

    @contextlib.contextmanager
    def _copy(self) -> Iterator[Path]:
        """For a step that writes, so that the next one finds no checkpoint."""
        with tempfile.TemporaryDirectory(dir=self._work) as folder:
            yield shutil.copytree(self._checkout, Path(folder) / "checkout", symlinks=True)


STEPS: dict[str, Callable[[Trial], int]] = {
    step.__name__: step
    for step in (Trial.install, Trial.check, Trial.run, Trial.verify, Trial.demo, Trial.port, Trial.speed)
}


def _export(clone: Path, commit: str, target: Path) -> None:
    git_folder = min(clone.rglob("HEAD"), key=lambda head: len(head.parts)).parent
    with tempfile.TemporaryDirectory() as scratch:
        git = ["env", f"GIT_INDEX_FILE={scratch}/index", "git", f"--git-dir={git_folder}", f"--work-tree={target}"]
        subprocess.run([*git, "read-tree", commit], check=True)
        # A partial clone lacks the largest files, and the toy data takes their place.
        subprocess.run([*git, "checkout-index", "--all"], stderr=subprocess.DEVNULL)


def _take_steps(name: str, trial: Trial, steps: list[str]) -> Iterator[tuple[str, bool]]:
    for step in STEPS:
        if step not in steps or (step == "demo" and not trial.program.demo):
            continue
        status = STEPS[step](trial)
        outcome = f"exits with {status}: {trial.last_line(step)[:160]!r}" if status else "passes"
        if step == "speed" and not status:
            outcome += f": {trial.last_line(step)}"
        print(f"{name}: {step} {outcome}", flush=True)
        yield step, status == 0


def _parse() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clones", type=Path, nargs="?", help="a folder with each clone in OWNER+NAME; else lists them")
    parser.add_argument("names", nargs="*", help="parts of the names of repositories; a final / marks the end (all)")
    parser.add_argument("--steps", type=lambda text: text.split(","), default=list(STEPS), help=",".join(STEPS))
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="keep each checkout and the log of each step")
    parser.add_argument("--seconds", type=int, default=900, help="the time limit of a command (900)")
    options = parser.parse_intermixed_args()
    if unknown := set(options.steps) - STEPS.keys():
        parser.error(f"there is no step {unknown.pop()!r}")
    options.repositories = [
        repository
        for repository in catalogue.load()
        if not options.names or any(part in f"{repository.name}/" for part in options.names)
    ]
    if not options.repositories:
        parser.error("no repository has such a name")
    for repository in options.repositories:
        if options.clones and not any((options.clones / repository.folder_name).rglob("HEAD")):
            parser.error(f"there is no clone in {options.clones / repository.folder_name}")
        if options.keep and (options.keep / repository.folder_name).exists():
            parser.error(f"{options.keep / repository.folder_name} already exists")
    return options


def main() -> int:
    options = _parse()
    if not options.clones:
        for repository in options.repositories:
            print(repository.name, repository.commit, sep="\t")
        return 0
    passes = collections.defaultdict(list)
    for repository in options.repositories:
        with tempfile.TemporaryDirectory() as scratch:
            work = (options.keep or Path(scratch)).resolve() / repository.folder_name
            trial = Trial(repository, options.clones / repository.folder_name, work, options.seconds)
            for step, has_passed in _take_steps(repository.name, trial, options.steps):
                passes[step].append(has_passed)
    for step, results in passes.items():
        print(f"{step}: {sum(results)} of {len(results)}")
    return 0 if all(map(all, passes.values())) else 1


if __name__ == "__main__":
    sys.exit(main())
