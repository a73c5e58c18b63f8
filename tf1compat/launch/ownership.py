"""Tells old code from the modern libraries around it."""

import os
import site
import sys
from collections.abc import Iterable
from types import FrameType

# Installed packages that were only ever written for TensorFlow 0.x or 1.x.
OLD_LIBRARIES = (
    "baselines",
    "edward",
    "keras_contrib",
    "prettytensor",
    "stable_baselines",
    "sugartensor",
    "tensor2tensor",
    "tensorpack",
    "tflearn",
    "zhusuan",
)
PACKAGE_FOLDER = os.path.dirname(os.path.dirname(os.path.realpath(__file__)))
_STANDARD_LIBRARY = os.path.dirname(os.path.realpath(os.__file__))
_INSTALL_FOLDER_NAMES = ("site-packages", "dist-packages")


def installed_package(path: str) -> str | None:
    """The top-level package that a file belongs to, if it lies where pip installs."""
    parts = path.split(os.sep)
    for index in range(len(parts) - 2, -1, -1):
        if parts[index] in _INSTALL_FOLDER_NAMES:
            inside = parts[index + 1 :]
            return (inside[1] if inside[0].endswith(".egg") and len(inside) > 1 else inside[0]).partition(".")[0]
    return None


class Ownership:
    """Old code is whatever lies outside the standard library and site-packages, plus the old libraries."""

    def __init__(self, old_libraries: Iterable[str] = ()) -> None:
        self._old_libraries = {*OLD_LIBRARIES, *(name.replace("-", "_") for name in old_libraries)}
        self._modern_folders = tuple(folder + os.sep for folder in (_STANDARD_LIBRARY, PACKAGE_FOLDER))
        self._prefixes = {os.path.realpath(prefix) for prefix in site.PREFIXES}
        self._verdicts: dict[str, bool] = {}

    def is_old_file(self, path: str) -> bool:
        verdict = self._verdicts.get(path)
        if verdict is None:
            verdict = self._verdicts[path] = self._judge(path)
        return verdict

    def is_old_frame(self, frame: FrameType | None) -> bool:
        """Code with no file, such as `exec` text or a generated op wrapper, is as old as whoever runs it."""
        while frame is not None:
            path = frame.f_globals.get("__file__")
            if isinstance(path, str):
                return self.is_old_file(path)
            name = frame.f_globals.get("__name__")
            if name == "__main__":
                return True
            if name in sys.stdlib_module_names or frame.f_code.co_filename.startswith("<frozen"):
                return False
            frame = frame.f_back
        return False

    def _judge(self, path: str) -> bool:
        # Installers may link files in from a store, so the path as imported counts too.
        package = installed_package(os.path.abspath(path)) or installed_package(real := os.path.realpath(path))
        if package is not None:
            return package in self._old_libraries
        return not (real.startswith(self._modern_folders) or self._is_console_script(real))

    def _is_console_script(self, path: str) -> bool:
        folder = os.path.dirname(path)
        return os.path.basename(folder) == "bin" and os.path.dirname(folder) in self._prefixes and path[-3:] != ".py"
