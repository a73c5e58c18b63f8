"""Activates tf1compat in a child process, then runs the sitecustomize that this file hides.

Any Python may load it, Python 2 and old TensorFlow's included, so it keeps to syntax that all of them read.
"""

import os
import sys


def _start():
    # type: () -> None
    here = os.path.dirname(os.path.abspath(__file__))
    sys.path[:] = [folder for folder in sys.path if os.path.abspath(folder) != here]
    this_module = sys.modules.pop("sitecustomize")
    try:
        __import__("sitecustomize")
    except ImportError:
        sys.modules["sitecustomize"] = this_module
    if "TF1COMPAT_SETTINGS" in os.environ and sys.version_info >= (3, 11):
        import importlib.util

        if importlib.util.find_spec("tf1compat") and importlib.util.find_spec("tensorflow"):
            __import__("tf1compat.launch.child_start")


if __name__ == "sitecustomize":
    _start()
