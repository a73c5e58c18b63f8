"""The processes that a script starts through multiprocessing."""

import os
import sys
import threading
import time

from .imports import after_import
from .link import leave_now

MYPY = False
if MYPY:
    from typing import Any  # noqa: F401

    from .recorder import Recorder  # noqa: F401

_PATIENCE_SECONDS = 15


def end_workers(with_daemons=False):
    # type: (bool) -> None
    """Python would wait for them at its exit. It ends the daemons itself, which a pool would otherwise replace."""
    for worker in getattr(sys.modules.get("multiprocessing"), "active_children", list)():
        if with_daemons or not worker.daemon:
            worker.terminate()


def stop_if_only_workers_step(recorder, strays):
    # type: (Recorder, str) -> None
    """A script that leaves its sessions to its workers would never reach a limit of steps."""
    process, once = os.getpid(), threading.Lock()

    def wait():
        # type: () -> None
        while True:
            steps, has_strays = recorder.count, os.path.exists(strays)
            time.sleep(_PATIENCE_SECONDS if has_strays else 1)
            if has_strays and recorder.count == steps:
                recorder.finish("limit")
                end_workers(with_daemons=True)
                leave_now(0)

    def wrap(module):
        # type: (Any) -> None
        kind = getattr(module, "BaseProcess", None) or module.Process
        real = kind.start

        def start(worker):
            # type: (Any) -> None
            real(worker)
            if os.getpid() == process and once.acquire(False):
                thread = threading.Thread(target=wait)
                thread.daemon = True
                thread.start()

        kind.start = start

    after_import("multiprocessing.process", wrap)
