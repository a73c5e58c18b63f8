"""Ends a script that waits for ever because one of its threads has died."""

import os
import threading
import time
import traceback

from .link import leave_now
from .source import as_text

MYPY = False
if MYPY:
    from typing import Any, Callable  # noqa: F401

    from .link import Link  # noqa: F401

_PATIENCE_SECONDS = 20
_IDLE_SHARE = 0.05  # Of one core.


class Watchdog(object):
    def __init__(self, link, count_steps, is_recorded):
        # type: (Link, Callable[[], int], Callable[[], bool]) -> None
        self._is_recorded = is_recorded
        self._link, self._count_steps, self._process = link, count_steps, os.getpid()
        self._cause = None  # type: str | None
        self._start_thread = threading.Thread.start
        watchdog = self

        def start(thread):
            # type: (Any) -> None
            run = thread.run

            def watched_run():
                # type: () -> None
                try:
                    run()
                except Exception:
                    watchdog.suspect()
                    raise
                finally:
                    del thread.run

            thread.run = watched_run
            watchdog._start_thread(thread)

        threading.Thread.start = start  # type: ignore[method-assign, assignment]

    def watch_coordinators(self, kind):
        # type: (Any) -> None
        """Many a reader catches its own error, and hands it to a coordinator that nobody asks."""
        request_stop = kind.request_stop

        def watched_request_stop(coordinator, ex=None):
            # type: (Any, Any) -> None
            if ex is not None and not coordinator.should_stop():
                self.suspect()
            request_stop(coordinator, ex)

        kind.request_stop = watched_request_stop

    def suspect(self):
        # type: () -> None
        """Call it while an exception is being handled."""
        if self._cause is None and os.getpid() == self._process:
            lines = as_text(traceback.format_exc()).strip().splitlines()
            where = [line.strip() for line in lines if line.startswith("  File ")][-1:]
            self._cause = " at ".join(lines[-1:] + where)
            thread = threading.Thread(target=self._wait)
            thread.daemon = True
            self._start_thread(thread)

    def _wait(self):
        # type: () -> None
        while True:
            steps, work = self._count_steps(), sum(os.times()[:4])
            time.sleep(_PATIENCE_SECONDS)
            is_idle = sum(os.times()[:4]) - work < _IDLE_SHARE * _PATIENCE_SECONDS
            if self._count_steps() == steps and is_idle and self._is_recorded():
                self._link.ask({"type": "hang", "cause": self._cause})
                leave_now(1)
