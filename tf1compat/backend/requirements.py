"""Checks, without loading it, that the installed TensorFlow is one that we support."""

import importlib.util
import os
import re

from tf1compat.errors import Error

SUPPORTED = ("2.19", "2.20", "2.21", "2.22")
REMEDY = f"pip install 'tensorflow=={SUPPORTED[-1]}.*' 'tf-keras=={SUPPORTED[-1]}.*'"


def require_supported_install() -> None:
    for package, distribution in ("tensorflow", r"tensorflow(_cpu|_gpu)?|tf_nightly"), ("tf_keras", "tf_keras"):
        spec = importlib.util.find_spec(package)
        if spec is None or spec.origin is None:
            raise Error(f"{package} is not installed for this Python: {REMEDY}")
        for neighbour in _listing(os.path.dirname(os.path.dirname(spec.origin))):
            match = re.fullmatch(rf"(?:{distribution})-(?P<version>.+)\.dist-info", neighbour)
            if match:
                require_supported_version(package, match["version"])


def require_supported_version(package: str, version: str) -> None:
    if ".".join(version.split(".")[:2]) not in SUPPORTED:
        wanted = f"{SUPPORTED[0]} to {SUPPORTED[-1]}"
        raise Error(f"tf1compat needs {package} {wanted}, but this Python has {version}: {REMEDY}")


def _listing(folder: str) -> list[str]:
    try:
        return os.listdir(folder)
    except OSError:
        return []
