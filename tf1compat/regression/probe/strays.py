"""Notices sessions in those of the script's processes that are not recorded."""

import functools
import os

from .imports import after_import

MYPY = False
if MYPY:
    from typing import Any  # noqa: F401

SESSION_MODULES = ("tensorflow.python.client.session", "tensorflow_core.python.client.session")
_VARIABLE = "TF1COMPAT_STRAYS"


def pass_on(path):
    # type: (str) -> None
    """From now on, any other Python that the script starts creates that file when it makes a session."""
    hook = os.path.join(os.path.dirname(os.path.abspath(__file__)), "hook")
    os.environ[_VARIABLE] = path
    os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, [hook, os.environ.get("PYTHONPATH")]))


def watch():
    # type: () -> None
    def wrap(module):
        # type: (Any) -> None
        real = module.BaseSession.__init__

        @functools.wraps(real)
        def create(*args, **kwargs):
            # type: (*Any, **Any) -> None
            report()
            real(*args, **kwargs)

        module.BaseSession.__init__ = create

    for name in SESSION_MODULES:
        after_import(name, wrap)


def report():
    # type: () -> None
    try:
        open(os.environ[_VARIABLE], "a").close()
    except (KeyError, EnvironmentError):
        pass  # The recording is over.
