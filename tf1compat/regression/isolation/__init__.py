"""Gives each run the files as the user left them, and throws away what it writes."""

import contextlib
import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tf1compat.regression.isolation import copies

_OVERLAY = [sys.executable, "-I", "-S", os.path.join(os.path.dirname(os.path.abspath(__file__)), "overlay.py")]


class Place(NamedTuple):
    """Where a run takes place."""

    launcher: Sequence[str] = ()  # Goes before its command.
    copied: str | None = None  # A folder whose copy stands in for it, at the same path under `scratch`.
    scratch: str = ""

    def locate(self, path: str) -> str:
        is_copied = self.copied and os.path.isabs(path) and _is_within(os.path.realpath(path), self.copied)
        return self.scratch + os.path.realpath(path) if is_copied else path


class Isolation:
    warning: str | None
    """Names the writes that it cannot contain."""

    def __init__(self, root: str) -> None:
        self._folders = [os.getcwd(), os.path.realpath(root)]
        self._copied: str | None = None
        with self.place([]) as place:
            trial = subprocess.run(place.launcher, capture_output=True, text=True, stdin=subprocess.DEVNULL)
        if trial.returncode == 0:
            exposed = json.loads(trial.stdout)
            self.warning = f"what the script writes under {', '.join(exposed)} is really written" if exposed else None
            return
        self._copied = self._folders[_is_within(*self._folders)]
        linked = [path for path, kind in copies.plan(self._copied) if kind == copies.LINKED]
        reason = (trial.stderr.strip().splitlines() or ["no reason given"])[-1]
        self.warning = (
            f"this system allows no private view of its files ({reason}), so each run gets a copy of {self._copied}. "
            "What the script writes outside that folder or by an absolute path is really written"
        )
        if linked:
            more = f" and {len(linked) - 3} more" * (len(linked) > 3)
            self.warning += f", and so are its changes to {', '.join(linked[:3])}{more}, which are linked, not copied"

    @contextlib.contextmanager
    def place(self, shared: Sequence[str]) -> Iterator[Place]:
        """The `shared` folders stay the real ones."""
        with tempfile.TemporaryDirectory(prefix="tf1-", ignore_cleanup_errors=True) as scratch:
            if self._copied:
                copies.make(self._copied, scratch)
                yield Place((), self._copied, scratch)
            else:
                busy = [*self._folders, os.path.expanduser("~"), tempfile.gettempdir(), "/var/tmp"]
                folders = {"shared": shared, "busy": busy}
                config = {name: list(map(os.path.realpath, paths)) for name, paths in folders.items()}
                yield Place([*_OVERLAY, json.dumps({"scratch": os.path.realpath(scratch), **config})])


def _is_within(path: str, folder: str) -> bool:
    return os.path.commonpath([path, folder]) == folder
