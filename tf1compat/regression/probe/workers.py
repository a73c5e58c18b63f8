"""The processes that a script starts through multiprocessing."""

import os
import random
import sys
import threading
import time

from .imports import after_import
from .link import leave_now
from .role import worker_number

MYPY = False
if MYPY:
    from typing import Any, Callable  # noqa: F401

    from .recorder import Recorder  # noqa: F401
    from .role import Role  # noqa: F401

_PATIENCE_SECONDS, _POLL_SECONDS = 15, 0.2
_OVER = "over"


def end_workers(with_daemons=False):
    # type: (bool) -> None
    """Python would wait for them at its exit. It ends the daemons itself, which a pool would otherwise replace."""
    for worker in getattr(sys.modules.get("multiprocessing"), "active_children", list)():
        if with_daemons or not worker.daemon:
            worker.terminate()


def end_script(role):
    # type: (Role) -> None
    """From the recorded worker. It lingers, or else the script would go on to its next one."""
    end_workers(with_daemons=True)
    sys.stdout.flush()
    open(os.path.join(role.folder, _OVER), "w").close()
    time.sleep(_PATIENCE_SECONDS)
    leave_now(0)


def follow(role, recorders, seed):
    # type: (Role, list[Recorder], int) -> None
    """`recorders` has this process's recorder once TensorFlow is loaded."""
    once, starting = threading.Lock(), threading.RLock()

    def end_when_over():
        # type: () -> None
        while not role.is_held():
            time.sleep(_POLL_SECONDS)
            if os.path.exists(os.path.join(role.folder, _OVER)):
                starting.acquire()
                end_workers(with_daemons=True)
                leave_now(0)

    def wrap(module):
        # type: (Any) -> None
        kind = getattr(module, "BaseProcess", None) or module.Process
        real_start, real_bootstrap = kind.start, kind._bootstrap

        def start(worker):
            # type: (Any) -> None
            if not role.is_script():
                return real_start(worker)
            with starting:
                real_start(worker)
            if once.acquire(False):
                _in_background(end_when_over)

        def bootstrap(worker, *args, **kwargs):
            # type: (Any, *Any, **Any) -> int
            """A worker runs no exit handlers, and Python has just seeded its `random` afresh."""
            random.seed(seed + sum(number << 16 * place for place, number in enumerate(worker._identity)))
            status = real_bootstrap(worker, *args, **kwargs)
            if role.is_held():
                recorders[0].finish("failure" if status else "script")
            return status

        kind.start, kind._bootstrap = start, bootstrap

    after_import("multiprocessing.process", wrap)


def stop_if_only_strays_step(role, recorder, strays):
    # type: (Role, Recorder, str) -> None
    """A script that leaves its steps to processes that are not recorded would never reach a limit of steps."""

    def wait():
        # type: () -> None
        while True:
            steps, has_strays = recorder.count, os.path.exists(strays)
            time.sleep(_PATIENCE_SECONDS if has_strays else 1)
            if has_strays and recorder.count == steps and role.take():
                recorder.finish("limit")
                if worker_number():
                    end_script(role)
                end_workers(with_daemons=True)
                leave_now(0)

    _in_background(wait)


def _in_background(function):
    # type: (Callable[[], None]) -> None
    thread = threading.Thread(target=function)
    thread.daemon = True
    thread.start()
