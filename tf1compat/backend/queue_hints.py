"""Explains the two ways in which queue input fails without saying why: no runners, and a dead runner."""

import functools
import threading
import weakref
from collections.abc import Callable, Iterable
from typing import Any

from tensorflow.python.client.session import BaseSession
from tensorflow.python.framework import errors, ops
from tensorflow.python.training.queue_runner_impl import QueueRunner

from tf1compat.backend import patch
from tf1compat.backend.graph_walk import ancestors
from tf1compat.errors import notice

PATIENCE_SECONDS = 3.0
_failures: "weakref.WeakKeyDictionary[Any, str]" = weakref.WeakKeyDictionary()


class _Witness:
    """Stands in for a runner's coordinator, to see what the runner dies of."""

    def __init__(self, coordinator: Any, session: Any) -> None:
        self._coordinator, self._session = coordinator, session
        self.should_stop = coordinator.should_stop

    def request_stop(self, ex: BaseException | None = None) -> None:
        if ex is not None and not self._coordinator.should_stop():
            cause = ex.message if isinstance(ex, errors.OpError) else str(ex)
            _failures.setdefault(self._session, f"{type(ex).__name__}: {cause.strip()}")
        self._coordinator.request_stop(ex)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._coordinator, name)


def watch_runners() -> None:
    run_runner = QueueRunner._run

    @functools.wraps(run_runner)
    def run_watched(self: QueueRunner, sess: Any, enqueue_op: Any, coord: Any = None) -> None:
        run_runner(self, sess, enqueue_op, coord and _Witness(coord, sess))

    patch.assign(QueueRunner, "_run", run_watched)


def add_cause(session: Any, error: errors.OpError) -> None:
    """A closed queue raises OutOfRangeError, which old code takes for the end of its data."""
    cause = _failures.get(session)
    if cause is not None and "is closed" in error.message:
        explanation = f"the queue was closed because an input thread failed with {cause}"
        error._message = f"{error.message}\n\ntf1: {explanation}"
        # Training loops catch the error and say "done".
        notice(explanation.splitlines()[0])


def unstarted_runners(session: Any) -> list[QueueRunner]:
    runners = session.graph._collections.get(ops.GraphKeys.QUEUE_RUNNERS, ())
    return [runner for runner in runners if isinstance(runner, QueueRunner) and not _is_started(runner, session)]


def _is_started(runner: QueueRunner, session: Any) -> bool:
    # A wrapper such as MonitoredSession may stand for this session.
    return any(other is session or not isinstance(other, BaseSession) for other in list(runner._runs_per_session))


def starved_runner(session: Any, fetched: Iterable[Any], fed: Iterable[Any]) -> QueueRunner | None:
    """A runner that was never started and that this step waits for, directly or through other runners."""
    waiting = unstarted_runners(session)
    runners = session.graph.get_collection(ops.GraphKeys.QUEUE_RUNNERS)
    by_queue = {
        runner.queue.queue_ref.op: runner for runner in runners if hasattr(getattr(runner, "queue", None), "queue_ref")
    }
    roots = list(fetched)
    while roots:
        takers = [op for op in ancestors(roots, fed) if op.type.startswith(("QueueDequeue", "ReaderRead"))]
        needed = [by_queue.pop(tensor.op) for op in takers for tensor in op.inputs if tensor.op in by_queue]
        for runner in needed:
            if runner in waiting:
                return runner
        roots = [getattr(enqueue, "op", enqueue) for runner in needed for enqueue in runner.enqueue_ops]
        fed = ()
    return None


def run_with_warning(session: Any, runner: QueueRunner, step: Callable[[], Any]) -> Any:
    """Runs the step on another thread, so that this one can warn, and can still take a Ctrl-C."""
    outcome: dict[str, Any] = {}

    def work() -> None:
        try:
            outcome["result"] = step()
        except BaseException as error:
            outcome["error"] = error

    worker = threading.Thread(target=work, daemon=True)
    worker.start()
    worker.join(PATIENCE_SECONDS)
    if worker.is_alive() and not _is_started(runner, session):
        notice(
            f"warning: Session.run is waiting on the queue {runner.name!r}, whose queue runners were never started. "
            "Call tf.train.start_queue_runners(sess) first."
        )
    worker.join()
    if "error" in outcome:
        raise outcome["error"]
    return outcome["result"]
