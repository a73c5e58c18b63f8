"""Carries the settings to child processes: multiprocessing's and `python other.py`."""

import os
import sys

from tf1compat.launch.settings import ENVIRONMENT_VARIABLE, Settings
from tf1compat.period.callers import PACKAGE_FOLDER

HOOK_FILE = os.path.join(os.path.dirname(PACKAGE_FOLDER), "tf1compat-children.pth")
FALLBACK_HOOK_FOLDER = os.path.join(PACKAGE_FOLDER, "launch", "hook")


def pass_on(settings: Settings) -> None:
    os.environ[ENVIRONMENT_VARIABLE] = settings.encode()
    # A bare `python` should be this one, even when its environment was never activated.
    _prepend("PATH", os.path.dirname(sys.executable))
    if not (os.path.exists(HOOK_FILE) and os.path.basename(os.path.dirname(HOOK_FILE)).endswith("-packages")):
        # Editable and --target installs have no .pth file that Python reads.
        _prepend("PYTHONPATH", FALLBACK_HOOK_FOLDER)


def _prepend(variable: str, folder: str) -> None:
    folders = os.environ[variable].split(os.pathsep) if os.environ.get(variable) else []
    if folders[:1] != [folder]:
        os.environ[variable] = os.pathsep.join([folder, *folders])
