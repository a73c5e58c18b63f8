"""Changes every Session in place, so that those which MonitoredSession or Keras make are covered too."""

import functools
import os
import re
from collections.abc import Callable
from typing import Any

from tensorflow.core.protobuf import config_pb2
from tensorflow.python.client.session import BaseSession
from tensorflow.python.eager import context
from tensorflow.python.framework import errors, ops

from tf1compat.backend import patch, queue_hints
from tf1compat.backend.callables import OptionsCallable
from tf1compat.backend.execution_graph import ExecutionGraph
from tf1compat.backend.graph_walk import readers_to_keep
from tf1compat.backend.prepared_steps import Step, StepCache, Unusual, flatten, flatten_feeds, rebuild, signature
from tf1compat.errors import notice

_GPU = re.compile(r"gpu(?::(\d+))?", re.IGNORECASE)
_MOST_SIGNATURES = 1024
_MOST_THREADS = 8


class _State:
    def __init__(self, session: BaseSession, tuning: bool, execution: ExecutionGraph | None = None) -> None:
        self.execution = execution
        self.cache = StepCache()
        self.steps = self.cache.steps
        self.may_prepare = tuning and not session.sess_str and not session._config.graph_options.build_cost_model
        self.ops_checked = 0
        self.readers: dict[tuple[Any, ...], tuple[list[ops.Operation], Any]] = {}  # To keep, by signature.
        self.cleared: set[tuple[Any, ...]] = set()  # Signatures known not to wait for an unstarted runner.


def install(adjust_config: Callable[[Any], None], convert: Callable[[Any], Any], tuning: bool) -> None:
    """`convert` is applied to each fetched value."""
    create, unconverted_run = BaseSession.__init__, BaseSession.run
    extend, make_from_options = BaseSession._extend_graph, BaseSession._make_callable_from_options
    queue_hints.watch_runners()

    @functools.wraps(unconverted_run)
    def stock_run(self: Any, *arguments: Any) -> Any:
        results, leaves = unconverted_run(self, *arguments), list[Any]()
        flatten(results, leaves)
        return rebuild(results, map(convert, leaves))

    @functools.wraps(create)
    def __init__(self: BaseSession, target: Any = "", graph: Any = None, config: Any = None) -> None:
        graph = ops.get_default_graph() if graph is None else graph
        if config is None or isinstance(config, config_pb2.ConfigProto):
            given, config = config, config_pb2.ConfigProto()
            config.CopyFrom(context.context().config if given is None else given)
            adjust_config(config)
            if isinstance(graph, ops.Graph) and not target:
                _keep_a_thread_free(config, graph)
        is_local = tuning and not target and isinstance(graph, ops.Graph) and isinstance(config, config_pb2.ConfigProto)
        execution = ExecutionGraph(graph) if is_local and not _has_accelerator(config) else None
        create(self, target, execution.copy if execution else graph, config)
        self._graph, self._tf1compat = graph, _State(self, tuning, execution)

    @functools.wraps(extend)
    def _extend_graph(self: Any) -> None:
        if self._tf1compat.execution is not None and not self._closed:
            with self._graph._session_run_lock():
                self._tf1compat.execution.catch_up()
        extend(self)

    @functools.wraps(make_from_options)
    def _make_callable_from_options(self: Any, callable_options: Any) -> Any:
        make_stock = functools.partial(make_from_options, self, callable_options)
        if (
            not self._tf1compat.may_prepare
            or callable_options.run_options.ByteSize()
            or callable_options.tensor_connection
        ):
            return make_stock()
        return OptionsCallable(self, callable_options, make_stock)

    @functools.wraps(stock_run)
    def run(self: Any, fetches: Any, feed_dict: Any = None, options: Any = None, run_metadata: Any = None) -> Any:
        state = self._tf1compat
        leaves: list[Any] = []
        flatten(fetches, leaves)
        may_prepare = state.may_prepare and not self._closed and (feed_dict is None or isinstance(feed_dict, dict))
        if may_prepare and (options is not None or run_metadata is not None):
            may_prepare = _asks_for_nothing(options, run_metadata)
        try:
            feed_keys, feed_values = flatten_feeds(feed_dict) if isinstance(feed_dict, dict) else ([], [])
        except Unusual:
            feed_keys, may_prepare = list(feed_dict), False
        key = signature(leaves, feed_keys)
        try:
            step = state.steps.get(key) if may_prepare else None
            if step is None:
                _check_devices(self, state)
                runner = None if self._closed else _starved_runner(self, state, key, leaves, feed_keys)
                if runner is not None:
                    call = functools.partial(stock_run, self, fetches, feed_dict, options, run_metadata)
                    return queue_hints.run_with_warning(self, runner, call)
            try:
                if step is not None:
                    step.is_repeated = True
                    return rebuild(fetches, map(convert, step.run(self, feed_values)))
                if may_prepare:
                    step = Step(self, leaves, feed_keys, _readers(self, key, leaves, feed_keys))
                    try:
                        return rebuild(fetches, map(convert, step.run(self, feed_values)))
                    finally:
                        state.cache.add(self, key, step)
            except Unusual:
                pass
            if readers := _readers(self, key, leaves, feed_keys):
                return stock_run(self, [fetches, readers], feed_dict, options, run_metadata)[0]
            return stock_run(self, fetches, feed_dict, options, run_metadata)
        except errors.OutOfRangeError as error:
            queue_hints.add_cause(self, error)
            raise

    patch.assign(BaseSession, "__init__", __init__)
    patch.assign(BaseSession, "run", run)
    patch.assign(BaseSession, "_extend_graph", _extend_graph)
    patch.assign(BaseSession, "_make_callable_from_options", _make_callable_from_options)
    for name in "_do_call", "_make_callable_from_options":
        patch.wrap(BaseSession, name, _again_if_mended)
    # For sessions that a modern library made before old code started.
    patch.assign(BaseSession, "_tf1compat", functools.cached_property(lambda session: _State(session, tuning=False)))
    BaseSession._tf1compat.__set_name__(BaseSession, "_tf1compat")


def convert_string_feeds(convert: Callable[[Any], Any]) -> None:
    def run(stock: Any, self: Any, fetches: Any, feed_dict: Any = None, *more: Any, **named: Any) -> Any:
        if isinstance(feed_dict, dict):
            feed_dict = {
                key: value if getattr(getattr(key, "dtype", None), "name", "string") != "string" else convert(value)
                for key, value in feed_dict.items()
            }
        return stock(self, fetches, feed_dict, *more, **named)

    patch.wrap(BaseSession, "run", run)


def _again_if_mended(stock: Any, session: Any, *arguments: Any, **keywords: Any) -> Any:
    try:
        return stock(session, *arguments, **keywords)
    except errors.NotFoundError as error:
        if session._tf1compat.execution is None or not session._tf1compat.execution.mend(error):
            raise
    return stock(session, *arguments, **keywords)


def _keep_a_thread_free(config: config_pb2.ConfigProto, graph: ops.Graph) -> None:
    """A py_func holds one while it runs the session, so on a few cores they could wait for each other for ever."""
    held = sum(operation.type.startswith("PyFunc") for operation in graph.get_operations())
    threads, is_open = min(held + 1, _MOST_THREADS), not config.inter_op_parallelism_threads
    if threads > (os.cpu_count() or 1) and is_open and not config.session_inter_op_thread_pool:
        config.use_per_session_threads, config.inter_op_parallelism_threads = True, threads


def _has_accelerator(config: config_pb2.ConfigProto) -> bool:
    kinds = {device.device_type for device in context.context().list_physical_devices()}
    return any(config.device_count.get(kind) != 0 for kind in kinds - {"CPU"})


def _asks_for_nothing(options: Any, metadata: Any) -> bool:
    """MonitoredSession passes empty options and metadata with every step."""
    kinds = (options, config_pb2.RunOptions), (metadata, config_pb2.RunMetadata)
    return all(given is None or (type(given) is kind and not given.ByteSize()) for given, kind in kinds)


def _starved_runner(session: Any, state: _State, key: tuple[Any, ...], leaves: list[Any], feed_keys: list[Any]) -> Any:
    if key in state.cleared or not queue_hints.unstarted_runners(session):
        return None
    fetched = [getattr(element, "op", element) for element in _elements(session.graph, leaves)]
    runner = queue_hints.starved_runner(session, fetched, _elements(session.graph, feed_keys))
    if runner is None:
        if len(state.cleared) >= _MOST_SIGNATURES:
            state.cleared.clear()
        state.cleared.add(key)
    return runner


def _readers(session: Any, key: tuple[Any, ...], leaves: list[Any], feed_keys: list[Any]) -> list[ops.Operation]:
    known = session._tf1compat.readers
    if (found := known.get(key)) is None:
        if len(known) >= _MOST_SIGNATURES:
            known.clear()
        fetched = [getattr(element, "op", element) for element in _elements(session.graph, leaves)]
        fed = [element for element in _elements(session.graph, feed_keys) if hasattr(element, "op")]
        found = known[key] = readers_to_keep(fetched, fed), (leaves, feed_keys)  # The key holds only their ids.
    return found[0]


def _elements(graph: ops.Graph, items: Any) -> list[Any]:
    elements = []
    for item in items:
        try:
            elements.append(graph.as_graph_element(item.values if hasattr(item, "dense_shape") else item))
        except (TypeError, ValueError, KeyError):
            pass  # `run` will say what is wrong with it.
    return elements


def _check_devices(session: Any, state: _State) -> None:
    graph = session.graph
    if state.ops_checked == graph.version or session._closed:
        return
    devices = {operation.device for operation in graph.get_operations()[state.ops_checked :]}
    state.ops_checked = graph.version
    wanted = max((int(match[1] or 0) + 1 for match in map(_GPU.search, devices) if match), default=0)
    if wanted:
        present = sum(device.device_type == "GPU" for device in session.list_devices())
        if wanted > present:
            notice(f"this program places ops on more GPUs than the {present} here; they run on the devices there are")
