"""Records a script: answers its probe, and writes what that sends."""

import contextlib
import secrets
import signal
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import IO, Any, NamedTuple

import numpy as np

from tf1compat.errors import Error
from tf1compat.regression import cores
from tf1compat.regression.child import Child, Command
from tf1compat.regression.isolation import Isolation
from tf1compat.regression.judge.shaking import shake
from tf1compat.regression.name_map import NameMap, Names
from tf1compat.regression.probe import globs, wire
from tf1compat.regression.replay import Replay, misfit
from tf1compat.regression.store.recording import Recording
from tf1compat.regression.store.writer import Packed, Writer
from tf1compat.regression.values import runtime_of

OnStep = Callable[[int], None]  # Takes the number of steps so far.
NO_STEPS = (
    "the script made no Session.run in its own process or a forked worker, other than set-up, and no eager step "
    "outside of Keras's own loops. Native TF2 code records through tf1compat.Recorder, "
    "and any other child process needs its own tf1 record"
)
STOPPED_AT_SIZE = "the script was stopped because its recording had grown large"
_STRAYS = "the script and its child processes made sessions in more than the one process that is recorded"


@dataclass(frozen=True)
class Options:
    steps: int | None = None
    watch: Sequence[str] = ()
    variables: str | None = None  # "every", "ends", or None to go by their size.
    replay: str | None = None
    no_replay: Sequence[str] = ()
    resync: bool = False
    names: Names = None
    watch_steps: Sequence[int] | None = None  # None for all.
    isolation: Isolation | None = None
    ends_hangs: bool = False
    most_bytes: int | None = None  # The script is stopped once it has sent more.
    compact: bool = False  # Keeps little of large tensors.
    shake: int = 0  # The pattern in which replayed floats are moved.
    fresh_seed: bool = False  # Python's generators do not start as the reference's did.
    repeats: int | None = None  # Only so many runs of each kind are steps. The script is stopped soon after.
    reads_first: bool = False  # In a run of several optimizers, no update comes before a gradient unless it must.
    settles_orders: bool = False  # Of races and of sparse entries, where the graph allows any order.
    observer: str | None = None  # A module whose Observer joins the recorder, under `tf1 run`.


class Outcome(NamedTuple):
    status: int  # As Popen gives it: negative for a signal.
    steps: int  # With none, no file was written.
    complete: bool
    ending: str
    notes: list[str]
    interrupted: bool
    draft: str | None = None  # Where an incomplete recording is, if it was to replace a file.
    report: bytes | None = None  # What the observer found.


def record(
    command: Command,
    path: str,
    options: Options,
    *,
    overwrite: bool = False,
    output: IO[bytes] | None = None,
    on_step: OnStep | None = None,
) -> Outcome:
    with contextlib.ExitStack() as resources:
        is_eager_recorded = options.repeats is None and options.observer is None  # A port follows sessions alone.
        replay, (seed, loop_seed) = None, (secrets.randbelow(2**31 - 2) + 1 for _ in range(2))
        if options.replay is not None:
            reference = resources.enter_context(Recording(options.replay))
            replay = Replay(reference, NameMap(options.names), options.resync)
            options = _with_defaults(options, reference)
            is_eager_recorded = reference.about.get("eager", False)
            loop_seed = reference.about.get("loop_seed", loop_seed)
            seed = seed if options.fresh_seed else reference.about.get("seed", seed)
        settings = {
            "steps": options.steps,
            "watch": list(options.watch),
            "watch_steps": options.watch_steps,
            "variables": options.variables,
            "replay": options.replay,
            "resync": options.resync,
            "loop_seed": loop_seed,
            "seed": seed,
            "shake": options.shake,
            "op_threads": cores.op_threads(),
            "compact": options.compact,
            "eager": is_eager_recorded,
        }
        about = {"kind": "recording", "command": list(command.words), "runner": command.python is None, **settings}
        about.update(run_options=list(command.run_options), no_replay=list(options.no_replay))
        writer = Writer(path, about, overwrite, options.compact)
        config = {**settings, "ends_hangs": options.ends_hangs, "most_bytes": options.most_bytes}
        config.update(repeats=options.repeats, reads_first=options.reads_first, observer=options.observer)
        config.update(settles_orders=options.settles_orders, runner=about["runner"])
        config.update(worker=replay.recording.about.get("worker") if replay else None)
        config.update(follows_turns=bool(replay and replay.has_turns))
        try:
            with Child(command, config, output, options.isolation) as child:
                outcome = _Listener(child, writer, replay, options, on_step).listen()
        except BaseException as error:
            with contextlib.suppress(Error):
                writer.close(False, f"recording stopped: {str(error) or type(error).__name__}")
            raise
        writer.close(outcome.complete, outcome.ending)
        return outcome._replace(draft=writer.draft)


def _with_defaults(options: Options, reference: Recording) -> Options:
    about, is_whole = reference.about, reference.complete and reference._ending != STOPPED_AT_SIZE
    return replace(
        options,
        steps=options.steps or (about.get("steps") if is_whole else len(reference)),
        watch=options.watch or about.get("watch", ()),
        watch_steps=options.watch_steps if options.watch else about.get("watch_steps"),
        variables=options.variables or about.get("variables"),
    )


class _Listener:
    def __init__(
        self, child: Child, writer: Writer, replay: Replay | None, options: Options, on_step: OnStep | None
    ) -> None:
        self._child, self._writer, self._replay, self._options, self._on_step = child, writer, replay, options, on_step
        self._ending: str | None = None
        self._hang: str | None = None
        self._report: bytes | None = None
        self._notes: list[str] = []
        self._unmatched = {"--watch": set(options.watch), "--no-replay": set(options.no_replay)}

    def listen(self) -> Outcome:
        with contextlib.suppress(EOFError):
            while True:
                header, values = self._child.channel.receive()
                self._child.channel.send({}, self._handle(header, values))
        status = self._child.process.wait()
        if self._child.has_strays():
            self._note(_STRAYS, gap=True)
        for option, unmatched in self._unmatched.items():
            for glob in sorted(unmatched) if self._writer.steps else ():
                self._note(f"{option} {glob} matched nothing")
        complete, ending = self._conclusion(status)
        interrupted = self._child.signal_seen is not None
        return Outcome(status, self._writer.steps, complete, ending, self._notes, interrupted, report=self._report)

    def _handle(self, header: dict[str, Any], values: list[Packed]) -> list[Packed]:
        match header["type"]:
            case "start":
                self._writer.about["versions"] = header["versions"]
                if header["worker"]:
                    self._writer.about["worker"] = header["worker"]
                    self._note(f"the steps are those of the script's worker {':'.join(map(str, header['worker']))}")
            case "step":
                self._writer.add_step(header, values)
                self._tick_off("--watch", [entry for entry, _ in values])
                if self._on_step:
                    self._on_step(self._writer.steps)
            case "final":
                self._writer.add_final(header["step"], values)
            case "note":
                self._note(header["text"], header["gap"])
            case "end":
                self._ending = header["ending"]
            case "hang":
                self._hang = header["cause"]
            case "report":
                self._report = wire.unpack("string", [], values[0][1]).item()
            case "turns" if self._replay and header["step"] < len(self._replay.recording):
                return [wire.pack(np.array(self._replay.turns_before(header["step"]), object))]
            case "want":
                return self._look_up(header["step"], header["entries"])
        return []

    def _look_up(self, number: int, entries: list[dict[str, Any]]) -> list[Packed]:
        assert self._replay is not None
        self._tick_off("--no-replay", entries)
        entries = [each for each in entries if not globs.matches(self._options.no_replay, each["name"], each["role"])]
        across_releases = runtime_of(self._writer.about) != runtime_of(self._replay.recording.about)
        if any(entry["role"] == "variable" for entry in entries):
            found = self._replay.find_after(number, entries)
        else:
            found = self._replay.find(number, entries, across_releases)
        answer = []
        for entry in entries:
            value = found.get(entry["name"])
            if (value is None and entry["role"] == "seed") or (value and "folded_from" in value.facts):
                continue
            problem = "the reference lacks it" if value is None else misfit(value, entry["dtype"], entry["shape"])
            if value is not None and problem is None:
                form, data = wire.pack(shake(value.read(), 0 if value.role == "random" else self._options.shake))
                answer.append(({**form, "name": entry["name"]}, data))
            elif self._replay.expects_values(number):
                self._note(f"{entry['name']} is not replayed: {problem}")
        return answer

    def _tick_off(self, option: str, entries: list[dict[str, Any]]) -> None:
        for glob in list(self._unmatched[option]):
            if any(globs.matches([glob], entry["name"], entry["role"]) for entry in entries):
                self._unmatched[option].remove(glob)

    def _note(self, text: str, gap: bool = False) -> None:
        if text not in self._notes:
            self._notes.append(text)
            self._writer.add_note(text, gap)

    def _conclusion(self, status: int) -> tuple[bool, str]:
        if self._ending == "limit":
            return True, "the script was stopped at its limit of steps"
        if self._ending == "size":
            return True, STOPPED_AT_SIZE
        if self._hang is not None:
            return False, f"the script hung and was ended; one of its threads had died of {self._hang}"
        if self._child.signal_seen is not None:
            return False, f"the run was interrupted by {signal.Signals(self._child.signal_seen).name}"
        if status < 0:
            return False, f"the script was ended by signal {-status} ({signal.strsignal(-status)})"
        if status:
            return False, f"the script failed with status {status}"
        if self._ending == "failure":
            return False, "the script's worker failed"
        if self._ending is None:
            return False, "the script left without running its exit handlers"
        return True, "the script finished"
