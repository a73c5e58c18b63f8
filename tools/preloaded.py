"""Forks programs from a process that has TensorFlow loaded, which saves the tests five seconds a program.

    python tools/preloaded.py (runner | plain) SOCKET

`runner` is loaded as `tf1 run` loads it, with no release chosen yet; `plain` is stock TensorFlow.
"""

import atexit
import contextlib
import gc
import importlib
import json
import os
import runpy
import signal
import socket
import subprocess
import sys
import tempfile
import threading
import time
import traceback
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NoReturn

SECONDS_TO_LOAD = 300


@contextlib.contextmanager
def serving(kind: str) -> Iterator[str]:
    """Yields the address of a server. One that is already running can be named in PRELOADED_RUNNER or _PLAIN."""
    if address := os.environ.get(f"PRELOADED_{kind.upper()}"):
        yield address
        return
    with tempfile.TemporaryDirectory() as folder:
        address = os.path.join(folder, kind)
        with subprocess.Popen([sys.executable, __file__, kind, address], stdin=subprocess.DEVNULL) as server:
            try:
                deadline = time.monotonic() + SECONDS_TO_LOAD
                while not os.path.exists(address):
                    if server.poll() is not None or time.monotonic() > deadline:
                        raise RuntimeError("TensorFlow did not load")
                    time.sleep(0.05)
                yield address
            finally:
                server.kill()


def run(
    address: str,
    arguments: Sequence[object],
    *,
    cwd: str | Path | None = None,
    env: Mapping[str, str] | None = None,
    stdin: str = "",
    timeout: float = 600,
) -> subprocess.CompletedProcess[str]:
    """Like `python ARGUMENTS`, for a script or `-m MODULE`. `env` adds to this process's environment."""
    with contextlib.ExitStack() as stack:
        streams = [stack.enter_context(tempfile.TemporaryFile("w+", errors="replace")) for _ in range(3)]
        streams[0].write(stdin)
        streams[0].seek(0)
        words = [str(argument) for argument in arguments]
        descriptors = [stream.fileno() for stream in streams]
        status = call(address, words, descriptors, str(cwd or os.getcwd()), {**os.environ, **(env or {})}, timeout)
        for stream in streams:
            stream.seek(0)
        return subprocess.CompletedProcess(words, status, streams[1].read(), streams[2].read())


def call(
    address: str, words: list[str], descriptors: list[int], cwd: str, env: dict[str, str], timeout: float | None
) -> int:
    with socket.socket(socket.AF_UNIX) as link:
        link.connect(address)
        socket.send_fds(link, [b"."], descriptors)
        link.sendall(json.dumps({"words": words, "cwd": cwd, "env": env}).encode() + b"\n")
        link.settimeout(timeout)
        return int(link.makefile().readline())


def _load(kind: str) -> dict[str, str]:
    """Returns what loading added to the environment."""
    before = dict(os.environ)
    if kind == "runner":
        from tf1compat.backend import environment

        environment.prepare(verbose=False, tuning=True)
        environment.load_tensorflow(verbose=False, tuning=True)
        importlib.import_module("tf_keras")
        for name in [name for name in sys.modules if name.partition(".")[0] == "tf1compat"]:
            del sys.modules[name]
    else:
        os.environ.setdefault("TF_CPP_MIN_LOG_LEVEL", "3")
        importlib.import_module("tensorflow")
    gc.freeze()
    return {name: value for name, value in os.environ.items() if before.get(name) != value}


def _serve(kind: str, address: str) -> NoReturn:
    added = _load(kind)
    listener = socket.socket(socket.AF_UNIX)
    listener.bind(address + ".new")
    listener.listen(64)
    os.rename(address + ".new", address)
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)
    while True:
        with listener.accept()[0] as link:
            if os.fork() == 0:
                listener.close()
                signal.signal(signal.SIGCHLD, signal.SIG_DFL)
                _supervise(link, added)


def _supervise(link: socket.socket, added: dict[str, str]) -> NoReturn:
    descriptors = socket.recv_fds(link, 1, 3)[1]
    with link.makefile() as lines:
        request = json.loads(lines.readline())
    worker = os.fork()
    if worker == 0:
        link.close()
        os.setsid()
        for number, descriptor in enumerate(descriptors):
            os.dup2(descriptor, number)
            os.close(descriptor)
        _work(request, added)

    def end_when_the_caller_leaves() -> None:
        link.recv(1)
        with contextlib.suppress(ProcessLookupError):
            os.killpg(worker, signal.SIGKILL)

    threading.Thread(target=end_when_the_caller_leaves, daemon=True).start()
    status = os.waitstatus_to_exitcode(os.waitpid(worker, 0)[1])
    with contextlib.suppress(OSError):
        link.sendall(b"%d\n" % status)
    os._exit(0)


def _work(request: dict[str, Any], added: dict[str, str]) -> NoReturn:
    os.chdir(request["cwd"])
    os.environ.clear()
    os.environ.update({**added, **request["env"]})
    sys.path[1:1] = filter(None, os.environ.get("PYTHONPATH", "").split(os.pathsep))
    signal.signal(signal.SIGINT, signal.default_int_handler)
    sys.modules["numpy"].random.seed()
    status = _execute(request["words"])
    # What an exit does, but for the slow part: taking TensorFlow apart.
    threading._shutdown()  # type: ignore[attr-defined]
    atexit._run_exitfuncs()
    sys.stdout.flush()
    sys.stderr.flush()
    os._exit(status)


def _execute(words: list[str]) -> int:
    try:
        if words[0] == "-m":
            sys.argv[:], sys.path[0] = words[1:], os.getcwd()
            runpy.run_module(words[1], run_name="__main__", alter_sys=True)
        else:
            sys.argv[:], sys.path[0] = words, os.path.dirname(os.path.realpath(words[0]))
            runpy.run_path(words[0], run_name="__main__")
    except SystemExit as exit:
        if isinstance(exit.code, int | None):
            return exit.code or 0
        print(exit.code, file=sys.stderr)
        return 1
    except BaseException:
        traceback.print_exc()
        return 1
    return 0


if __name__ == "__main__":
    _serve(*sys.argv[1:])
