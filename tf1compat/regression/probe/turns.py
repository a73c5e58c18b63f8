"""Lets one of the script's threads at a time use the sessions, and in a replay does so in the reference's order.

A thread keeps its turn between runs, so that what it does in Python, such as drawing an action, is in order too.
"""

import collections
import contextlib
import functools
import threading
import time

from . import wire
from .source import digest, live_stack

MYPY = False
if MYPY:
    from typing import Any, Iterator  # noqa: F401

    from .link import Link  # noqa: F401
    from .plan import Plan  # noqa: F401
    from .source import Sources  # noqa: F401

TAKEN = "several threads made steps, and were made to take turns"
_LONGEST_TURN = 32  # Steps. A turn also ends with a step that trains.
# Seconds. A thread may be waiting for another, in Python or in a queue, so its turn cannot last for ever.
_BETWEEN_RUNS, _IN_QUEUE, _FOR_ARRIVAL, _POLL = 0.3, 2, 15, 0.02


def name_threads(sources):
    # type: (Sources) -> None
    """By the lines that start them, since libraries start other threads in other releases."""
    real_start, counts = threading.Thread.start, collections.Counter()  # type: Any, dict[str, int]

    @functools.wraps(real_start)
    def start(thread):
        # type: (Any) -> None
        origin = digest(_name(threading.current_thread()), sources.site(live_stack()).call)
        counts[origin] += 1
        thread._tf1compat_name = digest(origin, counts[origin])
        real_start(thread)

    threading.Thread.start = start  # type: ignore[method-assign, assignment]


def _name(thread):
    # type: (Any) -> str
    return getattr(thread, "_tf1compat_name", "")


class Turns(object):
    def __init__(self, link, follows_reference):
        # type: (Link, bool) -> None
        self._link, self._follows_reference = link, follows_reference
        self._changed = threading.Condition()
        self._holder = threading.current_thread()  # type: Any
        self._since, self._patience = time.time(), _BETWEEN_RUNS  # type: float, float
        self._steps_left = _LONGEST_TURN
        self._waiting = []  # type: list[Any]
        self._steppers = set()  # type: set[str]
        self._taken = []  # type: list[str]  # The threads that have taken a turn since the last step.
        self._steps = 0
        self._due = None  # type: list[str] | None  # Those that still have to before the next, in a replay.

    @contextlib.contextmanager
    def taken(self, plan, is_step):
        # type: (Plan, bool) -> Iterator[None]
        me = threading.current_thread()
        with self._changed:
            if self._holder is me and is_step and self._is_over():
                self._holder = None
                self._changed.notify_all()
            if self._holder is not me:
                self._wait(me)
            self._since, self._patience = time.time(), _IN_QUEUE if plan.may_wait else float("inf")
            self._steps_left = 0 if plan.trains else self._steps_left - is_step
        try:
            yield
        finally:
            with self._changed:
                if self._holder is me:
                    self._since, self._patience = time.time(), _BETWEEN_RUNS

    def end_step(self):
        # type: () -> list[str]
        """Returns the threads that took a turn since the step before."""
        with self._changed:
            taken, self._taken, self._due = self._taken, [], None
            self._steps += 1
            self._steppers.add(_name(threading.current_thread()))
        if len(self._steppers) > 1:
            self._link.note(TAKEN)
        return taken

    def _is_over(self):
        # type: () -> bool
        return bool(self._next_in_reference() if self._follows_reference else self._waiting and self._steps_left <= 0)

    def _next_in_reference(self):
        # type: () -> list[str]
        if self._due is None:
            answer = self._link.ask({"type": "turns", "step": self._steps})
            self._follows_reference = bool(answer)  # It has no more steps.
            self._due = [name.decode() for form, data in answer for name in wire.unpack("string", form["shape"], data)]
        return self._due

    def _wait(self, me):
        # type: (Any) -> None
        self._waiting.append(me)
        try:
            while not self._may_take(me):
                self._changed.wait(_POLL)
        finally:
            self._waiting.remove(me)
        self._holder, self._steps_left = me, _LONGEST_TURN
        self._taken.append(_name(me))
        if self._due:
            del self._due[0]

    def _may_take(self, me):
        # type: (Any) -> bool
        idle = time.time() - self._since
        if self._holder is not None and self._holder.is_alive() and idle < self._patience:
            return False
        if self._follows_reference and self._next_in_reference()[:1] == [_name(me)]:
            return True
        if self._follows_reference and idle > _FOR_ARRIVAL:
            self._follows_reference = False
            self._link.note("from step %d on, the threads did not come in the reference's order" % self._steps)
        return not self._follows_reference and self._waiting[0] is me
