"""What old code gets from `import tensorflow`. Importing this loads no TensorFlow."""

import sys
from collections.abc import Callable

from tf1compat.api import runtime
from tf1compat.api.providers import KerasProvider, LostModuleFinder, TensorFlowProvider
from tf1compat.eras import Era


def install(
    era: Era, *, python2: bool, verbose: bool, tuning: bool, tf32: bool
) -> list[TensorFlowProvider | KerasProvider]:
    """Fixes the era of this process, and returns the providers for `launch.routing`."""
    runtime.configure(runtime.Options(era, python2, verbose, tuning, tf32))
    provider = TensorFlowProvider(era)
    sys.meta_path.insert(0, LostModuleFinder(provider))
    return [provider, KerasProvider()]


def on_start(callback: Callable[[], None]) -> None:
    """Calls back once TensorFlow is loaded and set up, which is when old code first imports it."""
    runtime.on_start(callback)
