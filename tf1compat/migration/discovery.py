"""Finds the scripts and notebooks below the paths that a user gives."""

import fnmatch
import os
import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from tf1compat.errors import Error
from tf1compat.project.files import ENVIRONMENT_MARKS, SKIPPED_FOLDERS

SUFFIXES = (".py", ".ipynb")
MOST_DATA_FILES = 2000
_DATA_FOLDER = re.compile(r"(.*[_-])?(data|datasets?|checkpoints?|logs?)", re.IGNORECASE)
_ENVIRONMENT_FOLDERS = ("venv", "virtualenv")


@dataclass
class Discovery:
    named: list[str] = field(default_factory=list)  # The files given by name.
    files: list[str] = field(default_factory=list)
    skipped: dict[str, str] = field(default_factory=dict)  # Folders, each with the reason.
    unlisted: dict[str, str] = field(default_factory=dict)  # The same for those that could not be read.


def discover(paths: Sequence[str], excluded: Sequence[str]) -> Discovery:
    found = Discovery()
    for path in paths:
        try:
            os.stat(path)
        except (OSError, ValueError) as error:
            raise Error(f"can't check {path!r}: {getattr(error, 'strerror', error)}") from None
        real = os.path.realpath(path)
        if os.path.isdir(real):
            _walk(real, excluded, found)
        else:
            found.named.append(real)
    found.files = list(dict.fromkeys([*found.named, *found.files]))
    if not found.files and not found.unlisted:
        besides = f", but for the skipped {', '.join(map(shown, found.skipped))}" if found.skipped else ""
        raise Error(f"no Python files or notebooks in {', '.join(paths)}{besides}")
    return found


def is_excluded(path: str, globs: Sequence[str]) -> bool:
    """A glob may match any run of whole parts of the path, as it is shown."""
    if not globs:
        return False
    text = f"/{shown(path)}/".replace(os.sep, "/")
    return any(fnmatch.fnmatchcase(text, f"*/{os.path.normpath(glob)}/*") for glob in globs)


def shown(path: str) -> str:
    return path.removeprefix(os.getcwd().rstrip(os.sep) + os.sep)


def _walk(top: str, excluded: Sequence[str], found: Discovery) -> None:
    pending = [top]
    while pending:
        folder = pending.pop()
        try:
            entries = _entries(folder, is_top=folder == top)
        except OSError as error:
            found.unlisted[folder] = f"the folder cannot be read: {error.strerror}"
            continue
        if isinstance(entries, str):
            found.skipped[folder] = entries
            continue
        entries = [entry for entry in entries if entry.name[0] != "." and not is_excluded(entry.path, excluded)]
        # Links to folders are not followed, since they may loop or lead to a data set.
        folders = [entry for entry in entries if entry.is_dir(follow_symlinks=False)]
        files = [entry for entry in entries if entry.name.endswith(SUFFIXES) and not os.path.isdir(entry.path)]
        found.files += [os.path.realpath(entry.path) if entry.is_symlink() else entry.path for entry in files]
        pending += [entry.path for entry in folders[::-1] if entry.name != "__pycache__"]


def _entries(folder: str, is_top: bool) -> list[os.DirEntry[str]] | str:
    """A folder's entries, or else why it is skipped."""
    name = os.path.basename(folder)
    if not is_top and not os.path.exists(os.path.join(folder, "__init__.py")):
        marks = (*ENVIRONMENT_MARKS, os.path.join("bin", "activate"), os.path.join("Scripts", "activate.bat"))
        if name in _ENVIRONMENT_FOLDERS or any(os.path.exists(os.path.join(folder, mark)) for mark in marks):
            return "a virtual environment"
        if name in SKIPPED_FOLDERS or name.endswith(".egg-info"):
            return "installed or built"
        if _DATA_FOLDER.fullmatch(name):
            return "data"
        is_code = False
    else:
        is_code = True
    entries = []
    with os.scandir(folder) as scan:
        for entry in scan:
            entries.append(entry)
            is_code = is_code or entry.name.endswith(SUFFIXES)
            if len(entries) > MOST_DATA_FILES and not is_code:
                return "data"
    return sorted(entries, key=lambda entry: entry.name)
