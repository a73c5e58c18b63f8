"""Optimizers that add something to another."""

import functools
from typing import Any

import tensorflow.compat.v1 as current

from tf1compat.changes.contrib.opt.external import member
from tf1compat.changes.faithful import tf
from tf1compat.seeds.counter import doubt


@member
class DecoupledWeightDecayExtension:
    """Shrinks the weights before each update, apart from the gradient (Loshchilov and Hutter 2017)."""

    def __init__(self, weight_decay: Any, **kwargs: Any) -> None:
        self._weight_decay, self._decay_var_list = weight_decay, None
        super().__init__(**kwargs)
        doubt("the weight decay of tf.contrib.opt")

    def minimize(self, loss: Any, *arguments: Any, decay_var_list: Any = None, **keywords: Any) -> Any:
        self._decay_var_list = decay_var_list
        return super().minimize(loss, *arguments, **keywords)  # type: ignore[misc]

    def apply_gradients(
        self, grads_and_vars: Any, global_step: Any = None, name: Any = None, decay_var_list: Any = None
    ) -> Any:
        self._decay_var_list = decay_var_list or self._decay_var_list
        try:
            return super().apply_gradients(grads_and_vars, global_step, name)  # type: ignore[misc]
        finally:
            self._decay_var_list = None

    def _after_decay(self, var: Any, rows: Any = None) -> Any:
        if self._decay_var_list and not any(var is chosen for chosen in self._decay_var_list):
            return tf.control_dependencies([])
        decay = self._weight_decay() if callable(self._weight_decay) else self._weight_decay
        return tf.control_dependencies(
            [
                tf.assign_sub(var, decay * var)
                if rows is None
                else tf.scatter_sub(var, rows, decay * tf.gather(var, rows))
            ]
        )

    def _apply_dense(self, grad: Any, var: Any) -> Any:
        with self._after_decay(var):
            return super()._apply_dense(grad, var)  # type: ignore[misc]

    def _resource_apply_dense(self, grad: Any, var: Any) -> Any:
        with self._after_decay(var):
            return super()._resource_apply_dense(grad, var)  # type: ignore[misc]

    def _apply_sparse(self, grad: Any, var: Any) -> Any:
        with self._after_decay(var, grad.indices):
            return super()._apply_sparse(grad, var)  # type: ignore[misc]

    def _resource_apply_sparse(self, grad: Any, var: Any, indices: Any) -> Any:
        with self._after_decay(var, indices):
            return super()._resource_apply_sparse(grad, var, indices)  # type: ignore[misc]


@member
def extend_with_decoupled_weight_decay(base_optimizer: type) -> type:
    class OptimizerWithDecoupledWeightDecay(DecoupledWeightDecayExtension, base_optimizer):  # type: ignore[valid-type, misc]
        def __init__(self, weight_decay: Any, *args: Any, **kwargs: Any) -> None:
            self._weight_decay, self._decay_var_list = weight_decay, None
            base_optimizer.__init__(self, *args, **kwargs)  # type: ignore[misc]

    return OptimizerWithDecoupledWeightDecay


@member
class AdamWOptimizer(DecoupledWeightDecayExtension, current.train.AdamOptimizer):
    def __init__(self, weight_decay: Any, name: str = "AdamW", **options: Any) -> None:
        super().__init__(weight_decay, name=name, **options)


@member
class MomentumWOptimizer(DecoupledWeightDecayExtension, current.train.MomentumOptimizer):
    def __init__(
        self, weight_decay: Any, learning_rate: Any, momentum: Any, name: str = "MomentumW", **options: Any
    ) -> None:
        super().__init__(weight_decay, learning_rate=learning_rate, momentum=momentum, name=name, **options)


class _Around(current.train.Optimizer):
    def __init__(self, opt: Any, use_locking: bool = False, name: str = "Around") -> None:
        super().__init__(use_locking, name)
        self._opt = opt
        doubt(f"tf.contrib.opt.{type(self).__name__}")

    def compute_gradients(self, *arguments: Any, **keywords: Any) -> Any:
        return self._opt.compute_gradients(*arguments, **keywords)

    def get_slot(self, *arguments: Any, **keywords: Any) -> Any:
        return self._opt.get_slot(*arguments, **keywords)

    def get_slot_names(self) -> Any:
        return self._opt.get_slot_names()


@member
class MovingAverageOptimizer(_Around):
    def __init__(
        self, opt: Any, average_decay: Any = 0.9999, num_updates: Any = None, sequential_update: bool = True
    ) -> None:
        super().__init__(opt)
        self._ema = tf.train.ExponentialMovingAverage(average_decay, num_updates)
        self._sequential_update, self._swapped = sequential_update, dict[str, str]()

    def apply_gradients(self, grads_and_vars: Any, global_step: Any = None, name: Any = None) -> Any:
        pairs = list(grads_and_vars)
        train, trained = (
            self._opt.apply_gradients(pairs, global_step, name),
            [var for grad, var in pairs if grad is not None],
        )
        with tf.control_dependencies([train] if self._sequential_update else []):
            average = self._ema.apply(trained)
        for variable in trained:
            names = variable.op.name, self._ema.average(variable).op.name
            self._swapped.update([names, names[::-1]])
        return tf.group(train, average, name="train_with_avg")

    def swapping_saver(self, var_list: Any = None, name: str = "swapping_saver", **kwargs: Any) -> Any:
        """Saves each average under its variable's name, and the other way round."""
        if not self._swapped:
            raise RuntimeError("Must call apply_gradients or minimize before creating the swapping_saver")
        var_list = tf.global_variables() if var_list is None else var_list
        keyed = var_list if isinstance(var_list, dict) else {variable.op.name: variable for variable in var_list}
        by_name = {variable.op.name: variable for variable in keyed.values()}
        for missing in {self._swapped.get(own, own) for own in by_name} - by_name.keys():
            raise ValueError(f"Variable to swap {missing} is not part of variables to save.")
        swapped = {
            key: by_name[self._swapped.get(variable.op.name, variable.op.name)] for key, variable in keyed.items()
        }
        return tf.train.Saver(swapped, name=name, **kwargs)


@member
class VariableClippingOptimizer(_Around):
    def __init__(
        self,
        opt: Any,
        vars_to_clip_dims: Any,
        max_norm: Any,
        use_locking: bool = False,
        colocate_clip_ops_with_vars: bool = False,
        name: str = "VariableClipping",
    ) -> None:
        """Where the clipping runs changes no result."""
        super().__init__(opt, use_locking, name)
        self._axes, self._max_norm = dict(vars_to_clip_dims), max_norm

    def _clip(self, grad: Any, var: Any) -> Any:
        axes = self._axes[var]
        if isinstance(grad, tf.IndexedSlices) and 0 not in axes:
            return tf.scatter_update(
                var, grad.indices, tf.clip_by_norm(tf.gather(var, grad.indices), self._max_norm, axes)
            )
        return tf.assign(var, tf.clip_by_norm(var.read_value(), self._max_norm, axes))

    def apply_gradients(self, grads_and_vars: Any, global_step: Any = None, name: Any = None) -> Any:
        pairs = list(grads_and_vars)
        with tf.name_scope(name, self._name) as scope:
            update = self._opt.apply_gradients(pairs, global_step)
            with tf.control_dependencies([update]):
                return tf.group(
                    update,
                    *(self._clip(grad, var) for grad, var in pairs if grad is not None and var in self._axes),
                    name=scope,
                )


@member
class DropStaleGradientOptimizer(_Around):
    def __init__(self, opt: Any, staleness: int, use_locking: bool = False, name: str = "DropStaleGradient") -> None:
        super().__init__(opt, use_locking, name)
        self._staleness = staleness

    def compute_gradients(self, loss: Any, *arguments: Any, **keywords: Any) -> Any:
        self._local_step = tf.train.get_global_step() + 0
        with tf.control_dependencies([self._local_step]):
            return self._opt.compute_gradients(tf.identity(loss), *arguments, **keywords)

    def apply_gradients(self, grads_and_vars: Any, global_step: Any = None, name: Any = None) -> Any:
        pairs = list(grads_and_vars)
        dropped = tf.get_variable("stale_counter", [], initializer=tf.zeros_initializer(), trainable=False)

        def apply() -> Any:
            with tf.control_dependencies([self._opt.apply_gradients(pairs, global_step, name)]):
                return tf.identity(0.0)

        with tf.control_dependencies([getattr(grad, "values", grad) for grad, _ in pairs if grad is not None]):
            is_fresh = global_step.read_value() - self._local_step <= self._staleness
        update = dropped.assign_add(tf.cond(is_fresh, apply, lambda: tf.identity(1.0)))
        tf.summary.scalar("Gradient staleness percentage", dropped / tf.to_float(global_step + 1))
        return update


def _is_zero(grad: Any) -> Any:
    return tf.reduce_all(tf.equal(getattr(grad, "values", grad), 0))


@member
class MultitaskOptimizerWrapper:
    """Skips the update of a variable whose gradient is all zero, and so of its slots."""

    def __init__(self, opt: Any) -> None:
        if not isinstance(opt, current.train.Optimizer):
            raise TypeError("Supplied optimizer must be an instance of tf.train.Optimizer")
        self._opt = opt
        doubt("tf.contrib.opt.MultitaskOptimizerWrapper")
        for name in "_apply_dense", "_resource_apply_dense", "_apply_sparse", "_resource_apply_sparse":
            setattr(opt, name, functools.partial(self._unless_zero, getattr(opt, name)))

    @staticmethod
    def _unless_zero(update: Any, grad: Any, *arguments: Any) -> Any:
        return tf.cond(_is_zero(grad), tf.no_op, lambda: tf.group(update(grad, *arguments)))

    def __getattr__(self, name: str) -> Any:
        return getattr(self._opt, name)


@member
def clip_gradients_by_global_norm(gradients_variables: Any, clip_norm: Any = 20.0) -> Any:
    gradients, variables = zip(*gradients_variables)
    clipped, norm = tf.clip_by_global_norm(gradients, clip_norm)
    return list(zip(clipped, variables)), norm
