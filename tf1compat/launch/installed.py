"""Puts the environment that `tf1 install` built to use in a run."""

import os
import sys
from pathlib import Path

from tf1compat.changes import libraries
from tf1compat.errors import notice
from tf1compat.install import environments, known
from tf1compat.install import lock as locks
from tf1compat.install.environments import Environment
from tf1compat.install.lock import Lock
from tf1compat.launch.settings import Settings
from tf1compat.period import callers


def settled(settings: Settings, lock: Lock | None) -> Settings:
    """With the project's environment, if it is built."""
    if lock is None:
        return settings
    environment = environments.built(lock)
    if environment is None:
        notice(f"the packages of {os.path.relpath(lock.root / locks.NAME)} are not installed here: run `tf1 install`")
    elif changed := lock.changed_files():
        notice(f"{changed[0]} has changed since `tf1 install`: run that again")
    return settings._replace(
        environment=environment and environment.folder,
        own_folders=tuple(lock.own_folders()),
        has_wheel=lock.wheel and lock.release == settings.release,
        old_pins=tuple(lock.pins("old")),
    )


def import_folders(start: Path) -> list[str]:
    lock = environments.find_lock(start)
    environment = environments.built(lock)
    return [*(lock.own_folders() if lock else ()), *(environment.import_folders if environment else ())]


def put_on_path(settings: Settings) -> None:
    """Where a virtual environment would be: after the project and the standard library."""
    folders = list(settings.own_folders)
    if settings.environment:
        folders += Environment(settings.environment).import_folders
        callers.add_installed_folder(Environment(settings.environment).period)
        libraries.install()
        if os.path.isdir(programs := os.path.join(Environment(settings.environment).programs, "bin")):
            os.environ["PATH"] = os.pathsep.join([*os.get_exec_path(), programs])
    place = next((index for index, one in enumerate(sys.path) if index and one.endswith("-packages")), len(sys.path))
    sys.path[place:place] = folders


def suggest_install(error: BaseException, settings: Settings | None) -> None:
    """After a program has died of an import, or with the stand-in for Keras."""
    is_installed = settings is not None and settings.environment
    if "tf1compat.api.standalone_keras" in sys.modules and not is_installed and "tf1 install" not in str(error):
        notice("this ran on a stand-in for Keras 2; `tf1 install` installs the real one")
    module = error.name if isinstance(error, ModuleNotFoundError) else None
    if settings is None or not module or "." in module:
        return
    if package := known.provider_of(module):
        why = f"; if it left {package.name} out, it says why" if settings.environment else ""
        notice(f"`tf1 install` installs {package.name}, and whatever else the project needs{why}")
    elif settings.environment:
        notice(f"add the package that has {module} to requirements.txt, and run `tf1 install`")
    else:
        notice("`tf1 install` installs the packages that the project lists, in versions of its day")
