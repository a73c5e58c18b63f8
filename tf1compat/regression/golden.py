"""What the `tf1_golden` fixture gives a test."""

import contextlib
import dataclasses
import os
import re
import warnings
import zlib
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import pytest

from tf1compat.errors import Error
from tf1compat.install.environments import old_interpreter
from tf1compat.regression import capture, rerunning
from tf1compat.regression.child import Command
from tf1compat.regression.comparison import Comparison, as_globs, compare, rules_from
from tf1compat.regression.isolation import Isolation
from tf1compat.regression.replay import has_every_state
from tf1compat.regression.store.output import write_atomically
from tf1compat.regression.store.recording import Recording

_LONGEST_NAME = 120


def file_name(node_id: str) -> str:
    """A name that any file system takes, and that differs for different tests."""
    name = node_id.partition("::")[2].replace("::", ".")
    safe = re.sub(r"[^A-Za-z0-9_.\[\]-]", "_", name)[:_LONGEST_NAME]
    return f"{safe}.h5" if safe == name else f"{safe}-{zlib.crc32(name.encode()):08x}.h5"


class Golden:
    """Both methods take the keyword arguments of `tf1compat.compare`, and fail the test with its report."""

    def __init__(self, path: Path, scratch: Path, regenerate: bool, python: str | None) -> None:
        self.path = path
        self._scratch, self._regenerate, self._python = scratch, regenerate, python
        self._written: set[Path] = set()

    def run(
        self,
        *words: str | os.PathLike[str],
        golden: str | os.PathLike[str] | None = None,
        steps: int | None = None,
        watch: Iterable[str] = (),
        no_replay: Iterable[str] = (),
        tf: str | None = None,
        isolate: bool = True,
        **rules: Any,
    ) -> Comparison:
        """Replays the golden through a script and its arguments, under `tf1 run`."""
        path, arguments = Path(golden or self.path), [os.fspath(word) for word in words]
        with _errors_as_failures():
            if not arguments:
                raise Error("tf1_golden.run needs a script")
            root = os.getcwd() if arguments[0] == "-m" else os.path.dirname(os.path.abspath(arguments[0]))
            command = Command(arguments, root, run_options=["--tf", tf] if tf else [])
            isolation = Isolation(root) if isolate else None
            if isolation and isolation.warning:
                warnings.warn(f"tf1_golden: {isolation.warning}", stacklevel=2)
            options = capture.Options(steps, as_globs(watch), isolation=isolation, ends_hangs=True)
            if self._regenerate:
                original = dataclasses.replace(command, python=self._python or _installed_python(root))
                compact = dataclasses.replace(options, variables="every", compact=True)
                self._store(self._record(original, compact, "golden"), path)
            _require(path)
            with Recording(path) as recording:
                resync = has_every_state(recording)
            options = dataclasses.replace(
                options, replay=str(path), no_replay=as_globs(no_replay), resync=resync, names=rules.get("names")
            )

            def rerun(output: str, again: capture.Options, activity: str) -> str | None:
                outcome = _capture(command, output, again)
                return None if outcome.complete else outcome.ending

            chosen, candidate = rules_from(**rules), str(self._record(command, options, "candidate"))
            return _passed(Comparison(rerunning.settle(str(path), candidate, options, chosen, None, rerun)))

    def check(
        self, candidate: str | os.PathLike[str], *, golden: str | os.PathLike[str] | None = None, **rules: Any
    ) -> Comparison:
        """Compares a file that the test made: a recording, an .npz or an HDF5 file."""
        path = Path(golden or self.path)
        with _errors_as_failures():
            if self._regenerate:
                if not os.path.isfile(candidate):
                    raise Error(f"{candidate} is not one file, so it cannot become a golden")
                self._store(Path(candidate), path)
            _require(path)
            return _passed(compare(path, candidate, **rules))

    def _record(self, command: Command, options: capture.Options, name: str) -> Path:
        path = self._scratch / f"{name}.h5"
        outcome = _capture(command, str(path), options)
        if outcome.status == 0 and not outcome.steps:
            raise Error(capture.NO_STEPS)
        if not outcome.complete:
            raise Error(f"while recording the {name}, {outcome.ending}")
        return path

    def _store(self, source: Path, path: Path) -> None:
        if path in self._written:
            raise Error(f"this test would write {path} twice: give each comparison its own golden=")
        _passed(compare(source, source))  # A damaged or incomplete file must not replace a good one.
        path.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(str(path), source.read_bytes())
        self._written.add(path)


def _installed_python(root: str) -> str | None:
    python = old_interpreter(root)
    if python is None:
        advice = "for the real old release, run `tf1 install --old` or give --tf1-python"
        warnings.warn(f"tf1_golden: the golden is recorded under tf1 run; {advice}", stacklevel=3)
    return python


def _require(path: Path) -> None:
    if not path.exists():
        raise Error(f"there is no golden {path}: make it with pytest --tf1-regenerate [--tf1-python OLD_INTERPRETER]")


def _capture(command: Command, path: str, options: capture.Options) -> capture.Outcome:
    outcome = capture.record(command, path, options, overwrite=True)
    if outcome.interrupted:
        raise KeyboardInterrupt
    return outcome


def _passed(result: Comparison) -> Comparison:
    if not result.same:
        raise Error(result.report())
    return result


@contextlib.contextmanager
def _errors_as_failures() -> Iterator[None]:
    try:
        yield
    except Error as error:
        raise pytest.fail.Exception(str(error), pytrace=False) from None
