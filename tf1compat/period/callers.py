"""Tells old code from the modern libraries around it.

Old code is whatever lies outside the standard library and site-packages, plus the old libraries: all that
`tf1 install` took from the project's day, and a few names for a Python into which the user installed them.
"""

import functools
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
# A global of each translated module of Python 2, and of those of ours that such code may call directly.
MARK = "_py2_futures_"
PACKAGE_FOLDER = os.path.dirname(os.path.dirname(os.path.realpath(__file__)))
_STANDARD_LIBRARY = os.path.dirname(os.path.realpath(os.__file__))
_INSTALL_FOLDER_NAMES = ("site-packages", "dist-packages")
_old_libraries = set(OLD_LIBRARIES)
_installed_folders: list[str] = []


def installed_package(path: str) -> str | None:
    """The top-level package that a file belongs to, if it lies where pip installs."""
    parts = path.split(os.sep)
    for index in range(len(parts) - 2, -1, -1):
        if parts[index] in _INSTALL_FOLDER_NAMES:
            inside = parts[index + 1 :]
            return (inside[1] if inside[0].endswith(".egg") and len(inside) > 1 else inside[0]).partition(".")[0]
    return None


def add_old_libraries(names: Iterable[str]) -> None:
    _old_libraries.update(name.replace("-", "_") for name in names)
    is_old_file.cache_clear()


def add_installed_folder(folder: str) -> None:
    _installed_folders.append(folder + os.sep)
    is_old_file.cache_clear()


def has_installed_folders() -> bool:
    return bool(_installed_folders)


def installed_folder_of(path: str) -> str:
    return next(filter(path.startswith, _installed_folders))


def is_installed_old_file(path: str) -> bool:
    """Whether `tf1 install` put it there."""
    return path.startswith(tuple(_installed_folders))


@functools.cache
def is_old_file(path: str) -> bool:
    if is_installed_old_file(path):
        return True
    # Installers may link files in from a store, so the path as imported counts too.
    package = installed_package(os.path.abspath(path)) or installed_package(real := os.path.realpath(path))
    if package is not None:
        return package in _old_libraries
    return not (real.startswith((_STANDARD_LIBRARY + os.sep, PACKAGE_FOLDER + os.sep)) or _is_console_script(real))


def _is_console_script(path: str) -> bool:
    prefix, folder = os.path.split(os.path.dirname(path))
    return folder == "bin" and prefix in map(os.path.realpath, site.PREFIXES) and not path.endswith(".py")


def is_python2_caller(frame: FrameType | None) -> bool:
    """Whether the nearest frame of old code is Python 2. A project of one dialect may use libraries of the other."""
    while frame is not None:
        path = frame.f_globals.get("__file__")
        if is_old_file(path) if isinstance(path, str) else MARK in frame.f_globals:
            return MARK in frame.f_globals
        frame = frame.f_back
    return False


def is_old_caller(frame: FrameType | None, through: tuple[str, ...] = ()) -> bool:
    """Code with no file, such as `exec` text, the modules in `through` and our runtime act for whoever called them."""
    while frame is not None:
        name, path = frame.f_globals.get("__name__"), frame.f_globals.get("__file__")
        is_passed = "_acts_for_caller_" in frame.f_globals
        if not (is_passed or (through and isinstance(name, str) and name.startswith(through))):
            if isinstance(path, str):
                return is_old_file(path)
            if name == "__main__":
                return True
            if name in sys.stdlib_module_names or frame.f_code.co_filename.startswith("<frozen"):
                return False
        frame = frame.f_back
    return False
