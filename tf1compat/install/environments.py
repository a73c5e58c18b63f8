"""Finds the environments of a project. They lie in the user's cache, each under a name made from its part of the lock.

So a project's folder gains nothing but the lock, and writing the lock is the one step that switches environments.
"""

import contextlib
import functools
import os
import sys
from pathlib import Path
from typing import NamedTuple

from tf1compat.install import lock as locks
from tf1compat.install.lock import Lock


class Environment(NamedTuple):
    folder: str

    @property
    def period(self) -> str:
        """The packages of the project's day, which are old code."""
        return os.path.join(self.folder, "period", "site-packages")

    @property
    def current(self) -> str:
        """The current packages that the user's Python lacks."""
        return os.path.join(self.folder, "current", "site-packages")

    @property
    def wheel(self) -> str:
        """The Python files of the old release."""
        return os.path.join(self.folder, "wheel")

    @property
    def programs(self) -> str:
        """What libraries call, and the machine lacks. Its `bin` goes at the end of the PATH."""
        return os.path.join(self.folder, "programs")

    @property
    def import_folders(self) -> list[str]:
        return [self.period, self.current]

    def has(self, package: str) -> bool:
        return os.path.isdir(os.path.join(self.period, package))


def home() -> Path:
    return Path(os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache"), "tf1compat", "environments")


def link_of(lock: Lock) -> Path:
    contents = [lock.pins("period"), lock.pins("current"), lock.wheel and str(lock.release)]
    return home() / locks.digest([os.path.realpath(sys.prefix), sys.version_info[:2], contents])


def old_link_of(lock: Lock) -> Path:
    return home() / f"old-{locks.digest([lock.pins('old'), lock.python2, lock.own_folders()])}"


def find_lock(start: Path) -> Lock | None:
    """That of the project around a folder, or else of the one that the user is in."""
    root = locks.nearest_root(start) or locks.nearest_root(Path.cwd())
    return locks.read(root) if root else None


@functools.cache
def _in_use(folder: Path) -> Path:
    """Another project's install may put a new folder behind the same link. This one stays until the process ends."""
    with contextlib.suppress(ImportError, OSError):
        import fcntl

        fcntl.flock(os.open(folder, os.O_RDONLY), fcntl.LOCK_SH | fcntl.LOCK_NB)
    return folder


def built(lock: Lock | None) -> Environment | None:
    return Environment(str(_in_use(link_of(lock).resolve()))) if lock and link_of(lock).is_dir() else None


def old_interpreter(folder: str | os.PathLike[str]) -> str | None:
    """The Python with the real old release that `tf1 install --old` built for the project around a folder, if any."""
    lock = find_lock(Path(folder).resolve())
    python = lock and _in_use(old_link_of(lock).resolve()) / "bin" / "python"
    return str(python) if python and python.exists() else None
