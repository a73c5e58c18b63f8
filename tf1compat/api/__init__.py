"""What old code gets from `import tensorflow`. Importing this loads no TensorFlow."""

import sys
from collections.abc import Callable

from tf1compat.api import old_wheel, runtime
from tf1compat.api.providers import EstimatorProvider, KerasProvider, LostModuleFinder, TensorFlowProvider
from tf1compat.backend import active, environment

_Provider = TensorFlowProvider | EstimatorProvider | KerasProvider


def install(options: active.Options, *, has_keras: bool, wheel: str) -> list[_Provider]:
    """Fixes the release of this process, and returns the providers for `launch.routing`.

    `has_keras` says that the real Keras 2 is installed, and `wheel` where the release's own Python files are.
    """
    active.choose(options)
    environment.prepare(verbose=options.verbose, tuning=options.tuning)
    old_wheel.use(wheel)
    provider = TensorFlowProvider(options.release)
    sys.meta_path.insert(0, LostModuleFinder(provider))
    return [provider, EstimatorProvider(), *([] if has_keras else [KerasProvider()])]


def on_start(callback: Callable[[], None]) -> None:
    """Calls back once TensorFlow is loaded and set up, which is when old code first imports it."""
    runtime.on_start(callback)
