"""A step that the runtime has prepared, and that moves to the caller's thread if it is faster there."""

import ctypes
import functools
import glob
import os
import time
from collections.abc import Callable, Sequence
from typing import Any

import tensorflow
from tensorflow.core.protobuf import config_pb2
from tensorflow.python.client import pywrap_tf_session as c_api
from tensorflow.python.framework import errors, ops

from tf1compat.backend.graph_walk import ancestors

_run = c_api.TF_SessionRunCallable
_CALLERS_THREAD = -1
_TRIAL_STEPS = 16
_LONGEST_INLINE_STEP = 0.02  # Seconds. Beyond this, handing over to the pool costs too little to matter.
# Stateful ops that never wait for another op, and do not care which thread runs them.
_INLINE_SAFE: tuple[str, ...] = ("TensorArray", "Stack", "Multinomial", "Variable", "VarHandle", "ReadVariable")
_INLINE_SAFE += ("Assign", "Resource", "Random", "TruncatedNormal", "Assert", "LookupTableFind", "HashTable")


@functools.cache
def _flushing_run() -> Callable[..., Any] | None:
    """The pool's threads flush denormal numbers to zero, so the caller's must while it runs a step."""
    for path in glob.glob(os.path.join(glob.escape(os.path.dirname(tensorflow.__file__)), "libtensorflow_framework*")):
        try:
            library = ctypes.PyDLL(path)
            get_state = library["_ZN3tsl4port16GetDenormalStateEv"]
            set_state = library["_ZN3tsl4port16SetDenormalStateERKNS0_13DenormalStateE"]
        except (OSError, AttributeError):
            continue
        get_state.restype = ctypes.c_uint16
        break
    else:
        return None
    # A state is two flags, one for results and one for operands.
    states = {flags: flags.to_bytes(2, "little") for flags in (0x0000, 0x0001, 0x0100, 0x0101)}

    def run(session: Any, handle: int, arrays: Sequence[Any], metadata: None) -> Any:
        before = states[get_state()]
        try:
            set_state(b"\1\1")
            return _run(session, handle, arrays, metadata)
        finally:
            set_state(before)

    return run


def _is_inline_safe(operation: ops.Operation) -> bool:
    kind = operation.type
    if "PyFunc" in kind or "Queue" in kind or "Call" in kind or kind in ("While", "If", "Case") or "Stateless" in kind:
        return kind.startswith("StatelessRandom")
    return not operation._is_stateful or kind.startswith(_INLINE_SAFE) or kind.endswith("CandidateSampler")


class PreparedCallable:
    """It holds no reference to the session, which must stay free to die."""

    def __init__(self, session: Any, options: config_pb2.CallableOptions) -> None:
        self._options = options
        session._extend_graph()
        started = time.perf_counter()
        self._handles = [self._prepare(session, options)]
        self._choice: tuple[Callable[..., Any], int] = _run, self._handles[0]
        self._preparation_time, self._time_spent = time.perf_counter() - started, 0.0
        self._time_in_pool: float | None = None
        self._times: list[float] | None = []

    def __call__(self, session: Any, arrays: Sequence[Any]) -> list[Any]:
        (run, handle), times = self._choice, self._times
        if times is None:
            return run(session._session, handle, arrays, None)
        started = time.perf_counter()
        values = run(session._session, handle, arrays, None)
        times.append(time.perf_counter() - started)
        if len(times) >= _TRIAL_STEPS and self._times is times:
            self._times = None  # Also keeps other threads out of the decision.
            self._time_spent += sum(times)
            self._decide(session, sorted(times)[len(times) // 2])
        return values

    def release(self, session: Any) -> None:
        while self._handles:
            c_api.TF_SessionReleaseCallable(session._session, self._handles.pop())

    @staticmethod
    def _prepare(session: Any, options: config_pb2.CallableOptions) -> int:
        buffer = c_api.TF_NewBufferFromString(options.SerializeToString())
        try:
            return c_api.TF_SessionMakeCallable(session._session, buffer)
        finally:
            c_api.TF_DeleteBuffer(buffer)

    def _decide(self, session: Any, typical: float) -> None:
        """Small steps are faster on the caller's thread than in the pool. Only trying both tells which are."""
        if self._time_in_pool is not None:
            if self._time_in_pool < typical:
                self._choice = _run, self._handles[0]
        elif typical < _LONGEST_INLINE_STEP:
            if self._time_spent < self._preparation_time / 2:
                self._times = []  # Preparing it again has not been earned yet.
            elif (run := _flushing_run()) and self._may_run_inline(session):
                inline = config_pb2.CallableOptions()
                inline.CopyFrom(self._options)
                inline.run_options.inter_op_thread_pool = _CALLERS_THREAD
                try:
                    self._handles.append(self._prepare(session, inline))
                except errors.OpError:
                    return
                self._choice, self._time_in_pool, self._times = (run, self._handles[1]), typical, []

    def _may_run_inline(self, session: Any) -> bool:
        """A step on the caller's thread cannot time out."""
        if session._config.operation_timeout_in_ms or any(each.device_type != "CPU" for each in session.list_devices()):
            return False
        options, find = self._options, session.graph.as_graph_element
        roots = [getattr(element, "op", element) for element in map(find, [*options.fetch, *options.target])]
        return all(map(_is_inline_safe, ancestors(roots, map(find, options.feed))))


class OptionsCallable:
    """What `Session._make_callable_from_options` gives Keras."""

    def __init__(self, session: Any, options: config_pb2.CallableOptions, make_stock: Callable[[], Any]) -> None:
        self._session, self._stock = session, functools.cache(make_stock)
        self._prepared = PreparedCallable(session, options)

    def __call__(self, *arrays: Any, run_metadata: Any = None) -> Any:
        if run_metadata is not None:
            return self._stock()(*arrays, run_metadata=run_metadata)
        return self._prepared(self._session, arrays)

    def __del__(self) -> None:
        if hasattr(self, "_prepared") and self._session._session is not None and not self._session._closed:
            self._prepared.release(self._session)
