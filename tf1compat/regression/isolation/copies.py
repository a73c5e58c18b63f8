"""Copies a project's small files and links the rest, for systems that allow no overlay."""

import collections
import contextlib
import os
import shutil
from collections.abc import Iterator
from pathlib import Path

from tf1compat.errors import Error

FOLDER, COPIED, LINKED = range(3)
_MOST_BYTES, _MOST_ENTRIES = 1 << 30, 20_000


def plan(top: str) -> Iterator[tuple[str, int]]:
    """Each path with what becomes of it. Those nearest to the top are copied first."""
    pending, room, entries_left = collections.deque([top]), _MOST_BYTES, _MOST_ENTRIES
    while pending:
        folder = pending.popleft()
        try:
            entries = sorted(os.scandir(folder), key=lambda entry: entry.stat(follow_symlinks=False).st_size)
        except OSError:
            yield folder, LINKED
            continue
        is_ours = os.path.basename(folder) == ".git" or any(entry.name == "pyvenv.cfg" for entry in entries)
        if folder != top and (is_ours or len(entries) > entries_left):
            yield folder, LINKED
            continue
        entries_left -= len(entries)
        yield folder, FOLDER
        for entry in entries:
            if entry.is_dir(follow_symlinks=False):
                pending.append(entry.path)
            elif entry.is_file() and entry.stat().st_size <= room and os.access(entry, os.R_OK):
                room -= entry.stat().st_size
                yield entry.path, COPIED
            else:
                yield entry.path, LINKED


def make(top: str, scratch: str) -> None:
    """The copy has the folder's own path under `scratch`, among links to its neighbours, so `../data` is found."""
    try:
        for path, kind in plan(top):
            if kind == FOLDER:
                os.makedirs(scratch + path, exist_ok=True)
            elif not path.startswith(scratch):
                (shutil.copy2 if kind == COPIED else os.symlink)(path, scratch + path)
    except OSError as error:
        raise Error(f"cannot copy {top} for an isolated run: {error}") from None
    for parent in Path(top).parents:
        with contextlib.suppress(PermissionError):
            for neighbour in parent.iterdir():
                with contextlib.suppress(FileExistsError):
                    os.symlink(neighbour, scratch + str(neighbour))
