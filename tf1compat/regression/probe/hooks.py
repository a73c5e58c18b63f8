"""Puts the recorder between the script and every way of running a session."""

import atexit
import contextlib
import functools
import importlib
import multiprocessing
import platform
import sys
import threading

import numpy as np

from . import eager_hooks, gpu_ops, strays, workers
from .imports import after_import
from .recorder import Recorder
from .role import worker_number
from .watchdog import Watchdog

MYPY = False
if MYPY:
    from typing import Any, Callable, Iterator  # noqa: F401

    from .dice import Dice  # noqa: F401
    from .role import Role  # noqa: F401

_MOST_THREADS = 8


def install(session_module, config, dice, role):
    # type: (Any, dict[str, Any], Dice, Role) -> Recorder
    recorder = Recorder(session_module, config, dice, role)
    thread = threading.local()

    def wrap(name, replacement):
        # type: (str, Callable[..., Any]) -> None
        real = getattr(session_module.BaseSession, name, None)
        if real is None:
            return

        def run(*args, **kwargs):
            # type: (*Any, **Any) -> Any
            if name != "close" and not role.take():
                strays.report()
            # One of these methods may use another, and only one process may use the pipe.
            if getattr(thread, "inside", False) or not role.is_held():
                return real(*args, **kwargs)
            thread.inside = True
            try:
                return replacement(real, *args, **kwargs)
            finally:
                thread.inside = False

        setattr(session_module.BaseSession, name, functools.wraps(real)(run))

    def run(real, session, fetches, feed_dict=None, options=None, run_metadata=None):
        # type: (Any, Any, Any, Any, Any, Any) -> Any
        if not config["runner"] and not hasattr(session, "_tf1compat_has_run"):
            session._tf1compat_has_run = True
            for note in gpu_ops.adapt(session):
                recorder.link.note(note)
        return recorder.run(real, session, fetches, feed_dict, options, run_metadata)

    real_create, is_runner, op_threads = session_module.BaseSession.__init__, config["runner"], config["op_threads"]

    @functools.wraps(real_create)
    def create(session, target="", graph=None, config=None):
        # type: (Any, Any, Any, Any) -> None
        if role.is_script():
            role.take()
        if not is_runner:
            config = _made_lenient(config, graph or session_module.ops.get_default_graph(), op_threads)
        real_create(session, target, graph, config)

    def close(real, session):
        # type: (Any, Any) -> Any
        try:
            recorder.finish_session(session)
        finally:
            real(session)

    def partial_run(real, *args, **kwargs):
        # type: (Any, *Any, **Any) -> Any
        recorder.link.note("Session.partial_run is not recorded", gap=True)
        return real(*args, **kwargs)

    def make_callable(real, session, fetches, feed_list=None, *args, **kwargs):
        # type: (Any, Any, Any, Any, *Any, **Any) -> Any
        plan = recorder.prepare(session, fetches, None)[1]
        direct = real(session, fetches, feed_list, *args, **kwargs)
        if recorder.is_background(plan):
            return direct
        return lambda *values, **options: session.run(fetches, dict(zip(feed_list or (), values)), **options)

    def make_callable_from_options(real, session, options):
        # type: (Any, Any, Any) -> Any
        """Keras runs its steps through this."""
        feeds, fetches = list(options.feed), [list(options.fetch), list(options.target)]
        if recorder.is_background(recorder.prepare(session, fetches, None)[1]):
            return real(session, options)
        # Keras connects a placeholder to a tensor when it is given tensors as data. Reading those is a step of its own.
        sources = [connection.from_tensor for connection in options.tensor_connection]
        feeds += [connection.to_tensor for connection in options.tensor_connection]
        run_options = options.run_options if options.HasField("run_options") else None
        fed = [session.graph.as_graph_element(name) for name in feeds]

        def call(*values, **more):
            # type: (*Any, **Any) -> Any
            if sources:
                with _taking_any_shape(fed, values):
                    values += tuple(session.run(sources, dict(zip(feeds, values))))
            with _taking_any_shape(fed, values):
                return session.run(fetches, dict(zip(feeds, values)), run_options, **more)[0]

        return call

    def finish():
        # type: () -> None
        if role.is_script() and role.take():
            thread.inside = True
            recorder.finish("script")

    def start():
        # type: () -> None
        recorder.link.tell({"type": "start", "versions": _versions(), "worker": worker_number()})
        if config["ends_hangs"] and worker_number():
            workers.stop_if_only_strays_step(role, recorder, config["strays"])

    role.on_taking.append(start)
    session_module.BaseSession.__init__ = create
    wrap("run", run)
    wrap("close", close)
    wrap("partial_run", partial_run)
    wrap("make_callable", make_callable)
    wrap("_make_callable_from_options", make_callable_from_options)
    atexit.register(finish)
    package = session_module.__name__.partition(".")[0]
    if config["eager"]:
        eager_hooks.install_when_enabled(package, recorder, config, role)
    if config["ends_hangs"]:
        watchdog = Watchdog(recorder.link, lambda: recorder.count, role.take)
        after_import(
            package + ".python.training.coordinator", lambda found: watchdog.watch_coordinators(found.Coordinator)
        )
        if role.is_script():
            workers.stop_if_only_strays_step(role, recorder, config["strays"])
    return recorder


@contextlib.contextmanager
def _taking_any_shape(tensors, values):
    # type: (list[Any], Any) -> Iterator[None]
    """`Session.run` checks the shapes of its feeds, and a callable does not."""
    misfits = [
        (one, one.shape) for one, value in zip(tensors, values) if not one.shape.is_compatible_with(np.shape(value))
    ]
    for tensor, shape in misfits:
        tensor._shape_val = type(shape)(None)
    try:
        yield
    finally:
        for tensor, shape in misfits:
            tensor._shape_val = shape


def _made_lenient(config, graph, op_threads):
    # type: (Any, Any, int) -> Any
    """As under `tf1 run`, what is meant for a GPU may run on the CPU, and py_funcs cannot hold every thread."""
    lenient = importlib.import_module("tensorflow.core.protobuf.config_pb2").ConfigProto()
    if config is not None:
        lenient.CopyFrom(config)
    lenient.allow_soft_placement = True
    if not lenient.inter_op_parallelism_threads:
        wanted = min(1 + sum(op.type.startswith("PyFunc") for op in graph.get_operations()), _MOST_THREADS)
        if wanted > multiprocessing.cpu_count() and not lenient.session_inter_op_thread_pool:
            lenient.use_per_session_threads, op_threads = True, wanted
        lenient.inter_op_parallelism_threads = op_threads
    return lenient


def _versions():
    # type: () -> dict[str, str]
    modules = [sys.modules.get(package + ".python.framework.versions") for package in ("tensorflow", "tensorflow_core")]
    tensorflow = next((module.VERSION for module in modules if module is not None), "unknown")
    return {"python": platform.python_version(), "numpy": np.__version__, "tensorflow": tensorflow}
