"""Runs a repeated `Session.run` as a prepared callable, which skips nearly all of its Python.

Anything unusual, and anything that would raise before the step starts, is left to TensorFlow's own `run`.
"""

import collections
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

import numpy as np
from tensorflow.core.protobuf import config_pb2
from tensorflow.python.client import pywrap_tf_session as c_api
from tensorflow.python.client import session as session_module
from tensorflow.python.framework import errors, ops, sparse_tensor, tensor

from tf1compat.backend.graph_walk import ancestors

_run_callable = c_api.TF_SessionRunCallable
_CALLERS_THREAD = -1
_TRIAL_STEPS = 16
_LONGEST_INLINE_STEP = 0.005  # Seconds. Beyond this, handing over to the pool costs too little to matter.
_MOST_ONE_OFFS = 32
_MOST_REMEMBERED = 4096
# Stateful ops that never wait for another op, and do not care which thread runs them.
_INLINE_SAFE: tuple[str, ...] = ("TensorArray", "Stack", "Multinomial")
_INLINE_SAFE += ("Variable", "VarHandle", "ReadVariable", "Assign", "Resource", "Random", "TruncatedNormal", "Assert")
_HANDLE_OPS = ("GetSessionHandle", "GetSessionHandleV2")


class Unusual(Exception):
    """This call is one for TensorFlow's own `run`."""


def flatten(fetches: Any, leaves: list[Any]) -> None:
    kind = type(fetches)
    if kind is list or kind is tuple or (isinstance(fetches, tuple) and hasattr(kind, "_fields")):
        for item in fetches:
            flatten(item, leaves)
    elif kind is dict or kind is collections.OrderedDict:
        for item in fetches.values():
            flatten(item, leaves)
    else:
        leaves.append(fetches)


def rebuild(fetches: Any, values: Iterator[Any]) -> Any:
    kind = type(fetches)
    if kind is list or kind is tuple:
        return kind([rebuild(item, values) for item in fetches])
    if kind is dict or kind is collections.OrderedDict:
        return kind([(key, rebuild(item, values)) for key, item in fetches.items()])
    if isinstance(fetches, tuple) and hasattr(kind, "_fields"):
        return kind(*[rebuild(item, values) for item in fetches])
    return next(values)


def signature(leaves: Sequence[Any], feed_dict: Mapping[Any, Any] | None) -> tuple[Any, ...]:
    """Identities, since a step keeps its fetches and feeds alive; but equal names are the same tensor."""
    return tuple([item if type(item) is str else id(item) for item in (*leaves, None, *(feed_dict or ()))])


class _Feed:
    def __init__(self, graph: ops.Graph, key: Any) -> None:
        self.tensor = graph.as_graph_element(key, allow_tensor=True, allow_operation=False)
        dtype = self.tensor.dtype.base_dtype
        if not graph.is_feedable(self.tensor) or not dtype.is_numpy_compatible or dtype.is_quantized:
            raise Unusual
        self.dtype = np.dtype(dtype.as_numpy_dtype)
        self.checked_shape: tuple[int, ...] | None = None

    def convert(self, value: Any) -> np.ndarray:
        if type(value) is not np.ndarray or value.dtype != self.dtype:
            if not isinstance(value, (np.ndarray, np.generic, list, tuple, int, float, bytes, str)):
                raise Unusual
            try:
                array = np.asarray(value, self.dtype)
            except Exception:
                raise Unusual from None
            if isinstance(value, int) and (self.dtype == object or array.item() != value):
                raise Unusual
            value = array
        if value.shape != self.checked_shape:
            if not self.tensor.shape.is_compatible_with(value.shape):
                raise Unusual
            self.checked_shape = value.shape
        return value


class Step:
    """One signature of one session. It holds no reference to the session, which must stay free to die."""

    def __init__(self, session: Any, leaves: Sequence[Any], feed_keys: Sequence[Any]) -> None:
        graph = session.graph
        self._keep_alive = (tuple(leaves), tuple(feed_keys))
        self._is_sparse = [isinstance(key, sparse_tensor.SparseTensor) for key in feed_keys]
        self._has_sparse_feed = any(self._is_sparse)
        self._outputs: dict[str, int] = {}
        self._targets: dict[str, None] = {}
        self._roots: list[ops.Operation] = []
        try:
            self._feeds = [_Feed(graph, part) for key in feed_keys for part in _parts(key)]
            self._results = [self._plan_result(graph, leaf) for leaf in leaves]
            fed = {feed.tensor.name for feed in self._feeds}
            if not self._roots or len(fed) < len(self._feeds) or fed & self._outputs.keys():
                raise Unusual
            self._is_plain = len(self._outputs) == len(leaves) and not any(map(_is_composite, leaves))
            self._is_plain &= not self._targets
            started = time.perf_counter()
            self._handle = self._prepare(session, pool=0)
        except (TypeError, ValueError, KeyError, errors.OpError):
            raise Unusual from None
        self._preparation_time = time.perf_counter() - started
        self._times: list[float] | None = []
        self._time_spent = 0.0
        self._rival: tuple[int, float] | None = None
        self.is_repeated = False

    def _plan_result(self, graph: ops.Graph, leaf: Any) -> Callable[[list[Any]], Any]:
        if isinstance(leaf, (list, tuple, Mapping)) or hasattr(type(leaf), "__attrs_attrs__"):
            raise Unusual
        expand = next(row[1] for row in session_module._REGISTERED_EXPANSIONS if isinstance(leaf, row[0]))
        parts, contract = expand(leaf)
        positions: list[int | None] = []
        for part in parts:
            element = graph.as_graph_element(part)
            operation = element if isinstance(element, ops.Operation) else element.op
            if not graph.is_fetchable(operation) or operation.type in _HANDLE_OPS:
                raise Unusual
            self._roots.append(operation)
            if element is operation:
                self._targets[element.name] = None
                positions.append(None)
            else:
                positions.append(self._outputs.setdefault(element.name, len(self._outputs)))
        if _is_composite(leaf):
            return lambda values: contract([None if position is None else values[position] for position in positions])
        (only,) = positions
        return (lambda values: None) if only is None else (lambda values: values[only])

    def _prepare(self, session: Any, pool: int) -> int:
        options = config_pb2.CallableOptions(
            feed=[feed.tensor.name for feed in self._feeds], fetch=self._outputs, target=self._targets
        )
        options.run_options.inter_op_thread_pool = pool
        session._extend_graph()
        buffer = c_api.TF_NewBufferFromString(options.SerializeToString())
        try:
            return c_api.TF_SessionMakeCallable(session._session, buffer)
        finally:
            c_api.TF_DeleteBuffer(buffer)

    def run(self, session: Any, feed_dict: Mapping[Any, Any] | None) -> list[Any]:
        """The value of each leaf. Unusual is raised only before anything has run."""
        given: Any = feed_dict.values() if feed_dict else ()
        if self._has_sparse_feed:
            given = self._expand_sparse(given)
        arrays = [feed.convert(value) for feed, value in zip(self._feeds, given)]
        try:
            if self._times is None:
                values = _run_callable(session._session, self._handle, arrays, None)
            else:
                values = self._run_timed(session, arrays)
        except errors.OpError as error:
            session._do_call(_raise, error)  # Attaches the op and where it was built, as `run` does.
        # A callable's arrays may be views of a variable or a constant.
        values = [value.copy() if type(value) is np.ndarray and value.base is not None else value for value in values]
        return values if self._is_plain else [result(values) for result in self._results]

    def _expand_sparse(self, given: Any) -> list[Any]:
        values: list[Any] = []
        for is_sparse, value in zip(self._is_sparse, given):
            if is_sparse and not (isinstance(value, (tuple, list)) and len(value) == 3):
                raise Unusual
            values += value if is_sparse else [value]
        return values

    def _run_timed(self, session: Any, arrays: list[np.ndarray]) -> list[Any]:
        """Small steps are faster on the caller's thread than in the pool. Only trying both tells which are."""
        started = time.perf_counter()
        values = _run_callable(session._session, self._handle, arrays, None)
        elapsed = time.perf_counter() - started
        times = self._times
        if times is not None:
            times.append(elapsed)
            self._time_spent += elapsed
            if len(times) >= _TRIAL_STEPS:
                self._times = None  # Also keeps other threads out of the decision.
                self._decide(session, sorted(times)[len(times) // 2])
        return values

    def _decide(self, session: Any, typical: float) -> None:
        if self._rival is not None:
            if self._rival[1] < typical:
                self._handle = self._rival[0]
        elif typical < _LONGEST_INLINE_STEP:
            if self._time_spent < self._preparation_time / 2:
                self._times = []  # Preparing it again has not been earned yet.
            elif self._may_run_inline(session):
                try:
                    self._rival, self._handle = (self._handle, typical), self._prepare(session, _CALLERS_THREAD)
                except errors.OpError:
                    return
                self._times = []

    def _may_run_inline(self, session: Any) -> bool:
        reached = ancestors(self._roots, [feed.tensor for feed in self._feeds])
        on_cpu_only = all(device.device_type == "CPU" for device in session.list_devices())
        return on_cpu_only and all(map(_is_inline_safe, reached))

    def release(self, session: Any) -> None:
        c_api.TF_SessionReleaseCallable(session._session, self._handle)


def _is_inline_safe(operation: ops.Operation) -> bool:
    kind = operation.type
    if "PyFunc" in kind or "Queue" in kind or "Call" in kind:
        return False
    return not operation._is_stateful or kind.startswith(_INLINE_SAFE)


def _parts(key: Any) -> list[Any]:
    return [key.indices, key.values, key.dense_shape] if isinstance(key, sparse_tensor.SparseTensor) else [key]


def _is_composite(leaf: Any) -> bool:
    if isinstance(leaf, (tensor.Tensor, ops.Operation)):
        return False
    return any(isinstance(leaf, row[0]) for row in session_module._REGISTERED_EXPANSIONS[:-1])


def _raise(error: BaseException) -> None:
    raise error


class StepCache:
    """Keeps every step that repeats, as TensorFlow itself does, and only the latest of those that do not."""

    def __init__(self) -> None:
        self.steps: dict[tuple[Any, ...], Step] = {}
        self._one_offs: collections.deque[tuple[Any, ...]] = collections.deque()
        self._released: set[int] = set()

    def add(self, session: Any, key: tuple[Any, ...], step: Step) -> None:
        """Call this after the step's first run, so that no step is released while it runs."""
        self.steps.setdefault(key, step)
        if hash(key) in self._released:
            return
        self._one_offs.append(key)
        if len(self._one_offs) > _MOST_ONE_OFFS:
            oldest = self._one_offs.popleft()
            unused = self.steps.pop(oldest, None)
            if unused is not None and unused.is_repeated:
                self.steps[oldest] = unused
            elif unused is not None:
                if len(self._released) >= _MOST_REMEMBERED:
                    self._released.clear()
                self._released.add(hash(oldest))
                unused.release(session)
