"""Reports the sessions of a child process to the recorder, then runs the sitecustomize that this file hides."""

import os
import sys


def _start():
    # type: () -> None
    here = os.path.dirname(os.path.abspath(__file__))
    sys.path[:] = [folder for folder in sys.path if os.path.abspath(folder) != here]
    start = {"__name__": "loading"}  # type: dict
    with open(os.path.join(os.path.dirname(here), "loading.py")) as file:
        exec(compile(file.read(), file.name, "exec"), start)  # runpy needs sys.argv, which comes later before 3.8.
    start["load"]("strays", os.path.dirname(here)).watch()
    this_module = sys.modules.pop("sitecustomize")
    try:
        __import__("sitecustomize")
    except ImportError:
        sys.modules["sitecustomize"] = this_module


if __name__ == "sitecustomize":
    _start()
