"""Building a training step, and running it."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from tf1compat.backend.active import before, since
from tf1compat.changes.faithful import tf
from tf1compat.changes.registry import provides

Gradients = list[tuple[Any, Any]]


def _map_values(gradient: Any, function: Callable[[Any], Any]) -> Any:
    if isinstance(gradient, tf.IndexedSlices):
        return tf.IndexedSlices(function(gradient.values), gradient.indices, gradient.dense_shape)
    return None if gradient is None else function(gradient)


@provides("contrib.training.add_gradients_summaries")
def add_gradients_summaries(grads_and_vars: Gradients) -> list[Any]:
    summaries = []
    for gradient, variable in grads_and_vars:
        if gradient is not None:
            values = gradient.values if isinstance(gradient, tf.IndexedSlices) else gradient
            summaries.append(tf.summary.histogram(f"{variable.op.name}_gradient", values))
            summaries.append(tf.summary.scalar(f"{variable.op.name}_gradient_norm", tf.global_norm([values])))
    return summaries


@provides("contrib.training.clip_gradient_norms")
def clip_gradient_norms(gradients_to_variables: Gradients, max_norm: Any) -> Gradients:
    return [
        (_map_values(gradient, lambda values: tf.clip_by_norm(values, max_norm)), variable)
        for gradient, variable in gradients_to_variables
    ]


@provides("contrib.training.clip_gradient_norms_fn")
def clip_gradient_norms_fn(max_norm: Any) -> Callable[[Gradients], Gradients]:
    return lambda gradients_to_variables: clip_gradient_norms(gradients_to_variables, max_norm)


@provides("contrib.training.multiply_gradients")
def multiply_gradients(grads_and_vars: Gradients, gradient_multipliers: Mapping[Any, Any]) -> Gradients:
    """The multipliers' keys are variables, or the names of their ops."""
    if not isinstance(grads_and_vars, list):
        raise ValueError("`grads_and_vars` must be a list.")
    if not gradient_multipliers:
        raise ValueError("`gradient_multipliers` is empty.")
    if not isinstance(gradient_multipliers, dict):
        raise ValueError("`gradient_multipliers` must be a dict.")

    def scaled(gradient: Any, variable: Any) -> Any:
        factor = gradient_multipliers.get(variable, gradient_multipliers.get(variable.op.name))
        if factor is None:
            return gradient
        if gradient is None:
            raise ValueError("Requested multiple of `None` gradient.")
        return _map_values(gradient, lambda values: values * tf.convert_to_tensor(factor, values.dtype))

    return [(scaled(gradient, variable), variable) for gradient, variable in grads_and_vars]


@provides("contrib.training.create_train_op")
def create_train_op(
    total_loss: Any,
    optimizer: Any,
    global_step: Any = 0,
    update_ops: Iterable[Any] | None = None,
    variables_to_train: Any = None,
    transform_grads_fn: Callable[[Gradients], Gradients] | None = None,
    summarize_gradients: bool = False,
    gate_gradients: int = 1,
    aggregation_method: Any = None,
    colocate_gradients_with_ops: bool = False,
    check_numerics: bool = True,
) -> Any:
    """Gives the loss, once the step is made. A `global_step` of 0 is the graph's own; None counts no steps."""
    if isinstance(global_step, int) or (global_step is None and before("1.0")):
        global_step = tf.train.get_or_create_global_step()
    updates = list(dict.fromkeys(tf.get_collection(tf.GraphKeys.UPDATE_OPS) if update_ops is None else update_ops))
    if updates:
        with tf.control_dependencies(updates):
            barrier = tf.no_op(name="update_barrier")
        with tf.name_scope("control_dependency") as scope, tf.control_dependencies([barrier]):
            total_loss = tf.identity(total_loss, name=scope)
    gradients = optimizer.compute_gradients(
        total_loss,
        tf.trainable_variables() if variables_to_train is None else variables_to_train,
        gate_gradients=gate_gradients,
        aggregation_method=aggregation_method,
        colocate_gradients_with_ops=colocate_gradients_with_ops,
    )
    if transform_grads_fn:
        gradients = transform_grads_fn(gradients)
    if summarize_gradients:
        with tf.name_scope("summarize_grads"):
            add_gradients_summaries(gradients)
    step = optimizer.apply_gradients(gradients, global_step=global_step)
    with tf.name_scope("train_op"):
        if check_numerics:
            total_loss = tf.check_numerics(total_loss, "LossTensor is inf or nan")
        with tf.control_dependencies([step]):
            train_op = tf.identity(total_loss, name="control_dependency")
    if since("1.0"):
        tf.add_to_collection(tf.GraphKeys.TRAIN_OP, train_op)
    return train_op


@provides("contrib.training.train")
def train(
    train_op: Any,
    logdir: str | None,
    master: str = "",
    is_chief: bool = True,
    scaffold: Any = None,
    hooks: Any = None,
    chief_only_hooks: Any = None,
    save_checkpoint_secs: int | None = 600,
    save_summaries_steps: int | None = 100,
    config: Any = None,
    max_wait_secs: int = 7200,
    run_metadata: Any = None,
) -> Any:
    for name, value in ("save_summaries_steps", save_summaries_steps), ("save_checkpoint_secs", save_checkpoint_secs):
        if logdir is None and is_chief and value:
            raise ValueError(f"logdir cannot be None when {name} is not None")
    loss = None
    with tf.train.MonitoredTrainingSession(
        master=master,
        is_chief=is_chief,
        checkpoint_dir=logdir,
        scaffold=scaffold,
        hooks=hooks,
        chief_only_hooks=chief_only_hooks,
        save_checkpoint_secs=save_checkpoint_secs,
        save_summaries_steps=save_summaries_steps,
        config=config,
        max_wait_secs=max_wait_secs,
    ) as session:
        while not session.should_stop():
            loss = session.run(train_op, run_metadata=run_metadata)
    return loss
