"""The probe's end of the pipe to `tf1 record`."""

import io
import os
import sys
import threading

from . import wire

MYPY = False
if MYPY:
    from typing import Any, Iterable, NoReturn  # noqa: F401


def leave_now(status):
    # type: (int) -> NoReturn
    """Exits without waiting for the script's threads."""
    try:
        sys.stdout.flush()
        sys.stderr.flush()
    finally:
        os._exit(status)


def _open(path, flags, mode):
    # type: (str, int, str) -> Any
    """Does not wait for the other end, which is either there or gone."""
    import fcntl

    descriptor = os.open(path, flags | os.O_NONBLOCK)
    fcntl.fcntl(descriptor, fcntl.F_SETFL, flags)
    fcntl.fcntl(descriptor, fcntl.F_SETFD, fcntl.FD_CLOEXEC)
    return io.FileIO(descriptor, mode)


class Link(object):
    """Every message is answered. The answer to a step is collected later, so writing overlaps the next step."""

    def __init__(self, read_path, write_path):
        # type: (str, str) -> None
        try:
            self._channel = wire.Channel(_open(read_path, os.O_RDONLY, "r"), _open(write_path, os.O_WRONLY, "w"))
        except EnvironmentError as error:
            sys.stderr.write("tf1: error: the script cannot reach the recorder: %s\n" % error)
            leave_now(1)
        self._lock = threading.RLock()
        self._answer_due = False
        self._torn = False
        self._noted = set()  # type: set[str]

    def tell(self, header, values=()):
        # type: (dict[str, Any], Iterable[Any]) -> None
        self._exchange(header, values, False)

    def ask(self, header):
        # type: (dict[str, Any]) -> list[tuple[dict[str, Any], Any]]
        return self._exchange(header, (), True)

    def note(self, text, gap=False):
        # type: (str, bool) -> None
        """A gap is something that the script computed and the recording lacks."""
        if text not in self._noted:
            self._noted.add(text)
            self.tell({"type": "note", "text": text, "gap": gap})

    def _exchange(self, header, values, wait):
        # type: (dict[str, Any], Iterable[Any], bool) -> list[tuple[dict[str, Any], Any]]
        with self._lock:
            if self._torn:
                return []
            # Stays set if Ctrl-C lands inside a message, after which nothing more would make sense to the reader.
            self._torn = True
            try:
                if self._answer_due:
                    self._channel.receive()
                self._channel.send(header, values)
                answer = self._channel.receive()[1] if wait else []
            except (EOFError, EnvironmentError):
                leave_now(1)  # `tf1 record` has gone, and nobody would stop an endless script.
            self._answer_due, self._torn = not wait, False
            return answer
