"""Evaluating one checkpoint, or each one as it appears."""

import itertools
import time
from collections.abc import Callable, Iterator
from typing import Any

from tf1compat.backend.active import before
from tf1compat.backend.estimator_inputs import StopAfterNEvalsHook, count_evaluations_with, eval_step
from tf1compat.changes.faithful import tf
from tf1compat.changes.registry import provides

provides("contrib.training.get_or_create_eval_step")(eval_step)
provides("contrib.training.StopAfterNEvalsHook")(StopAfterNEvalsHook)


@provides("contrib.training.wait_for_new_checkpoint")
def wait_for_new_checkpoint(
    checkpoint_dir: str, last_checkpoint: str | None = None, seconds_to_sleep: float = 1, timeout: float | None = None
) -> str | None:
    start = time.monotonic()
    while (newest := tf.train.latest_checkpoint(checkpoint_dir)) in (None, last_checkpoint):
        if timeout is not None and time.monotonic() + seconds_to_sleep > start + timeout:
            return None
        time.sleep(seconds_to_sleep)
    return newest


provides("contrib.training.checkpoints_iterator")(tf.train.checkpoints_iterator)


@provides("contrib.training.SummaryAtEndHook")
class SummaryAtEndHook(tf.train.SessionRunHook):
    def __init__(
        self, log_dir: str | None = None, summary_writer: Any = None, summary_op: Any = None, feed_dict: Any = None
    ) -> None:
        if log_dir is None and summary_writer is None:
            raise ValueError("One of log_dir or summary_writer should be used.")
        self._log_dir, self._writer, self._given_op, self._feed_dict = log_dir, summary_writer, summary_op, feed_dict
        if before("1.2"):
            tf.train.get_or_create_global_step()

    def begin(self) -> None:
        self._summary_op = tf.summary.merge_all() if self._given_op is None else self._given_op
        self._global_step = tf.train.get_or_create_global_step()

    def end(self, session: Any) -> None:
        writer = self._writer or tf.summary.FileWriterCache.get(self._log_dir)
        if self._summary_op is not None:
            writer.add_summary(session.run(self._summary_op, self._feed_dict), int(session.run(self._global_step)))
        writer.flush()


def _restoring(scaffold: Any, variables: Any) -> Any:
    """0.12 could restore chosen variables, under other names too."""
    if variables is None:
        return scaffold
    return tf.train.Scaffold(
        saver=tf.train.Saver(variables), ready_op=tf.constant([], tf.string), copy_from_scaffold=scaffold
    )


def _evaluations(
    checkpoints: Iterator[str],
    eval_ops: Any,
    feed_dict: Any,
    final_ops: Any,
    final_feed: Any,
    hooks: Any,
    **session: Any,
) -> Any:
    """Runs `eval_ops` until a hook or the input stops it, for each checkpoint. Gives the last values of `final_ops`."""
    step = eval_step()
    final = tf.train.FinalOpsHook(final_ops, final_feed)
    hooks = [*(hooks or ()), final]
    if eval_ops is not None:
        count = tf.assign_add(step, 1, use_locking=True)
        for hook in hooks:
            if isinstance(hook, StopAfterNEvalsHook):
                count_evaluations_with(hook, count)
    for checkpoint in checkpoints:
        creator = tf.train.ChiefSessionCreator(checkpoint_filename_with_path=checkpoint, **session)
        with tf.train.MonitoredSession(creator, hooks) as monitored:
            while eval_ops is not None and not monitored.should_stop():
                monitored.run([eval_ops, count], feed_dict)
    return final.final_ops_values


@provides("contrib.training.evaluate_once")
def evaluate_once(
    checkpoint_path: str,
    master: str = "",
    scaffold: Any = None,
    eval_ops: Any = None,
    feed_dict: Any = None,
    final_ops: Any = None,
    final_ops_feed_dict: Any = None,
    hooks: Any = None,
    config: Any = None,
    variables_to_restore: Any = None,
) -> Any:
    session = {"master": master, "scaffold": _restoring(scaffold, variables_to_restore), "config": config}
    return _evaluations(iter([checkpoint_path]), eval_ops, feed_dict, final_ops, final_ops_feed_dict, hooks, **session)


@provides("contrib.training.evaluate_repeatedly")
def evaluate_repeatedly(
    checkpoint_dir: str,
    master: str = "",
    scaffold: Any = None,
    eval_ops: Any = None,
    feed_dict: Any = None,
    final_ops: Any = None,
    final_ops_feed_dict: Any = None,
    eval_interval_secs: float = 60,
    hooks: Any = None,
    config: Any = None,
    max_number_of_evaluations: int | None = None,
    timeout: float | None = None,
    timeout_fn: Callable[[], bool] | None = None,
    variables_to_restore: Any = None,
) -> Any:
    checkpoints = tf.train.checkpoints_iterator(checkpoint_dir, eval_interval_secs, timeout, timeout_fn)
    session = {"master": master, "scaffold": _restoring(scaffold, variables_to_restore), "config": config}
    limited = itertools.islice(checkpoints, max_number_of_evaluations)
    return _evaluations(limited, eval_ops, feed_dict, final_ops, final_ops_feed_dict, hooks, **session)
