"""The moment at which TensorFlow starts."""

import importlib
import threading
from collections.abc import Callable

from tf1compat.api import old_wheel
from tf1compat.backend import environment
from tf1compat.backend.active import options
from tf1compat.changes import libraries

_callbacks: list[Callable[[], None]] = []
_started = False
_starting = threading.RLock()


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
        with libraries.hidden_from_tensorflow():
            environment.load_tensorflow(verbose=options().verbose, tuning=options().tuning)
        _started = True
        importlib.import_module("tf1compat.changes.setting_up").set_up()
        if old_wheel.has_module("python.ops.math_ops"):
            from tf1compat.api import old_definitions
            from tf1compat.seeds import rehearsal

            rehearsal.use(rehearsal.OldCode(old_definitions.function, old_definitions.gradient))
        for callback in _callbacks:
            callback()
