"""Finds the interpreters that have the real old releases."""

import os
import sys
from pathlib import Path

from tf1compat.launch.settings import ENVIRONMENT_VARIABLE


def interpreter(release: str) -> str:
    """TF1COMPAT_PYTHON_1_15 and its like, or else ~/.cache/old-tensorflow/ERA."""
    variable = "TF1COMPAT_PYTHON_" + release.upper().replace(".", "_").replace("-", "_")
    path = os.environ.get(variable) or Path.home() / ".cache" / "old-tensorflow" / release / "bin" / "python"
    if not os.access(path, os.X_OK):
        sys.exit(f"set {variable} to a Python that has TensorFlow {release}")
    return str(path)


def environment() -> dict[str, str]:
    ours = (ENVIRONMENT_VARIABLE, "TF2_BEHAVIOR", "TF_USE_LEGACY_KERAS", "PYTHONPATH")
    return {name: value for name, value in os.environ.items() if name not in ours} | {"TF_CPP_MIN_LOG_LEVEL": "3"}
