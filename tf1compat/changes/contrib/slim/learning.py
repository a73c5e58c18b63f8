"""slim.learning, and the small helpers around a training loop."""

from typing import Any

from tf1compat.backend.active import since
from tf1compat.changes.contrib.framework.library import adapts, lend, namespace
from tf1compat.changes.faithful import tf

for _part in "learning", "model_analyzer", "queues", "summaries":
    lend(f"slim.{_part}", _part)


@adapts("queues")
def _adapt_queues(queues: Any) -> None:
    queues.contextmanager = queues.contextlib.contextmanager


@adapts("summaries")
def _adapt_summaries(summaries: Any) -> None:
    name_summary = summaries._get_summary_name

    def with_old_postfix(tensor: Any, name: Any = None, prefix: Any = None, postfix: Any = None) -> str:
        return name_summary(tensor, name, prefix, postfix and postfix.replace("_", " "))

    summaries._get_summary_name = with_old_postfix


def _histograms_of_gradients(grads_and_vars: Any) -> list[Any]:
    """0.12 made a histogram even of the norm."""
    summaries = []
    for gradient, variable in grads_and_vars:
        if gradient is not None:
            values = gradient.values if isinstance(gradient, tf.IndexedSlices) else gradient
            summaries.append(tf.summary.histogram(f"{variable.op.name}_gradient", values))
            summaries.append(tf.summary.histogram(f"{variable.op.name}_gradient_norm", tf.global_norm([values])))
    return summaries


@adapts("learning")
def _adapt_learning(learning: Any) -> None:
    if since("1.0"):
        return
    create_train_op, log = learning.create_train_op, learning.logging.info

    def with_global_step(*, global_step: Any = None, **options: Any) -> Any:
        """None meant the graph's global step, where later it meant none."""
        step = tf.train.get_or_create_global_step() if global_step is None else global_step
        return create_train_op(global_step=step, **options)

    learning.create_train_op = with_global_step
    learning.add_gradients_summaries = learning.training.add_gradients_summaries = _histograms_of_gradients
    learning.logging = namespace(
        learning.logging, info=lambda message, *values: log(message.replace("%.3f sec", "%.2f sec"), *values)
    )
