"""Times the session calls of a program's main thread, on a real release or under `tf1 run`, and then ends the program.

Each call adds a line to the file that STEP_TIMES names: the program's own lines that made it, a tab, and the seconds.
"""

import collections
import os
import signal
import sys
import threading
import time

MYPY = False
if MYPY:
    from typing import Any  # noqa: F401

SECONDS, FEWEST_REPEATS = 5, 5
_SESSIONS = ("tensorflow.python.client.session", "tensorflow_core.python.client.session")
_main_thread = threading.current_thread()
_starts = collections.defaultdict(list)  # type: dict[str, list[float]]


def _calling_lines():
    # type: () -> str
    frame = sys._getframe(2)  # type: Any
    top, lines = os.environ["STEP_TIMES_PROJECT"], []
    while frame:
        if os.path.abspath(frame.f_globals.get("__file__") or "/").startswith(top):
            lines.append("%s:%d" % (os.path.basename(frame.f_code.co_filename), frame.f_lineno))
        frame = frame.f_back
    return ",".join(lines)


def _timed(call, *arguments, **named):
    # type: (Any, *Any, **Any) -> Any
    if threading.current_thread() is not _main_thread:
        return call(*arguments, **named)
    line, start = _calling_lines(), time.time()
    result = call(*arguments, **named)
    end = time.time()
    with open(os.environ["STEP_TIMES"], "a") as times:
        times.write("%s\t%r\n" % (line, end - start))
    starts = _starts[line]
    starts.append(start)
    if len(starts) > FEWEST_REPEATS and end - starts[1] > SECONDS:
        os.killpg(0, signal.SIGKILL)  # With its workers. The caller gives it a process group of its own.
    return result


def _watch(kind):
    # type: (Any) -> None
    def run(self, *arguments, **named):
        # type: (Any, *Any, **Any) -> Any
        return _timed(super(kind, self).run, *arguments, **named)

    def make_callable(self, options):
        # type: (Any, Any) -> Any
        call = super(kind, self)._make_callable_from_options(options)
        return lambda *arguments, **named: _timed(call, *arguments, **named)

    kind.run = run
    if hasattr(kind, "_make_callable_from_options"):  # Keras asks the same.
        kind._make_callable_from_options = make_callable


def _watch_both(module):
    # type: (Any) -> None
    _watch(module.Session)
    _watch(module.InteractiveSession)


def _start():
    # type: () -> None
    probe = {"__name__": "imports"}  # type: dict[str, Any]
    with open(os.path.join(os.path.dirname(__file__), "../../../tf1compat/regression/probe/imports.py")) as file:
        exec(compile(file.read(), file.name, "exec"), probe)  # Its package needs a newer Python.
    for name in _SESSIONS:
        probe["after_import"](name, _watch_both)


_start()
