"""What the requirement files of a project add up to."""

import os
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple


class Listed(NamedTuple):
    name: str  # Normalized.
    specifier: str
    place: str
    extras: tuple[str, ...] = ()
    marker: str = ""
    url: str = ""
    is_demand: bool = True  # Otherwise it only gives the version, should the package be needed.
    is_conda_name: bool = False  # The index may have another package under that name.


@dataclass
class Listing:
    root: Path
    packages: list[Listed] = field(default_factory=list)
    folders: list[str] = field(default_factory=list)  # Those that hold the project's own installable packages.
    index_options: list[tuple[str, str]] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    files: list[Path] = field(default_factory=list)

    def shown(self, path: Path) -> str:
        return Path(os.path.relpath(path, self.root)).as_posix()

    def opens(self, file: Path) -> bool:
        """Whether the file is still to be read."""
        is_new = file.resolve() not in self.files
        self.files += [file.resolve()] * is_new
        return is_new

    def add_folder(self, folder: Path) -> None:
        is_in_src = any(folder.glob("src/*/__init__.py")) and not any(folder.glob("*/__init__.py"))
        if (shown := self.shown(folder / "src" if is_in_src else folder)) not in self.folders:
            self.folders.append(shown)
