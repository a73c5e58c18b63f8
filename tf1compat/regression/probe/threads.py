"""Keeps the threads that TensorFlow starts by itself from disturbing a recording."""

import sys
import threading

MYPY = False
if MYPY:
    from typing import Any  # noqa: F401


def _classes(module_name, class_name):
    # type: (str, str) -> set[Any]
    """Python 2 keeps None for a relative import that failed."""
    modules = [module for name, module in list(sys.modules.items()) if name.endswith(".python.training." + module_name)]
    return {getattr(module, class_name) for module in modules if module is not None}


def shorten_waits():
    # type: () -> None
    """A coordinator waits two minutes for a thread that closing its queue does not wake, such as a chief's."""
    for coordinator in _classes("coordinator", "Coordinator"):

        def join(self, threads=None, stop_grace_period_secs=120, ignore_live_threads=False, stock=coordinator.join):
            # type: (Any, Any, float, bool, Any) -> None
            try:
                stock(self, threads, min(stop_grace_period_secs, 2))
            except RuntimeError as error:
                if "threads still running" not in str(error):
                    raise

        coordinator.join = join


def idle_timed_summaries():
    # type: () -> None
    """A supervisor computes them by the clock, which takes batches and may update a batch norm at any moment."""
    for thread in _classes("supervisor", "SVSummaryThread"):
        thread.run_loop = lambda self: None


def is_main():
    # type: () -> bool
    return isinstance(threading.current_thread(), threading._MainThread)  # type: ignore[attr-defined]


def is_timer():
    # type: () -> bool
    """Whether this thread runs by the clock, as one of `Supervisor.loop` does."""
    return getattr(threading.current_thread(), "_timer_interval_secs", None) is not None


def is_in_py_func(stack):
    # type: (list[tuple[str, int, str]]) -> bool
    """Then another run is under way, which gets the result of this one."""
    return any(function == "__call__" and "script_ops" in path for path, _, function in stack)
