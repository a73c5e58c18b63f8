"""`python start.py CONFIG ARGUMENTS...` runs a script with the probe in its process.

The arguments are those of `tf1 run`, or on another interpreter those of python itself. Neither NumPy nor TensorFlow
is loaded before the script asks, because scripts set environment variables first.
"""

import atexit
import json
import os
import pkgutil
import runpy
import sys
import types

MYPY = False
if MYPY:
    from typing import Any, Callable  # noqa: F401

_FOLDER = os.path.dirname(os.path.abspath(__file__))
_kept_alive = []  # type: list[Any]  # Python 2 empties a module that nothing refers to.


def main():
    # type: () -> Any
    config, arguments = json.loads(sys.argv[1]), sys.argv[2:]
    recorders = []  # type: list[Any]
    role = _load("role").Role(config["folder"], config["worker"])

    dice = _load("dice").Dice(config["seed"])
    _load("strays").pass_on(config["strays"])
    _load("workers").follow(role, recorders, config["seed"])

    def install():
        # type: () -> None
        recorders.append(_load("hooks").install(_session_module(), config, dice, role))

    try:
        if config["runner"]:
            from tf1compat import api, cli

            api.on_start(install)
            return cli.main(["run"] + arguments)
        _after_tensorflow_loads(install)
        return _run_as_python(arguments, config.get("cells"))
    finally:
        if recorders and recorders[0].stopped and role.is_script():
            # Its input threads expect to be stopped by code that the script never reached.
            atexit._run_exitfuncs()
            _load("link").leave_now(0)


def _load(name):
    # type: (str) -> Any
    return runpy.run_path(os.path.join(_FOLDER, "loading.py"))["load"](name, _FOLDER)


def _session_module():
    # type: () -> Any
    for name in sys.modules["tf1compat_probe.strays"].SESSION_MODULES:
        if "InteractiveSession" in getattr(sys.modules.get(name), "__dict__", ()):
            return sys.modules[name]
    return None


def _after_tensorflow_loads(callback):
    # type: (Callable[[], None]) -> None
    builtins = sys.modules["builtins" if sys.version_info[0] > 2 else "__builtin__"]  # type: Any
    real_import, waiting = builtins.__import__, [callback]

    def watching_import(*args, **kwargs):
        # type: (*Any, **Any) -> Any
        module = real_import(*args, **kwargs)
        if waiting and _session_module() and any(name.endswith(".framework.versions") for name in list(sys.modules)):
            if builtins.__import__ is watching_import:
                builtins.__import__ = real_import
            waiting.pop()()
        return module

    builtins.__import__ = watching_import


def _run_as_python(arguments, cells):
    # type: (list[str], str | None) -> int
    main_module = types.ModuleType("__main__")
    _kept_alive.extend([sys.modules["__main__"], main_module])
    sys.modules["__main__"] = main_module
    run_module = runpy._run_module_as_main  # type: ignore[attr-defined]
    try:
        if arguments[0] == "-m":
            sys.argv[:], sys.path[0] = ["-m"] + arguments[2:], os.getcwd()
            run_module(arguments[1])
        elif cells:
            sys.argv[:] = arguments
            _run_notebook(arguments[0], cells, vars(main_module))
        elif os.path.isdir(arguments[0]) or type(pkgutil.get_importer(arguments[0])).__name__ == "zipimporter":
            sys.argv[:], sys.path[0] = arguments, os.path.abspath(arguments[0])
            run_module("__main__", False)
        else:
            sys.argv[:] = arguments
            _run_file(arguments[0], vars(main_module))
    except Exception:
        kind, error, traceback = sys.exc_info()  # type: Any, Any, Any
        while traceback is not None and traceback.tb_frame.f_globals is globals():
            traceback = traceback.tb_next
        error.__traceback__ = traceback
        sys.excepthook(kind, error, traceback)
        return 1
    return 0


def _run_notebook(path, cells, namespace):
    # type: (str, str, dict[str, Any]) -> None
    shell = {"__name__": "tf1compat_notebook_shell"}  # type: dict[str, Any]
    source = os.path.join(os.path.dirname(os.path.dirname(_FOLDER)), "launch", "notebook_shell.py")
    with open(source) as code, open(cells) as listed:
        exec(compile(code.read(), source, "exec"), shell)
        runnable = json.load(listed)
    shell["run_on_this_python"](os.path.abspath(path), runnable, namespace)


def _run_file(path, namespace):
    # type: (str, dict[str, Any]) -> None
    sys.path[0] = "" if path == "-" else os.path.dirname(os.path.realpath(path))
    namespace["__file__"] = "<stdin>" if path == "-" else path
    with os.fdopen(os.dup(0), "rb") if path == "-" else open(path, "rb") as script:
        source = script.read()
    # An absolute name, so that lines can still be found after the script changes folder.
    exec(compile(source, "<stdin>" if path == "-" else os.path.abspath(path), "exec"), namespace)


if __name__ == "__main__":
    sys.exit(main())
