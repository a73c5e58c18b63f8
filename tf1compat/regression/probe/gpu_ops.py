"""Lets an old release run without a GPU those ops for which only a GPU had kernels.

The session is given a copy of the graph in which each is rewritten. The script's graph stays as it was built.
"""

import importlib
import threading

from . import channels_first, pooling_places
from .control_flow import ControlFlow

MYPY = False
if MYPY:
    from typing import Any  # noqa: F401

_KINDS = [channels_first, pooling_places]  # type: list[Any]


def _framework(name):
    # type: (str) -> Any
    return importlib.import_module("tensorflow.python." + name)


def adapt(session):
    # type: (Any) -> list[str]
    """Call it before the session's first run. Returns a note for each kind of op that needed it."""
    notes = [kind.NOTE for kind in _KINDS if any(map(kind.needs_gpu, session.graph.get_operations()))]
    if not notes or any(device.device_type == "GPU" for device in _framework("client.device_lib").list_local_devices()):
        return []
    _Copy(session)
    return notes


class _Copy(object):
    """Takes the place of the methods by which a session passes its graph and its runs to the runtime."""

    def __init__(self, session):
        # type: (Any) -> None
        self._runtime, self._graph = _framework("pywrap_tensorflow"), session.graph
        self._status = _framework("framework.errors").raise_exception_on_not_ok_status
        self._lock, self._version = threading.Lock(), 0
        self._control_flow = ControlFlow()
        self._handle = session._session
        session._extend_graph, session._opened = self._extend, True
        if getattr(self._graph, "_c_graph", None) is not None:
            # From 1.8 a session reads the graph itself. The earlier kind, which is sent one, is still there.
            options = self._runtime.TF_NewSessionOptions(target=session._target, config=session._config)
            self._handle = self._runtime.TF_NewDeprecatedSession(options)
            self._close_own = session.close
            session._call_tf_sessionrun, session.close = self._run, self._close

    def _extend(self):
        # type: () -> None
        with self._lock:
            if self._graph.version == self._version:
                return
            whole, version = self._graph._as_graph_def()
            part = type(whole)(versions=whole.versions, library=whole.library)
            for node in whole.node:
                op = self._graph.get_operation_by_name(node.name)
                if op._id > self._version:
                    part.node.extend([node])
                    for kind in _KINDS:
                        if kind.needs_gpu(op):
                            kind.rewrite(part, op, bool(self._control_flow.scope(op.outputs[0]).loops))
            self._call(self._runtime.TF_ExtendGraph, self._handle, part.SerializeToString())
            self._version = version

    def _call(self, function, *arguments):
        # type: (Any, *Any) -> None
        with self._status() as status:
            function(*arguments + (status,))

    def _run(self, options, feeds, fetches, targets, run_metadata):
        # type: (Any, dict[Any, Any], list[Any], list[Any], Any) -> Any
        def name(output):
            # type: (Any) -> bytes
            return ("%s:%d" % (self._runtime.TF_OperationName(output.oper), output.index)).encode()

        self._extend()
        feeds = {name(output): value for output, value in feeds.items()}
        targets = [self._runtime.TF_OperationName(target).encode() for target in targets]
        with self._status() as status:
            names = [name(output) for output in fetches]
            return self._runtime.TF_Run(self._handle, options, feeds, names, targets, status, run_metadata)

    def _close(self):
        # type: () -> None
        self._close_own()
        self._runtime.TF_CloseDeprecatedSession(self._handle)
