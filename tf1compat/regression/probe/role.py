"""Which one of the script's processes is recorded.

That is the script's own, unless a worker of multiprocessing runs a session before the script has made one.
"""

import os
import sys

MYPY = False
if MYPY:
    from typing import Any, Callable  # noqa: F401

_HOLDER = "recorded-process"  # A link whose target is the id of that process. Only one process can create it.


def worker_number():
    # type: () -> list[int]
    """Empty outside of a worker. It has a number for each generation, and they count the workers as they are made."""
    module = sys.modules.get("multiprocessing")
    return list(module.current_process()._identity) if module else []


class Role(object):
    def __init__(self, folder, worker):
        # type: (str, list[int] | None) -> None
        """A replay gives the number of the worker that its reference recorded."""
        self.folder, self._worker, self._script = folder, worker, os.getpid()
        self._holder = None  # type: int | None
        self.on_taking = []  # type: list[Callable[[], Any]]

    def is_script(self):
        # type: () -> bool
        return os.getpid() == self._script

    def is_held(self):
        # type: () -> bool
        return self._holder == os.getpid()

    def take(self):
        # type: () -> bool
        """Whether this process has it now."""
        if self._holder is None and (self.is_script() or (worker_number() and self._worker in (None, worker_number()))):
            link = os.path.join(self.folder, _HOLDER)
            try:
                os.symlink(str(os.getpid()), link)
            except OSError:
                self._holder = int(os.readlink(link)) if os.path.islink(link) else 0
            else:
                self._holder = os.getpid()
                for callback in self.on_taking:
                    callback()
        return self.is_held()
