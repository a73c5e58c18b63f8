"""What old code gets from `import tensorflow`. Importing this loads no TensorFlow."""

import sys
from collections.abc import Callable

from tf1compat.api import runtime
from tf1compat.api.providers import KerasProvider, LostModuleFinder, TensorFlowProvider
from tf1compat.backend import active, environment
from tf1compat.releases import Release


def install(
    release: Release, *, python2: bool, verbose: bool, tuning: bool, tf32: bool
) -> list[TensorFlowProvider | KerasProvider]:
    """Fixes the release of this process, and returns the providers for `launch.routing`."""
    active.choose(active.Options(release, python2, verbose, tuning, tf32))
    environment.prepare(verbose=verbose, tuning=tuning)
    provider = TensorFlowProvider(release)
    sys.meta_path.insert(0, LostModuleFinder(provider))
    return [provider, KerasProvider()]


def on_start(callback: Callable[[], None]) -> None:
    """Calls back once TensorFlow is loaded and set up, which is when old code first imports it."""
    runtime.on_start(callback)
