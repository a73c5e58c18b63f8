"""`tf1 run look_up.py QUESTIONS ANSWERS` writes, for each dotted name, whether old code would get it.

It runs as Python 2 or 3, as the project does. asking.py describes both files.
"""

import json
import sys
import types

MYPY = False
if MYPY:
    from typing import Any  # noqa: F401


class NeedsTensorFlow(BaseException):
    """It is no Exception, so that no library takes it for a missing package."""


class TensorFlowBarrier(object):
    def find_spec(self, name, path=None, target=None):
        # type: (str, Any, Any) -> None
        if name == "tensorflow":
            raise NeedsTensorFlow()


def member(owner, path, name):
    # type: (Any, str, str) -> Any
    """An inner module counts even if nothing here has imported it, since TensorFlow or another library may."""
    try:
        return getattr(owner, name)
    except AttributeError as lack:
        if not isinstance(owner, types.ModuleType):
            raise
        try:
            __import__(path + "." + name, globals())
        except ImportError as error:
            if getattr(error, "name", None) not in (None, path + "." + name):
                raise
            raise lack  # noqa: B904 - Python 2 has no `from`.
        return getattr(owner, name, None) or sys.modules[path + "." + name]


def answer(name, is_import):
    # type: (str, bool) -> list[str]
    parts = name.split(".")
    path = parts.pop(0)
    try:
        value = __import__(path, globals())
        if is_import and len(parts) > 1:
            path, last = name.rsplit(".", 1)
            value, parts = __import__(path, globals(), {}, ["__name__"]), [last]
        for part in parts:
            if part == "*" or not isinstance(value, (types.ModuleType, type)):
                break  # What an object has depends on the run.
            owner, path = path, path + "." + part
            value = member(value, owner, part)
    except NeedsTensorFlow:
        return ["needs tensorflow"]
    except (Exception, SystemExit) as error:  # Whatever a library raises as it loads, the program would get too.
        return ["lacking", path, "%s: %s" % (type(error).__name__, error)]
    return ["found"]


def main():
    # type: () -> None
    with open(sys.argv[1]) as file:
        given = json.load(file)
    if not given["loads_tensorflow"]:
        sys.meta_path.insert(0, TensorFlowBarrier())  # type: ignore[arg-type]
    with open(sys.argv[2], "w") as answers:
        for name, is_import in given["questions"]:
            answers.write(json.dumps(answer(str(name), is_import)) + "\n")
            answers.flush()


if __name__ == "__main__":
    main()
