"""Sorts the files to check into programs, each with the release and dialect that `tf1 run` would choose for it."""

import functools
import os
import re
from pathlib import Path
from typing import NamedTuple

from tf1compat.install import environments
from tf1compat.install.lock import NAME
from tf1compat.migration.discovery import Discovery, shown
from tf1compat.migration.findings import Place
from tf1compat.period.callers import OLD_LIBRARIES
from tf1compat.project.inference import Judge
from tf1compat.project.reading import Unreadable, read_file
from tf1compat.project.settings import read_project_settings
from tf1compat.project.sources import Sources
from tf1compat.releases import Release

_ON_TENSORFLOW = re.compile(
    "|".join([*OLD_LIBRARIES, r"keras(_\w+)?|tensorflow_\w+|tensorlayer|tensorforce|sonnet|gpflow"])
)


class Program(NamedTuple):
    entry: str
    files: list[str]
    import_path: tuple[str, ...]
    release: Release
    release_reason: str
    python2_reason: str | None  # None for Python 3.
    uses_tensorflow: bool


class Project(Sources):
    def __init__(self) -> None:
        super().__init__()
        self._wide_lines = functools.lru_cache(maxsize=1)(self._find_wide_lines)

    def place(self, path: str, line: int, column: int, is_in_bytes: bool = True) -> Place:
        text = self._wide_lines(path).get(line) if is_in_bytes else None
        if text:
            column = len(text.encode(errors="replace")[: column - 1].decode(errors="ignore")) + 1
        cell = self.notebooks[path].cell_at(line) if path in self.notebooks else None
        return Place(shown(path), cell and cell.number, line - cell.start if cell else line, column)

    def _find_wide_lines(self, path: str) -> dict[int, str]:
        """The lines in which a column in bytes is not the column in characters."""
        if path in self.notebooks:
            lines = [line for cell in self.notebooks[path].cells for line in cell.lines]
        else:
            try:
                source = read_file(path).removeprefix(b"\xef\xbb\xbf")
            except Unreadable:
                return {}
            lines = [] if source.isascii() else list(map(_decoded, source.splitlines()))
        return {number: line for number, line in enumerate(lines, 1) if not line.isascii()}

    def programs(self, found: Discovery, tf: str | None, python2: bool | None) -> list[Program]:
        """The files given by name, those that no other imports, and one of each cycle that is left over."""
        judge, settings = Judge(self), functools.cache(lambda root: read_project_settings(Path(root)))
        find_lock = functools.cache(lambda root: environments.find_lock(Path(root)))
        imported = {file for path in found.files for file in self.imports(path, ()) if file != path}
        entries = [path for path in found.files if path not in imported]
        entries.sort(key=lambda path: not self.usage(path).has_main_guard)
        programs, covered, named = [], set[str](), set(found.named)
        for entry in dict.fromkeys([*found.named, *entries, *found.files]):
            if entry in covered and entry not in named:
                continue
            root = self._import_root(entry)
            files = self.reached(entry, root)
            covered.update(files)
            configured, file = settings(root)
            lock = find_lock(root)
            if tf is not None:
                release, release_reason = Release.of(tf), f"--tf {tf}"
            elif "tf" in configured:
                release, release_reason = (
                    Release.of(configured["tf"]),
                    f"{shown(str(file))} says tf = {configured['tf']!r}",
                )
            elif lock:
                release, release_reason = lock.release, f"{shown(str(lock.root / NAME))} says so"
            else:
                release, release_reason = judge.release(files, root)
            if python2 is not None:
                dialect = "--python2" if python2 else None
            elif "python2" in configured:
                dialect = f"{shown(str(file))} says python2 = true" if configured["python2"] else None
            else:
                dialect = judge.python2_reason(files, root)
                if not dialect and lock and lock.python2 and not judge.shows_python3(files):
                    dialect = f"{shown(str(lock.root / NAME))} says so"
            uses_tensorflow = any(map(self._uses_tensorflow, files))
            import_path = (*self.import_path(files, root), *(lock.own_folders() if lock else ()))
            if entry not in named and not self.usage(entry).has_main_guard:
                import_path += self.own_roots(os.path.dirname(entry))  # What imports it is out of sight.
            programs.append(Program(entry, files, import_path, release, release_reason, dialect, uses_tensorflow))
        return programs

    def _uses_tensorflow(self, path: str) -> bool:
        imported = {use.name.partition(".")[0] for use in self.usage(path).uses if use.is_import}
        return bool(self.tensorflow_uses(path)) or any(map(_ON_TENSORFLOW.fullmatch, imported))

    def _import_root(self, entry: str) -> str:
        """A module with relative imports runs by `-m`, from above its package."""
        folder = os.path.dirname(entry)
        if any(use.name.startswith(".") for use in self.usage(entry).uses):
            while os.path.isfile(os.path.join(folder, "__init__.py")) and os.path.dirname(folder) != folder:
                folder = os.path.dirname(folder)
        return folder


def _decoded(line: bytes) -> str:
    try:
        return line.decode()
    except UnicodeDecodeError:
        return line.decode("latin-1")
