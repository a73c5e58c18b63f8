"""The files and folders around a program."""

import os
from collections.abc import Collection
from pathlib import Path

MOST_NEIGHBOURS = 200
SKIPPED_FOLDERS = {"__pycache__", "node_modules", "site-packages", "dist-packages", "build", "dist"}
ENVIRONMENT_MARKS = ("pyvenv.cfg", "conda-meta")
_MOST_ENTRIES = 5000
_PORT_FILES = {"golden.npz", "model.py", "test_model.py", "weights.py"}


def is_foreign(names: Collection[str]) -> bool:
    """Whether a folder with these entries is an environment or the work of `tf1 port`, and so no part of a program."""
    return any(mark in names for mark in ENVIRONMENT_MARKS) or _PORT_FILES.issubset(names)


def neighbours(root: Path) -> tuple[list[Path], list[Path]]:
    """The Python files nearest to a folder, and the folders that were listed to find them."""
    files: list[Path] = []
    listed: list[Path] = []
    pending, seen = [root], 0
    for folder in pending:
        if len(files) >= MOST_NEIGHBOURS or seen > _MOST_ENTRIES:
            break
        try:
            with os.scandir(folder) as scan:
                entries = sorted((entry for entry, _ in zip(scan, range(_MOST_ENTRIES))), key=lambda entry: entry.name)
        except OSError:
            continue
        seen += len(entries) + 10
        if folder != root and is_foreign([entry.name for entry in entries]):
            continue
        sources = [Path(entry.path) for entry in entries if entry.name.endswith(".py") and entry.is_file()]
        files += sources
        listed += [folder] if sources else []
        pending += [
            Path(entry.path)
            for entry in entries
            if entry.is_dir(follow_symlinks=False) and entry.name[0] != "." and entry.name not in SKIPPED_FOLDERS
        ]
    return files[:MOST_NEIGHBOURS], listed


def enclosing_folders(start: Path) -> list[Path]:
    """From a folder up to its project's top: the checkout, or else the folder that the user is in."""
    folders = [start, *start.parents]
    tops = [folder for folder in folders if (folder / ".git").exists()] or [
        folder for folder in folders if folder == Path.cwd()
    ]
    return folders[: folders.index(tops[0]) + 1] if tops else [start]
