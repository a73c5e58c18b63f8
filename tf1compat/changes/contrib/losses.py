"""tf.contrib.losses."""

from collections.abc import Callable
from typing import Any

from tf1compat.backend.active import before
from tf1compat.changes.contrib.framework.library import lend, namespace, provide_scoped, slim_module
from tf1compat.changes.faithful import tf
from tf1compat.changes.registry import provides

_losses = slim_module("losses.loss_ops")
lend("losses losses.python.losses losses.python.losses.loss_ops", "losses.loss_ops")
lend("losses.metric_learning", "losses.metric_learning")
lend("losses.python.metric_learning.metric_loss_ops", "losses.metric_learning")
provide_scoped("contrib.losses.add_loss", _losses.add_loss)


def _divide_if_positive(numerator: Any, denominator: Any, name: str) -> Any:
    is_positive = tf.greater(denominator, 0)
    nonzero = tf.where(tf.equal(denominator, 0), tf.ones_like(denominator), denominator)
    return tf.where(is_positive, tf.div(numerator, nonzero), tf.zeros_like(numerator), name)


def _with_former_names(name: str) -> Callable[..., Any]:
    """0.12 still took `weight` for `weights`, and `targets` for `labels`."""

    def loss(**given: Any) -> Any:
        for former, current in ("weight", "weights"), ("targets", "labels"), ("target", "labels"):
            if former in given:
                if current in given:
                    raise ValueError(f"{name} takes either `{current}` or `{former}`, not both")
                given[current] = given.pop(former)
        if name == "compute_weighted_loss":
            scope = tf.get_default_graph().get_name_scope()
            given["scope"] = scope and f"{scope}/"
        elif name == "sparse_softmax_cross_entropy":
            given["weights"] = tf.squeeze(given.get("weights", 1.0))
        return getattr(_losses, name)(**given)

    return loss


if before("1.5"):
    _losses.math_ops = namespace(
        _losses.math_ops,
        div_no_nan=_divide_if_positive,
        squared_difference=lambda x, y: tf.square(tf.subtract(x, y)),
    )
if before("1.0"):
    for _name in _losses.__all__:
        if not _name.startswith(("add_", "get_")):
            provides(f"contrib.losses.{_name}")(_with_former_names(_name))
