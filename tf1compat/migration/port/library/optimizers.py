"""Optimizers on the kernels that tf.train used. Keras's differ in their epsilons and in their sparse updates."""

from collections.abc import Sequence
from typing import Any

import tensorflow as tf


def trainable(*parts: Any) -> list[tf.Variable]:
    """The trainable variables of these modules, in the order in which they were made."""
    found = []
    for part in parts:
        if isinstance(part, tf.Module) and not isinstance(part, Slotted):
            members = [member for name, member in vars(part).items() if not name.startswith("_")]
            found += trainable(*tf.nest.flatten(members))
        elif isinstance(part, tf.Variable) and part.trainable:
            found.append(part)
    return found


def kernels(*parts: Any) -> list[tf.Variable]:
    """Their trainable variables without the vectors, such as biases."""
    return [variable for variable in trainable(*parts) if variable.shape.rank > 1]


class Slotted(tf.Module):
    """Keeps further variables for each of `trained`."""

    def __init__(self, trained: Sequence[tf.Variable], starts: dict[str, float]) -> None:
        super().__init__()
        self.trained = list(trained)
        self.slots = [
            {name: tf.Variable(tf.fill(v.shape, tf.cast(start, v.dtype)), False) for name, start in starts.items()}
            for v in self.trained
        ]

    def slots_of(self, variable: tf.Variable) -> dict[str, tf.Variable]:
        return next(slots for own, slots in zip(self.trained, self.slots, strict=True) if own is variable)


class Optimizer(Slotted):
    """Unless `sum_repeats` is off, the rows of a sparse gradient that have the same id are added up first."""

    kernel: str

    def __init__(
        self,
        trained: Sequence[tf.Variable],
        learning_rate: float | None,
        starts: dict[str, float],
        settings: dict[str, Any],
        sum_repeats: bool = True,
    ) -> None:
        super().__init__(trained, starts)
        self.learning_rate, self.settings, self.sum_repeats = learning_rate, settings, sum_repeats

    def apply(self, gradients: Sequence[Any], variables: Any = None, learning_rate: Any = None) -> None:
        rate = self.learning_rate if learning_rate is None else learning_rate
        # Without this, TensorFlow's graph optimizer may let a weight change before a gradient has read it.
        gradients = tf.tuple(list(gradients))
        for gradient, variable in zip(gradients, self.trained if variables is None else variables, strict=True):
            if isinstance(gradient, tf.IndexedSlices) and self.sum_repeats:
                ids, places = tf.unique(gradient.indices)
                rows = tf.math.unsorted_segment_sum(gradient.values, places, tf.size(ids))
                gradient = tf.IndexedSlices(rows, ids, gradient.dense_shape)
            self.update(variable, gradient, tf.cast(rate, variable.dtype))

    def update(self, variable: tf.Variable, gradient: Any, rate: tf.Tensor) -> None:
        inputs = {name: slot.handle for name, slot in self.slots_of(variable).items()}
        inputs.update(self.settings, var=variable.handle, lr=rate)
        if isinstance(gradient, tf.IndexedSlices):
            sparse = getattr(tf.raw_ops, f"ResourceSparseApply{self.kernel}")
            sparse(grad=gradient.values, indices=gradient.indices, **inputs)
        else:
            getattr(tf.raw_ops, f"ResourceApply{self.kernel}")(grad=gradient, **inputs)


class GradientDescent(Optimizer):
    def __init__(self, trained: Sequence[tf.Variable], learning_rate: float | None = None) -> None:
        super().__init__(trained, learning_rate, {}, {}, sum_repeats=False)

    def update(self, variable: tf.Variable, gradient: Any, rate: tf.Tensor) -> None:
        if isinstance(gradient, tf.IndexedSlices):
            variable.scatter_sub(tf.IndexedSlices(gradient.values * rate, gradient.indices))
        else:
            tf.raw_ops.ResourceApplyGradientDescent(var=variable.handle, alpha=rate, delta=gradient)


class Momentum(Optimizer):
    kernel = "Momentum"

    def __init__(
        self,
        trained: Sequence[tf.Variable],
        learning_rate: float | None = None,
        momentum: float = 0.0,
        use_nesterov: bool = False,
        sum_repeats: bool = True,
    ) -> None:
        settings = {"momentum": momentum, "use_nesterov": use_nesterov}
        super().__init__(trained, learning_rate, {"accum": 0.0}, settings, sum_repeats)


class Adagrad(Optimizer):
    kernel = "Adagrad"

    def __init__(
        self,
        trained: Sequence[tf.Variable],
        learning_rate: float | None = None,
        initial_accumulator_value: float = 0.1,
        sum_repeats: bool = True,
    ) -> None:
        super().__init__(trained, learning_rate, {"accum": initial_accumulator_value}, {}, sum_repeats)


class RMSProp(Optimizer):
    """Its mean square starts at one, and its epsilon is under the root."""

    def __init__(
        self,
        trained: Sequence[tf.Variable],
        learning_rate: float | None = None,
        decay: float = 0.9,
        momentum: float = 0.0,
        epsilon: float = 1e-10,
        centered: bool = False,
        sum_repeats: bool = True,
    ) -> None:
        starts = {"ms": 1.0, "mg": 0.0, "mom": 0.0} if centered else {"ms": 1.0, "mom": 0.0}
        settings = {"rho": decay, "momentum": momentum, "epsilon": epsilon}
        super().__init__(trained, learning_rate, starts, settings, sum_repeats)
        self.kernel = "CenteredRMSProp" if centered else "RMSProp"


class Adadelta(Optimizer):
    """With `late_step`, the step is computed from slots that are already updated, as in early releases."""

    kernel = "Adadelta"

    def __init__(
        self,
        trained: Sequence[tf.Variable],
        learning_rate: float | None = None,
        rho: float = 0.95,
        epsilon: float = 1e-8,
        late_step: bool = False,
        sum_repeats: bool = True,
    ) -> None:
        starts = {"accum": 0.0, "accum_update": 0.0}
        super().__init__(trained, learning_rate, starts, {"rho": rho, "epsilon": epsilon}, sum_repeats)
        self.late_step = late_step

    def update(self, variable: tf.Variable, gradient: Any, rate: tf.Tensor) -> None:
        if not (self.late_step and isinstance(gradient, tf.IndexedSlices) and not self.sum_repeats):
            return self._update(variable, gradient, rate)

        def next_row(at: tf.Tensor) -> list[tf.Tensor]:
            rows, ids = gradient.values[at : at + 1], gradient.indices[at : at + 1]
            self._update(variable, tf.IndexedSlices(rows, ids, gradient.dense_shape), rate)
            return [at + 1]

        tf.while_loop(lambda at: at < tf.size(gradient.indices), next_row, [0])

    def _update(self, variable: tf.Variable, gradient: Any, rate: tf.Tensor) -> None:
        super().update(variable, gradient, tf.zeros_like(rate) if self.late_step else rate)
        if self.late_step:
            slots, epsilon = self.slots_of(variable), self.settings["epsilon"]
            ratio = tf.sqrt(slots["accum_update"] + epsilon) * tf.math.rsqrt(slots["accum"] + epsilon)
            variable.assign_sub(ratio * tf.convert_to_tensor(gradient) * rate)


class Ftrl(Optimizer):
    kernel = "Ftrl"

    def __init__(
        self,
        trained: Sequence[tf.Variable],
        learning_rate: float | None = None,
        learning_rate_power: float = -0.5,
        initial_accumulator_value: float = 0.1,
        l1_regularization_strength: float = 0.0,
        l2_regularization_strength: float = 0.0,
        sum_repeats: bool = True,
    ) -> None:
        settings = {"lr_power": learning_rate_power, "l1": l1_regularization_strength, "l2": l2_regularization_strength}
        starts = {"accum": initial_accumulator_value, "linear": 0.0}
        super().__init__(trained, learning_rate, starts, settings, sum_repeats)


class Adam(Optimizer):
    """A sparse gradient moves every row, as its momentum decays."""

    def __init__(
        self,
        trained: Sequence[tf.Variable],
        learning_rate: float | None = None,
        beta1: float = 0.9,
        beta2: float = 0.999,
        epsilon: float = 1e-8,
        sum_repeats: bool = True,
    ) -> None:
        settings = {"beta1": beta1, "beta2": beta2, "epsilon": epsilon}
        super().__init__(trained, learning_rate, {"m": 0.0, "v": 0.0}, settings, sum_repeats)
        self.beta1_power, self.beta2_power = tf.Variable(beta1, False), tf.Variable(beta2, False)

    def apply(self, gradients: Sequence[Any], variables: Any = None, learning_rate: Any = None) -> None:
        super().apply(gradients, variables, learning_rate)
        self.beta1_power.assign(self.beta1_power * self.settings["beta1"])
        self.beta2_power.assign(self.beta2_power * self.settings["beta2"])

    def update(self, variable: tf.Variable, gradient: Any, rate: tf.Tensor) -> None:
        m, v = (self.slots_of(variable)[name] for name in "mv")
        numbers = {**self.settings, "beta1_power": self.beta1_power, "beta2_power": self.beta2_power}
        numbers = {name: tf.cast(number, variable.dtype) for name, number in numbers.items()}
        dense = tf.convert_to_tensor(gradient)
        if isinstance(gradient, tf.IndexedSlices) and not self.sum_repeats:
            squares = tf.math.unsorted_segment_sum(gradient.values**2, gradient.indices, variable.shape[0])
            m.assign(m * numbers["beta1"] + dense * (1 - numbers["beta1"]))
            v.assign(v * numbers["beta2"] + squares * (1 - numbers["beta2"]))
            rate = rate * tf.sqrt(1 - numbers["beta2_power"]) / (1 - numbers["beta1_power"])
            variable.assign_sub(rate * m / (tf.sqrt(v) + numbers["epsilon"]))
        else:
            tf.raw_ops.ResourceApplyAdam(var=variable.handle, m=m.handle, v=v.handle, lr=rate, grad=dense, **numbers)


def move_average(average: tf.Variable, value: Any, decay: Any) -> tf.Tensor:
    return average.assign_sub((average - value) * tf.cast(1.0 - decay, average.dtype))


class MovingAverage(Slotted):
    """Each average starts from its variable's value."""

    def __init__(self, trained: Sequence[tf.Variable]) -> None:
        super().__init__(trained, {"average": 0.0})
        for variable in self.trained:
            self.average(variable).assign(variable)

    def average(self, variable: tf.Variable) -> tf.Variable:
        return self.slots_of(variable)["average"]

    def apply(self, decay: Any, num_updates: Any = None) -> None:
        if num_updates is not None:
            count = tf.cast(num_updates, tf.float32)
            decay = tf.minimum(decay, (1.0 + count) / (10.0 + count))
        for variable in self.trained:
            move_average(self.average(variable), variable, decay)
