"""Records on the old TensorFlow, replays under the runner, compares, and looks closer at a difference."""

import contextlib
import dataclasses
import os
import sys
import tempfile
from collections.abc import Iterator

from tf1compat.errors import Error
from tf1compat.regression import capture
from tf1compat.regression.child import Command
from tf1compat.regression.comparison import examine
from tf1compat.regression.judge.findings import Divergence, Findings
from tf1compat.regression.judge.walk import Rules
from tf1compat.regression.name_map import NameMap
from tf1compat.regression.report.wording import counted, printable
from tf1compat.regression.store.recording import Recording

FILES = ("old.h5", "new.h5", "old-again.h5")
_TAIL_BYTES, _TAIL_LINES = 8000, 25
_INPUT_ROLES = ("initial", "feed", "batch", "random")


class Verification:
    def __init__(self, old: Command, new: Command, options: capture.Options, rules: Rules, show_output: bool) -> None:
        self._old, self._new, self._options, self._rules, self._show_output = old, new, options, rules, show_output
        self._input_position = _input_position()

    def run(self, folder: str, *, noise: bool, locate: bool) -> Findings:
        reference, candidate, again = (os.path.join(folder, name) for name in FILES)
        plain = capture.Options(self._options.steps, self._options.watch, self._options.variables)
        if self._options.resync:
            plain = dataclasses.replace(plain, variables="every")
        failure = self._record(self._old, reference, plain, "recording on the old TensorFlow")
        if failure:
            raise Error(f"the script already fails on the old TensorFlow ({self._old.python}): {failure}")
        replaying = dataclasses.replace(self._options, replay=reference, variables=plain.variables)
        failure = self._record(self._new, candidate, replaying, "replaying under tf1 run")
        if failure and not os.path.exists(candidate):
            raise Error(f"the script works on the old TensorFlow, but fails under tf1 run: {failure}")
        if failure:
            print(f"tf1: the script works on the old TensorFlow, but fails under tf1 run: {failure}", file=sys.stderr)
        if noise:
            findings = self._compare_with_noise(reference, candidate, again, dataclasses.replace(replaying, names=None))
        else:
            findings = examine(reference, candidate, self._rules)
        first = findings.divergences[0] if findings.verdict == "different" else None
        if locate and isinstance(first, Divergence) and not first.is_own_input and "*" not in self._options.watch:
            findings.located = self._locate(first.step, replaying)
        return findings

    def _compare_with_noise(self, reference: str, candidate: str, again: str, replaying: capture.Options) -> Findings:
        failure = self._record(self._old, again, replaying, "replaying on the old TensorFlow")
        if failure:
            raise Error(f"the script fails when the old TensorFlow replays it: {failure}")
        itself = examine(reference, again, dataclasses.replace(self._rules, names=NameMap()))
        findings = examine(reference, candidate, dataclasses.replace(self._rules, repeatable=_repeated_inputs(again)))
        findings.noise = {(key[0], track.name): track.largest for key, track in itself.tracks.items()}
        largest = max(findings.noise.values(), default=0)
        if itself.verdict == "different":
            findings.notes.insert(
                0,
                f"The old TensorFlow does not match itself within this tolerance: from step "
                f"{itself.divergences[0].step}, by up to {largest:.3g}. Differences of that size mean nothing",
            )
        else:
            findings.notes.insert(0, f"Noise: the old TensorFlow differs from itself by up to {largest:.3g}")
        return findings

    def _locate(self, step: int, replaying: capture.Options) -> Divergence | None:
        """Replays both sides up to the step, and watches every tensor in it."""
        closer = dataclasses.replace(replaying, steps=step + 1, watch=["*"], watch_steps=[step])
        with tempfile.TemporaryDirectory(prefix="tf1-") as folder:
            old, new = (os.path.join(folder, name) for name in FILES[:2])
            if self._record(self._old, old, dataclasses.replace(closer, names=None), f"watching step {step}, old"):
                return None
            if self._record(self._new, new, dataclasses.replace(closer, replay=old), f"watching step {step}, new"):
                return None
            found = examine(old, new, dataclasses.replace(self._rules, only=())).divergences
        return found[0] if found and isinstance(found[0], Divergence) else None

    def _record(self, command: Command, path: str, options: capture.Options, activity: str) -> str | None:
        """Returns what went wrong, with the end of the script's output, if anything did."""
        if self._input_position is not None:
            os.lseek(0, self._input_position, os.SEEK_SET)
        with tempfile.TemporaryFile() as log, _progress(activity, options.steps, not self._show_output) as on_step:
            output = sys.stderr.buffer if self._show_output else log
            outcome = capture.record(command, path, options, output=output, on_step=on_step)
            log.seek(max(log.seek(0, os.SEEK_END) - _TAIL_BYTES, 0))
            tail = log.read().decode(errors="replace").splitlines()[-_TAIL_LINES:]
        if outcome.interrupted:
            raise KeyboardInterrupt
        if outcome.complete and outcome.steps:
            return None
        if outcome.status == 0 and not outcome.steps:
            if options.replay is None:
                raise Error(f"there is nothing to verify: {capture.NO_STEPS}")
            problem = "it made no step"
        else:
            problem = f"after {counted(outcome.steps, 'step')}, {outcome.ending}"
        return "\n".join(
            [problem + ". Its output ended with:" * bool(tail), *(f"  {printable(line)}" for line in tail)]
        )


def _repeated_inputs(path: str) -> set[str]:
    """The inputs that the script gave exactly as before in every step. A lone integer may do so by chance."""
    seen, varying = set(), set()
    with Recording(path) as recording:
        for number in range(len(recording)):
            for value in recording._step(number).with_roles(*_INPUT_ROLES):
                seen.add(value.name)
                if value.facts.get("replayed") != "same" or (value.size == 1 and "float" not in value.dtype):
                    varying.add(value.name)
    return seen - varying


def _input_position() -> int | None:
    """Each run reads a redirected file from the same place."""
    try:
        return os.lseek(0, 0, os.SEEK_CUR)
    except OSError:
        return None


@contextlib.contextmanager
def _progress(activity: str, total: int | None, may_redraw: bool) -> Iterator[capture.OnStep | None]:
    if not sys.stderr.isatty():
        yield None
        return

    def show(steps: int) -> None:
        print(f"\rtf1: {activity}: step {steps}{f' of {total}' if total else ''}", end="", file=sys.stderr, flush=True)

    print(f"tf1: {activity}", end="" if may_redraw else "\n", file=sys.stderr, flush=True)
    try:
        yield show if may_redraw else None
    finally:
        print(end="\n" if may_redraw else "", file=sys.stderr, flush=True)
