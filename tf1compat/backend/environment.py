"""Loads current TensorFlow quietly, and puts it in graph mode."""

import contextlib
import ctypes
import gc
import os
import sys
import warnings
from collections.abc import Iterator

from tf1compat.backend import deferred_api, patch
from tf1compat.backend.requirements import REMEDY, require_supported_version
from tf1compat.errors import Error

_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD = -1, -3


def prepare(*, verbose: bool, tuning: bool) -> None:
    """Sets what TensorFlow reads as it loads. The user's settings win, also those that the script makes later."""
    os.environ["TF_USE_LEGACY_KERAS"] = "1"
    if not verbose:
        os.environ.setdefault("TF_CPP_MIN_LOG_LEVEL", "3")
    # Left to itself, oneDNN takes over ops that it runs slowly or wrongly. `kernels.onednn` chooses what it gets.
    os.environ.setdefault("TF_ENABLE_ONEDNN_OPTS", "0")
    if tuning:
        # Otherwise the gradient kernels of a convolution are set up anew in every step.
        os.environ.setdefault("TF_MKL_OPTIMIZE_PRIMITIVE_MEMUSE", "false")
        _keep_freed_memory()


def _keep_freed_memory() -> None:
    """Otherwise glibc hands a step's buffers back to the system, and the next step faults every page in again."""
    is_set = any(name in os.environ for name in ("MALLOC_MMAP_THRESHOLD_", "MALLOC_TRIM_THRESHOLD_", "GLIBC_TUNABLES"))
    if sys.platform == "linux" and not is_set and (set_option := getattr(ctypes.CDLL(None), "mallopt", None)):
        set_option(_M_MMAP_THRESHOLD, 32 << 20)
        set_option(_M_TRIM_THRESHOLD, 512 << 20)


def load_tensorflow(*, verbose: bool, tuning: bool) -> None:
    with contextlib.ExitStack() as stack:
        if not verbose:
            stack.enter_context(_stderr_only_on_failure())
        stack.enter_context(_project_folder_hidden())
        if tuning:
            stack.enter_context(_collector_paused())
            stack.enter_context(_keras_deferred())
            deferred_api.install()
        try:
            import tensorflow
        except Exception as error:
            raise Error(f"TensorFlow is installed but fails to load ({error!r}); reinstall it: {REMEDY}") from error
        require_supported_version("tensorflow", getattr(tensorflow, "__version__", "no version"))
        if not verbose:
            _silence_deprecations()
        tensorflow.compat.v1.disable_v2_behavior()
    # TensorFlow sets this for itself, and a real 1.15 started from here would obey it.
    os.environ.pop("TF2_BEHAVIOR", None)


def _silence_deprecations() -> None:
    from tensorflow.python.util import deprecation, module_wrapper

    patch.assign(deprecation, "_PRINT_DEPRECATION_WARNINGS", False)
    patch.assign(module_wrapper, "_PER_MODULE_WARNING_LIMIT", 0)
    warnings.filterwarnings("ignore", message=r"(?s).*`.* is deprecated and will be removed in a future version")
    warnings.filterwarnings("ignore", category=DeprecationWarning, module=r"(tensorflow|tf_keras|tf_slim|tf1compat)")


@contextlib.contextmanager
def _stderr_only_on_failure() -> Iterator[None]:
    """TensorFlow's C++ writes some start-up lines straight to the descriptor, whatever the log level."""
    import tempfile

    with contextlib.ExitStack() as stack:
        try:
            held = stack.enter_context(tempfile.TemporaryFile())
            original = stack.enter_context(open(os.dup(2), "wb"))
        except OSError:
            yield
            return
        sys.stderr.flush()
        os.dup2(held.fileno(), 2)
        try:
            yield
        except BaseException:
            held.seek(0)
            original.write(held.read())
            raise
        finally:
            sys.stderr.flush()
            os.dup2(original.fileno(), 2)


@contextlib.contextmanager
def _collector_paused() -> Iterator[None]:
    """Importing makes half a million objects that live to the end; scanning them again and again finds nothing."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        if was_enabled:
            gc.enable()


@contextlib.contextmanager
def _keras_deferred() -> Iterator[None]:
    """TensorFlow loads Keras at import if it can. Most old scripts never use it, and it still loads on use."""
    if "tf_keras" in sys.modules:
        yield
        return
    sys.modules["tf_keras"] = None  # type: ignore[assignment]
    try:
        yield
    finally:
        del sys.modules["tf_keras"]


@contextlib.contextmanager
def _project_folder_hidden() -> Iterator[None]:
    """Today's TensorFlow imports far more than the old did; a project's `secrets.py` must not stand in for any."""
    folder = sys.path[0] if sys.path else ""
    if not sys.path or os.path.exists(os.path.join(folder, "tensorflow")) or not os.path.isdir(folder or "."):
        yield
        return
    before = set(sys.modules)
    del sys.path[0]
    try:
        yield
    finally:
        sys.path.insert(0, folder)
        for name in sys.modules.keys() - before:
            if "." not in name and os.path.isfile(os.path.join(folder, f"{name}.py")):
                del sys.modules[name]
