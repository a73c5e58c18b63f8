"""The era of this process, and the moment at which TensorFlow starts."""

import importlib
import threading
from collections.abc import Callable
from typing import NamedTuple

from tf1compat.backend import environment
from tf1compat.eras import Era


class Options(NamedTuple):
    era: Era
    python2: bool
    verbose: bool
    tuning: bool
    tf32: bool


_options: Options | None = None
_callbacks: list[Callable[[], None]] = []
_started = False
_starting = threading.RLock()


def configure(chosen: Options) -> None:
    global _options
    _options = chosen
    environment.prepare(verbose=chosen.verbose, tuning=chosen.tuning)


def options() -> Options:
    if _options is None:
        raise RuntimeError("no era is active: call tf1compat.activate() first")
    return _options


def era() -> Era:
    return options().era


def on_start(callback: Callable[[], None]) -> None:
    if _started:
        callback()
    else:
        _callbacks.append(callback)


def start() -> None:
    global _started
    with _starting:
        if _started:
            return
        environment.load_tensorflow(verbose=options().verbose, tuning=options().tuning)
        _started = True
        importlib.import_module("tf1compat.api.core").set_up()
        for callback in _callbacks:
            callback()
