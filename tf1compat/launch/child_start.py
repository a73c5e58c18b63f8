"""Imported at the start of a Python whose parent runs under `tf1 run`; activates the parent's settings."""

import os
import sys

from tf1compat import period
from tf1compat.launch.activation import activate
from tf1compat.launch.settings import ENVIRONMENT_VARIABLE, Settings


def _is_tf1_itself() -> bool:
    """A nested `tf1` chooses its own settings."""
    if sys.argv[0] == "-m":
        return sys.orig_argv[-len(sys.argv)].removeprefix("-m") == "tf1compat"
    return os.path.basename(sys.argv[0]) in ("tf1", "tf1.exe")


if not _is_tf1_itself():
    _settings = Settings.decode(os.environ[ENVIRONMENT_VARIABLE])
    activate(_settings)
    period.adopt_child(python2=_settings.python2)
