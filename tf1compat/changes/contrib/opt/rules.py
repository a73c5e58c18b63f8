"""Optimizers with update rules of their own."""

import contextlib
import math
from collections.abc import Iterator
from typing import Any

import tensorflow.compat.v1 as tf

from tf1compat.backend.active import since
from tf1compat.changes.contrib.opt.external import member
from tf1compat.seeds.counter import doubt


def _changed(variable: Any, grad: Any, update: Any) -> Any:
    """Assigns `update(old values)` to the variable, or to those of its rows that a sparse gradient has."""
    if not isinstance(grad, tf.IndexedSlices):
        return tf.convert_to_tensor(tf.assign(variable, update(variable)))
    rows = update(tf.gather(variable, grad.indices))
    with tf.control_dependencies([tf.scatter_update(variable, grad.indices, rows)]):
        return tf.identity(rows)


def _values(grad: Any) -> Any:
    return grad.values if isinstance(grad, tf.IndexedSlices) else grad


class _OneRule:
    """Sends the four kinds of update to `_update(grad, var)`."""

    def __init__(self, *arguments: Any, **keywords: Any) -> None:
        super().__init__(*arguments, **keywords)
        doubt(f"tf.contrib.opt.{type(self).__name__}")

    def _apply_dense(self, grad: Any, var: Any) -> Any:
        return tf.group(self._update(grad, var))  # type: ignore[attr-defined]

    _apply_sparse = _resource_apply_dense = _apply_dense

    def _resource_apply_sparse(self, grad: Any, var: Any, indices: Any) -> Any:
        return self._apply_dense(tf.IndexedSlices(grad, indices, tf.shape(var)), var)


class _AdamLike(_OneRule, tf.train.AdamOptimizer):
    def __init__(
        self,
        learning_rate: Any = 0.001,
        beta1: Any = 0.9,
        beta2: Any = 0.999,
        epsilon: Any = 1e-8,
        use_locking: bool = False,
        name: str = "Adam",
    ) -> None:
        super().__init__(learning_rate, beta1, beta2, epsilon, use_locking, name)

    def _settings(self, var: Any) -> list[Any]:
        """The corrected rate, the two decays and epsilon."""
        values = self._lr_t, self._beta1_t, self._beta2_t, self._epsilon_t, *self._get_beta_accumulators()
        rate, *settings, power1, power2 = (tf.cast(value, var.dtype.base_dtype) for value in values)
        return [rate * tf.sqrt(1 - power2) / (1 - power1), *settings]

    def _moments(self, grad: Any, var: Any, beta1: Any, beta2: Any) -> tuple[Any, Any]:
        first = _changed(self.get_slot(var, "m"), grad, lambda m: beta1 * m + (1 - beta1) * _values(grad))
        return first, _changed(
            self.get_slot(var, "v"), grad, lambda v: beta2 * v + (1 - beta2) * tf.square(_values(grad))
        )

    def _update(self, grad: Any, var: Any) -> Any:
        rate, beta1, beta2, epsilon = self._settings(var)
        first, second = self._moments(grad, var, beta1, beta2)
        return _changed(var, grad, lambda value: value - rate * first / (tf.sqrt(second) + epsilon))


@member
class LazyAdamOptimizer(_AdamLike):
    """Leaves alone the rows that a sparse gradient does not have."""


@member
class NadamOptimizer(_AdamLike):
    def _update(self, grad: Any, var: Any) -> Any:
        rate, beta1, beta2, epsilon = self._settings(var)
        dense = tf.convert_to_tensor(grad)
        first, second = self._moments(dense, var, beta1, beta2)
        step = rate * (beta1 * first + (1 - beta1) * dense) / (tf.sqrt(second) + epsilon)
        return (
            tf.scatter_sub(var, grad.indices, tf.gather(step, grad.indices))
            if dense is not grad
            else tf.assign_sub(var, step)
        )


@member
class LazyAdamGSOptimizer(_AdamLike):
    """Takes the bias correction from the global step."""

    def __init__(self, global_step: Any = 0, **options: Any) -> None:
        super().__init__(**options)
        self._global_step = global_step

    def _create_slots(self, var_list: Any) -> None:
        for variable in var_list:
            self._zeros_slot(variable, "m", self._name)
            self._zeros_slot(variable, "v", self._name)

    def _get_beta_accumulators(self) -> Any:
        return [tf.pow(beta, tf.to_float(self._global_step) + 1) for beta in (self._beta1_t, self._beta2_t)]

    def _finish(self, update_ops: Any, name_scope: str) -> Any:
        return tf.group(*update_ops, name=name_scope)


@member
class AdamGSOptimizer(LazyAdamGSOptimizer):
    def _update(self, grad: Any, var: Any) -> Any:
        return super()._update(tf.convert_to_tensor(grad), var)


@member
class AdaMaxOptimizer(_AdamLike):
    def _create_slots(self, var_list: Any) -> None:
        self._create_non_slot_variable(self._beta1, "beta1_power", min(var_list, key=lambda variable: variable.name))
        LazyAdamGSOptimizer._create_slots(self, var_list)  # type: ignore[arg-type]

    def _power(self) -> Any:
        return self._get_non_slot_variable("beta1_power", None if tf.executing_eagerly() else tf.get_default_graph())

    def _update(self, grad: Any, var: Any) -> Any:
        values = self._lr_t, self._beta1_t, self._beta2_t, self._epsilon_t, self._power()
        rate, beta1, beta2, epsilon, power = (tf.cast(value, var.dtype.base_dtype) for value in values)
        mean = _changed(self.get_slot(var, "m"), grad, lambda m: beta1 * m + (1 - beta1) * _values(grad))
        peak = _changed(self.get_slot(var, "v"), grad, lambda v: tf.maximum(beta2 * v, tf.abs(_values(grad))))
        return _changed(var, grad, lambda value: value - rate / (1 - power) * mean / (peak + epsilon))

    def _finish(self, update_ops: Any, name_scope: str) -> Any:
        with tf.control_dependencies(update_ops):
            return tf.group(self._power().assign(self._power() * self._beta1_t), name=name_scope)


class _BySign(_OneRule, tf.train.Optimizer):
    """Steps further where the gradient agrees in sign with its running mean (Bello et al. 2017)."""

    def _set_up(self, learning_rate: Any, beta: Any, sign_decay_fn: Any, scale: Any) -> None:
        self._lr, self._beta, self._sign_decay_fn, self._scale, self._decay = (
            learning_rate,
            beta,
            sign_decay_fn,
            scale,
            1.0,
        )

    def apply_gradients(self, grads_and_vars: Any, global_step: Any = None, name: Any = None) -> Any:
        self._decay = self._sign_decay_fn(global_step) if self._sign_decay_fn else 1.0
        return super().apply_gradients(grads_and_vars, global_step, name)

    def _create_slots(self, var_list: Any) -> None:
        for variable in var_list:
            self._zeros_slot(variable, "m", self._name)

    def _update(self, grad: Any, var: Any) -> Any:
        grad = tf.convert_to_tensor(grad)
        mean = _changed(self.get_slot(var, "m"), grad, lambda m: self._beta * m + (1 - self._beta) * grad)
        return tf.assign_sub(var, self._lr * self._scale(self._decay * tf.sign(grad) * tf.sign(mean)) * grad)


@member
class AddSignOptimizer(_BySign):
    def __init__(
        self,
        learning_rate: Any = 0.1,
        alpha: Any = 1.0,
        beta: Any = 0.9,
        sign_decay_fn: Any = None,
        use_locking: bool = False,
        name: str = "AddSignOptimizer",
    ) -> None:
        super().__init__(use_locking, name)
        self._set_up(learning_rate, beta, sign_decay_fn, lambda agreement: alpha + agreement)


@member
class PowerSignOptimizer(_BySign):
    def __init__(
        self,
        learning_rate: Any = 0.1,
        base: Any = math.e,
        beta: Any = 0.9,
        sign_decay_fn: Any = None,
        use_locking: bool = False,
        name: str = "PowerSignOptimizer",
    ) -> None:
        super().__init__(use_locking, name)
        self._set_up(learning_rate, beta, sign_decay_fn, lambda agreement: tf.exp(math.log(base) * agreement))


@member
class LARSOptimizer(_OneRule, tf.train.Optimizer):
    """Momentum, with each layer's rate scaled by the ratio of its weights' norm to its gradient's."""

    def __init__(
        self,
        learning_rate: Any,
        momentum: Any = 0.9,
        weight_decay: Any = 0.0001,
        eeta: Any = 0.001,
        epsilon: Any = 0.0,
        name: str = "LARSOptimizer",
        skip_list: Any = None,
        use_nesterov: bool = False,
    ) -> None:
        super().__init__(False, name)
        self._learning_rate, self._momentum, self._weight_decay = learning_rate, momentum, weight_decay
        self._eeta, self._epsilon, self._skip_list, self._use_nesterov = eeta, epsilon, skip_list or (), use_nesterov

    def _create_slots(self, var_list: Any) -> None:
        for variable in var_list:
            self._zeros_slot(variable, "momentum", self._name)

    def _update(self, grad: Any, var: Any) -> Any:
        step, rate = _values(grad), self._learning_rate
        is_sparse = isinstance(grad, tf.IndexedSlices)
        if not is_sparse and not any(word in var.name for word in self._skip_list):
            size, slope = tf.norm(var), tf.norm(grad)
            trust = tf.where(
                (size > 0) & (slope > 0), self._eeta * size / (slope + self._weight_decay * size + self._epsilon), 1.0
            )
            step, rate = grad + self._weight_decay * var if since("1.15") else grad, rate * trust
        if since("1.15") and not is_sparse:
            step, rate = rate * step, 1.0  # The slot holds steps, where it held gradients.
        speed = _changed(self.get_slot(var, "momentum"), grad, lambda old: old * self._momentum + step)
        return _changed(
            var, grad, lambda value: value - rate * (step + self._momentum * speed if self._use_nesterov else speed)
        )


@member
class RegAdagradOptimizer(_OneRule, tf.train.AdagradOptimizer):
    def __init__(
        self,
        learning_rate: Any,
        initial_accumulator_value: float = 0.1,
        use_locking: bool = False,
        name: str = "RegAdagrad",
    ) -> None:
        super().__init__(learning_rate, initial_accumulator_value, use_locking, name)
        self._updates_slots = True

    @contextlib.contextmanager
    def avoid_updating_slots(self) -> Iterator[None]:
        before, self._updates_slots = self._updates_slots, False
        try:
            yield
        finally:
            self._updates_slots = before

    def _update(self, grad: Any, var: Any) -> Any:
        total = _changed(
            self.get_slot(var, "accumulator"),
            grad,
            lambda old: old + float(self._updates_slots) * tf.square(_values(grad)),
        )
        return _changed(var, grad, lambda value: value - self._learning_rate_tensor * _values(grad) * tf.rsqrt(total))
