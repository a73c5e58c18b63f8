"""Records on the old TensorFlow, replays under the runner, compares, and looks closer at a difference."""

import contextlib
import dataclasses
import functools
import os
import re
import sys
import tempfile
from collections.abc import Iterator

from tf1compat.errors import Error
from tf1compat.regression import capture, cores, rerunning
from tf1compat.regression.child import Command
from tf1compat.regression.comparison import examine
from tf1compat.regression.judge.findings import Divergence, Findings
from tf1compat.regression.judge.walk import Rules
from tf1compat.regression.name_map import NameMap
from tf1compat.regression.report.wording import counted, printable
from tf1compat.regression.store.recording import Recording
from tf1compat.regression.values import DETAILS
from tf1compat.releases import Release

FILES = ("old.h5", "new.h5", "old-again.h5")
_TAIL_BYTES, _TAIL_LINES = 30_000, 25
# TensorFlow prints this long stack after the message of an error, which it would push out of sight.
_WHERE_AN_OP_WAS_BUILT = re.compile(r"^Original stack trace for .*\n(?: .*\n)*", re.MULTILINE)
_IF_MISJUDGED = "If it was written for another release or for Python 2, give `tf1 install --old` --tf or --python2."
_ONE_CORE = (
    "Both sides ran on one core, after they differed on several. There the draws of tf.multinomial depend on how its "
    "rows are shared out, which varies with the machine and the release"
)
_NO_STEP = "it made no step"
_MOST_BYTES = 2 << 30  # Of a recording, unless --steps is given.


class Verification:
    def __init__(self, old: Command, new: Command, options: capture.Options, rules: Rules, show_output: bool) -> None:
        self._old, self._new, self._options, self._rules, self._show_output = old, new, options, rules, show_output
        self._input_position = _input_position()

    def run(self, folder: str, *, noise: bool, locate: bool) -> Findings:
        findings = self._run(folder, noise, locate)
        notes = []
        if findings.verdict == "different" and self._options.names is None and (names := findings.renamed_feeds):
            # A script may feed the result of a function, whose ops have had other names in other releases.
            self._options = dataclasses.replace(self._options, names=names)
            self._rules = dataclasses.replace(self._rules, names=NameMap(names))
            notes += [f"The fed tensor {old} was paired with {new}" for old, new in names.items()]
            findings = self._run_again(folder, noise, locate)
        if findings.verdict == "different" and cores.decide_draws(os.path.join(folder, FILES[0])):
            with cores.limited_to(1):
                findings = self._run_again(folder, noise, locate)
            notes.append(_ONE_CORE)
        findings.notes += notes
        return findings

    def _run_again(self, folder: str, noise: bool, locate: bool) -> Findings:
        with tempfile.TemporaryDirectory(dir=folder) as again:
            findings = self._run(again, noise, locate)
            for name in os.listdir(again):
                os.replace(os.path.join(again, name), os.path.join(folder, name))
        return findings

    def _run(self, folder: str, noise: bool, locate: bool) -> Findings:
        reference, candidate, again = (os.path.join(folder, name) for name in FILES)
        variables = "every" if self._options.resync else self._options.variables or "every"
        options = dataclasses.replace(self._options, variables=variables, ends_hangs=True, settles_orders=True)
        plain = dataclasses.replace(
            options, no_replay=(), resync=False, names=None, most_bytes=None if options.steps else _MOST_BYTES
        )
        failure = self._record(self._old, reference, plain, "recording on the old TensorFlow")
        if failure:
            raise Error(
                f"the script already fails on the old TensorFlow ({self._old.python}): {failure}\n{_IF_MISJUDGED}"
            )
        self._new = _as_release_of(reference, self._new)
        replaying = dataclasses.replace(options, replay=reference, resync=variables == "every")
        failure = self._record(self._new, candidate, replaying, "replaying under tf1 run")
        if failure and not os.path.exists(candidate):
            raise Error(f"the script works on the old TensorFlow, but fails under tf1 run: {failure}")
        if failure:
            print(f"tf1: the script works on the old TensorFlow, but fails under tf1 run: {failure}", file=sys.stderr)
            return examine(reference, candidate, self._rules)
        old, new = (functools.partial(self._record, command) for command in (self._old, self._new))
        findings = rerunning.settle(reference, candidate, replaying, self._rules, old, new)
        if noise:
            self._add_noise(findings, reference, again, dataclasses.replace(replaying, names=None))
        first = findings.divergences[0] if findings.verdict == "different" else None
        if locate and isinstance(first, Divergence) and not first.is_own_input and "*" not in self._options.watch:
            findings.located = self._locate(first.step, replaying)
        return findings

    def _add_noise(self, findings: Findings, reference: str, again: str, replaying: capture.Options) -> None:
        failure = self._record(self._old, again, replaying, "replaying on the old TensorFlow")
        if failure:
            raise Error(f"the script fails when the old TensorFlow replays it: {failure}")
        itself = examine(reference, again, dataclasses.replace(self._rules, names=NameMap()))
        findings.noise = {(key[0], track.name): track.largest for key, track in itself.tracks.items()}
        largest = max(findings.noise.values(), default=0)
        if (first := _first_computed(itself)) is not None:
            findings.notes.insert(
                0,
                f"The old TensorFlow does not match itself within this tolerance: from step "
                f"{first.step}, by up to {largest:.3g}. Differences of that size mean nothing",
            )
        else:
            findings.notes.insert(0, f"Noise: the old TensorFlow differs from itself by up to {largest:.3g}")

    def _locate(self, step: int, replaying: capture.Options) -> Divergence | None:
        """Replays both sides up to the step, and watches every tensor in it."""
        closer = dataclasses.replace(replaying, steps=step + 1, watch=["*"], watch_steps=[step])
        with tempfile.TemporaryDirectory(prefix="tf1-") as folder:
            old, new = (os.path.join(folder, name) for name in FILES[:2])
            # The new side starts each step from this run's variables, so this run must start from them too.
            unbroken = dataclasses.replace(closer, names=None, resync=False)
            if self._record(self._old, old, unbroken, f"watching step {step}, old"):
                return None
            if self._record(self._new, new, dataclasses.replace(closer, replay=old), f"watching step {step}, new"):
                return None
            return _first_computed(examine(old, new, dataclasses.replace(self._rules, only=())), step)

    def _record(self, command: Command, path: str, options: capture.Options, activity: str) -> str | None:
        if self._input_position is not None:
            os.lseek(0, self._input_position, os.SEEK_SET)
        outcome, failure = record_quietly(command, path, options, activity, self._show_output)
        if outcome.status == 0 and not outcome.steps and options.replay is None:
            raise Error(f"there is nothing to verify: {capture.NO_STEPS}{str(failure).removeprefix(_NO_STEP)}")
        return failure


def record_quietly(
    command: Command, path: str, options: capture.Options, activity: str, show_output: bool
) -> tuple[capture.Outcome, str | None]:
    """Also returns what went wrong, with the end of the script's output, if anything did."""
    with tempfile.TemporaryFile() as log, _progress(activity, options.steps, not show_output) as on_step:
        output = sys.stderr.buffer if show_output else log
        outcome = capture.record(command, path, options, output=output, on_step=on_step)
        log.seek(max(log.seek(0, os.SEEK_END) - _TAIL_BYTES, 0))
        tail = _WHERE_AN_OP_WAS_BUILT.sub("", log.read().decode(errors="replace")).splitlines()[-_TAIL_LINES:]
    if outcome.interrupted:
        raise KeyboardInterrupt
    if outcome.complete and outcome.steps:
        return outcome, None
    if outcome.status == 0 and not outcome.steps:
        problem = _NO_STEP
    else:
        problem = f"after {counted(outcome.steps, 'step')}, {outcome.ending}"
    lines = [problem + ". Its output ended with:" * bool(tail), *(f"  {printable(line)}" for line in tail)]
    return outcome, "\n".join(lines)


def _as_release_of(reference: str, command: Command) -> Command:
    """Runs as the release and the Python that the reference ran on, unless the options say otherwise."""
    with Recording(reference) as recording:
        versions, options = recording.about["versions"], list(command.run_options)
    with contextlib.suppress(Error):
        Release.of(versions["tensorflow"])
        options += ["--tf", versions["tensorflow"]] * ("--tf" not in options)
    if not {"--python2", "--no-python2"} & set(options):
        options.append("--python2" if versions["python"].startswith("2.") else "--no-python2")
    return dataclasses.replace(command, run_options=options)


def _first_computed(findings: Findings, from_step: int = 0) -> Divergence | None:
    found = (each for each in findings.divergences if isinstance(each, Divergence) and each.step >= from_step)
    return next((each for each in found if not each.is_own_input and each.pair.sides[0].role not in DETAILS), None)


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
