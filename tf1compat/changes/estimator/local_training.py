"""train_and_evaluate on one machine, as it was up to 1.9."""

import time
from typing import Any

from tf1compat.backend import estimator_package
from tf1compat.backend.active import since
from tf1compat.changes.faithful import tf
from tf1compat.changes.registry import provides


class _StopAfter(tf.train.SessionRunHook):
    def __init__(self, seconds: float) -> None:
        self._seconds = seconds

    def begin(self) -> None:
        self._deadline = time.monotonic() + self._seconds

    def after_run(self, run_context: Any, run_values: Any) -> None:
        if time.monotonic() >= self._deadline:
            run_context.request_stop()


@provides("estimator.train_and_evaluate", before="1.10")
def train_and_evaluate(estimator: Any, train_spec: Any, eval_spec: Any) -> Any:
    """Takes turns until `max_steps`, and starts the input afresh each turn. Later releases read it only once."""
    if estimator.config.cluster_spec and estimator.config.task_type:
        return estimator_package.public().train_and_evaluate(estimator, train_spec, eval_spec)
    if eval_spec.throttle_secs <= 0:
        raise ValueError(f"eval_spec.throttle_secs should be positive, given: {eval_spec.throttle_secs}.")
    hooks = [*train_spec.hooks, _StopAfter(eval_spec.throttle_secs)]
    evaluate = estimator_package.evaluator(estimator, eval_spec, train_spec.max_steps)
    while True:
        estimator.train(train_spec.input_fn, hooks, max_steps=train_spec.max_steps)
        metrics, exports = evaluate()
        if not metrics:
            raise RuntimeError("There was no new checkpoint after the training.")
        if train_spec.max_steps is not None and metrics[tf.GraphKeys.GLOBAL_STEP] >= train_spec.max_steps:
            return (metrics, exports) if since("1.9") else None
