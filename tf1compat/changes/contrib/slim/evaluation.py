"""slim.evaluation. 0.12 ran its own loop under a Supervisor, where later releases use hooks."""

from typing import Any

from tf1compat.changes.contrib.framework.library import lend, slim_module
from tf1compat.changes.faithful import tf
from tf1compat.changes.registry import provides

lend("slim.evaluation", "evaluation")
_ALL_SUMMARIES = 0


@provides("contrib.slim.evaluation.evaluation", before="1.0")
def evaluation(
    sess: Any,
    num_evals: Any = 1,
    initial_op: Any = None,
    initial_op_feed_dict: Any = None,
    eval_op: Any = None,
    eval_op_feed_dict: Any = None,
    final_op: Any = None,
    final_op_feed_dict: Any = None,
    summary_op: Any = None,
    summary_op_feed_dict: Any = None,
    summary_writer: Any = None,
    global_step: Any = None,
) -> Any:
    def run(fetches: Any, feeds: Any, message: str) -> Any:
        if fetches is None:
            return None
        tf.logging.info(message)
        return sess.run(fetches, feeds)

    run(initial_op, initial_op_feed_dict, "Executing initial eval op")
    for done in range(int(num_evals)):
        run(eval_op, eval_op_feed_dict, f"Executing eval_op {done + 1}/{int(num_evals)}")
    result = run(final_op, final_op_feed_dict, "Executing final op")
    summary = run(summary_op, summary_op_feed_dict, "Executing summary op")
    if summary is not None:
        step = tf.train.get_or_create_global_step() if global_step is None else global_step
        summary_writer.add_summary(summary, tf.train.global_step(sess, step))
        summary_writer.flush()
    return result


def _evaluate_each(
    checkpoints: Any,
    master: str,
    logdir: str,
    summary_op: Any = _ALL_SUMMARIES,
    variables_to_restore: Any = None,
    session_config: Any = None,
    limit: int | None = None,
    **options: Any,
) -> Any:
    options["summary_op"] = tf.summary.merge_all() if summary_op == _ALL_SUMMARIES else summary_op
    options["global_step"] = tf.train.get_or_create_global_step()
    saver = tf.train.Saver(variables_to_restore or tf.global_variables())
    writer = tf.summary.FileWriter(logdir)
    supervisor = tf.train.Supervisor(logdir=logdir, summary_op=None, summary_writer=None, global_step=None, saver=None)
    result = None
    for count, checkpoint in enumerate(checkpoints, 1):
        with supervisor.managed_session(master, session_config, start_standard_services=False) as session:
            saver.restore(session, checkpoint)
            supervisor.start_queue_runners(session)
            result = evaluation(session, summary_writer=writer, **options)
        if count == limit:
            break
    return result


@provides("contrib.slim.evaluation.evaluate_once", before="1.0")
def evaluate_once(master: str, checkpoint_path: str, logdir: str, **options: Any) -> Any:
    return _evaluate_each([checkpoint_path], master, logdir, **options)


@provides("contrib.slim.evaluation.evaluation_loop", before="1.0")
def evaluation_loop(
    master: str,
    checkpoint_dir: str,
    logdir: str,
    *,
    eval_interval_secs: float = 60,
    max_number_of_evaluations: int | None = None,
    timeout: float | None = None,
    **options: Any,
) -> Any:
    checkpoints = slim_module("evaluation").checkpoints_iterator(checkpoint_dir, eval_interval_secs, timeout)
    return _evaluate_each(checkpoints, master, logdir, limit=max_number_of_evaluations, **options)
