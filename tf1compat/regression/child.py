"""Starts a script with the probe in it, and keeps the line to that probe."""

import contextlib
import json
import os
import select
import shutil
import signal
import subprocess
import sys
import tempfile
import threading
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import IO, Any

from tf1compat.errors import Error
from tf1compat.launch.notebooks import runnable_cells
from tf1compat.regression.isolation import Isolation, Place
from tf1compat.regression.probe import wire

_START = os.path.join(os.path.dirname(os.path.abspath(wire.__file__)), "start.py")
# Set for TensorFlow 2.22 or for the runner. An old release would obey them too.
_FOREIGN_VARIABLES = ("TF1COMPAT_SETTINGS", "TF2_BEHAVIOR", "TF_USE_LEGACY_KERAS")
_RUNNER_HOOK = os.path.join("tf1compat", "launch", "hook")
_PIPE_BYTES = 1 << 20
_POLL_MILLISECONDS = 50
_GRACE_SECONDS = 2


@dataclass(frozen=True)
class Command:
    words: Sequence[str]  # SCRIPT ARGS..., or -m MODULE ARGS...
    root: str  # Source files are named relative to this folder.
    python: str | None = None  # None for `tf1 run`.
    run_options: Sequence[str] = ()


def find_interpreter(python: str) -> str:
    """Takes a path, a name on PATH, or the folder of an environment."""
    path = os.path.expanduser(python)
    found = shutil.which(os.path.join(path, "bin", "python") if os.path.isdir(path) else path)
    if found is None:
        raise Error(f"--python {python}: {'not an interpreter' if os.path.exists(path) else 'no such interpreter'}")
    return os.path.abspath(found)


class Child:
    """A context manager. The pipes have names, so that they also reach through a wrapper such as `conda run`."""

    def __init__(
        self, command: Command, config: Mapping[str, Any], output: IO[bytes] | None, isolation: Isolation | None
    ) -> None:
        self.signal_seen: int | None = None
        with contextlib.ExitStack() as resources:
            folder = resources.enter_context(tempfile.TemporaryDirectory(prefix="tf1-"))
            *paths, self._strays = (os.path.join(folder, name) for name in ("to-script", "from-script", "strays"))
            outgoing, incoming = (resources.enter_context(self._pipe(path)) for path in paths)
            self.channel = wire.Channel(incoming, outgoing)
            place = resources.enter_context(isolation.place([folder])) if isolation else Place()
            roots = [place.locate(command.root), place.locate(os.getcwd())]
            config = {
                **config,
                "pipes": paths,
                "strays": self._strays,
                "folder": folder,
                "runner": command.python is None,
                "roots": roots,
            }
            if command.python and command.words[0].lower().endswith(".ipynb"):
                config["cells"] = os.path.join(folder, "cells.json")
                with open(config["cells"], "w") as cells:
                    json.dump(runnable_cells(command.words[0]), cells)
            python = sys.executable if command.python is None else find_interpreter(command.python)
            words = [*([] if command.python else command.run_options), *map(place.locate, command.words)]
            try:
                self.process = subprocess.Popen(
                    [*place.launcher, python, _START, json.dumps(config), *words],
                    cwd=roots[1],
                    env=plain_environment() if command.python else None,
                    stdout=output,
                    stderr=output,
                )
            except OSError as error:
                raise Error(f"cannot start {python}: {error.strerror}") from None
            resources.callback(self._end_process)
            resources.enter_context(self._signals_passed_on())
            self._resources = resources.pop_all()

    def __enter__(self) -> "Child":
        return self

    def __exit__(self, *exception: object) -> None:
        self._resources.close()

    def has_strays(self) -> bool:
        """Whether a process that is not recorded used a session."""
        return os.path.exists(self._strays)

    @contextlib.contextmanager
    def _pipe(self, path: str) -> Iterator["_Pipe"]:
        os.mkfifo(path, 0o600)
        with open(os.open(path, os.O_RDWR | os.O_NONBLOCK), "r+b", buffering=0) as file:
            with contextlib.suppress(OSError, AttributeError, ImportError):
                import fcntl

                fcntl.fcntl(file, fcntl.F_SETPIPE_SZ, _PIPE_BYTES)
            yield _Pipe(file, self)

    def _end_process(self) -> None:
        if self.process.poll() is None:
            self.process.terminate()
            try:
                self.process.wait(_GRACE_SECONDS)
            except subprocess.TimeoutExpired:
                self.process.kill()
                self.process.wait()

    @contextlib.contextmanager
    def _signals_passed_on(self) -> Iterator[None]:
        """The script decides what a signal means. This process stays, to close the file."""

        def pass_on(number: int, frame: object) -> None:
            is_first, self.signal_seen = self.signal_seen is None, number
            if number != signal.SIGINT:
                self.process.send_signal(number)
            elif not _is_in_foreground():
                # It may have gone to the whole group, and a second one would cut the script's clean-up short.
                timer = threading.Timer(_GRACE_SECONDS if is_first else 0, self.process.send_signal, [number])
                timer.daemon = True
                timer.start()

        with contextlib.ExitStack() as stack:
            for number in signal.SIGINT, signal.SIGTERM, signal.SIGHUP:
                if threading.current_thread() is threading.main_thread() and signal.getsignal(number) != signal.SIG_IGN:
                    stack.callback(signal.signal, number, signal.signal(number, pass_on))
            yield


class _Pipe:
    """Waits for as long as the script lives. Its children may hold the pipe open for longer."""

    def __init__(self, file: Any, child: Child) -> None:
        self._file, self._child = file, child

    def readinto(self, buffer: Any) -> int:
        return self._transfer(self._file.readinto, buffer, select.POLLIN)

    def write(self, data: Any) -> int:
        return self._transfer(self._file.write, data, select.POLLOUT)

    def _transfer(self, attempt: Any, buffer: Any, event: int) -> int:
        has_ended = False
        while (count := attempt(buffer)) is None:
            if has_ended:
                raise EOFError
            poller = select.poll()
            poller.register(self._file, event)
            has_ended = not poller.poll(_POLL_MILLISECONDS) and self._child.process.poll() is not None
        return count


def _is_in_foreground() -> bool:
    """Then Ctrl-C has reached the script too."""
    for descriptor in range(3):
        with contextlib.suppress(OSError):
            return os.tcgetpgrp(descriptor) == os.getpgrp()
    return False


def plain_environment() -> dict[str, str]:
    environment = {name: value for name, value in os.environ.items() if name not in _FOREIGN_VARIABLES}
    if "PYTHONPATH" in environment:
        folders = environment["PYTHONPATH"].split(os.pathsep)
        environment["PYTHONPATH"] = os.pathsep.join(folder for folder in folders if not folder.endswith(_RUNNER_HOOK))
    return environment
