"""BatchNormalization, which from 1.2 to 1.4 chose between training and inference with `where`, and else with `cond`."""

from collections.abc import Callable
from typing import Any

from tf1compat.backend.active import before, options, since
from tf1compat.changes.faithful import tf
from tf1compat.changes.layers import utils
from tf1compat.changes.layers.batch_statistics import BatchStatistics
from tf1compat.changes.layers.inner_names import tensorflow_member
from tf1compat.changes.layers.utils import constant_value, smart_cond
from tf1compat.changes.registry import provides


def _select(training: Any, if_training: Callable[[], Any], otherwise: Callable[[], Any]) -> Any:
    known = constant_value(training)
    if known is not None:
        return if_training() if known else otherwise()
    choices = [tf.expand_dims(choice(), 0) for choice in (if_training, otherwise)]
    return tf.squeeze(tf.where(tf.reshape(training, [1]), *choices), [0])


def assign_moving_average(variable: Any, value: Any, decay: Any) -> Any:
    assign = tensorflow_member("python.training.moving_averages", "assign_moving_average")
    return assign(variable, value, decay, zero_debias=False)


class _AlwaysUpdating(BatchStatistics):
    """Its updates took the batch's statistics even while `training` was fed as false."""

    def _may_fuse(self) -> bool:
        return False

    def call(self, inputs: Any, training: Any = False) -> Any:  # type: ignore[override]
        # Python 3 compared a list with a range, and so broadcast over the last axis too.
        broadcasts = self._axes != [self._rank - 1] or not options().python2

        def spread(*values: Any) -> list[Any]:
            return [tf.reshape(one, self._spread_shape) if broadcasts and one is not None else one for one in values]

        def normalized(mean: Any, variance: Any) -> Any:
            return tf.nn.batch_normalization(inputs, mean, variance, offset, scale, self.epsilon)

        offset, scale = spread(self.beta, self.gamma)
        if constant_value(training) is not False:
            axes = [axis for axis in range(self._rank) if axis not in self._axes]
            moments = tf.nn.moments(inputs, axes, keep_dims=broadcasts)
            targets = [tf.reshape(moment, [-1]) if broadcasts else moment for moment in moments]
            for average, target in zip((self.moving_mean, self.moving_variance), [] if self._updates else targets):
                self.add_update(assign_moving_average(average, target, self.momentum), inputs)
        return smart_cond(
            training, lambda: normalized(*moments), lambda: normalized(*spread(self.moving_mean, self.moving_variance))
        )


class _Selecting(BatchStatistics):
    def _may_fuse(self) -> bool:
        return self.beta_regularizer is None and self.gamma_regularizer is None

    def _renorm_variables(self, shape: list[int]) -> dict[str, tuple[list[int], Any]]:
        sizes = {"mean": shape, "mean_weight": [], "stddev": shape, "stddev_weight": []}
        return {f"renorm_{name}": (size, utils.zeros) for name, size in sizes.items()}

    def call(self, inputs: Any, training: Any = False) -> Any:  # type: ignore[override]
        if self.fused:
            return self._call_fused(inputs, training)
        mean, variance, scale, offset = self.moving_mean, self.moving_variance, self.gamma, self.beta
        if constant_value(training) is not False:
            moments = tf.nn.moments(inputs, [axis for axis in range(self._rank) if axis not in self._axes])
            mean = _select(training, lambda: moments[0], lambda: self.moving_mean)
            variance = _select(training, lambda: moments[1], lambda: self.moving_variance)
            targets = mean, variance
            if self.renorm:
                scale, offset, targets = self._renormalize(mean, variance, training)
            decay = _select(training, lambda: self.momentum, lambda: 1.0)
            for average, target in zip((self.moving_mean, self.moving_variance), targets):
                self.add_update(assign_moving_average(average, target, decay), inputs)
        return tf.nn.batch_normalization(inputs, *map(self._spread, (mean, variance, offset, scale)), self.epsilon)

    def _call_fused(self, inputs: Any, training: Any) -> Any:
        outputs, *moments = self._fused_op(inputs, training)
        known = constant_value(training)
        if before("1.4"):
            if known is not False:
                decay = _select(training, lambda: self.momentum, lambda: 1.0)
                for average, value in zip((self.moving_mean, self.moving_variance), moments):
                    self.add_update(assign_moving_average(average, value, decay), inputs)
            return outputs
        choose = _select if before("1.5") else smart_cond
        share = choose(training, lambda: 1.0 - self.momentum, lambda: 0.0) if known is None else 1.0 - self.momentum
        share = tf.convert_to_tensor(share)
        if known is not False:
            for average, value in zip((self.moving_mean, self.moving_variance), moments):
                with tf.name_scope("AssignMovingAvg") as scope, tf.colocate_with(average):
                    step = tf.multiply(tf.subtract(average.read_value(), value), share)
                    self.add_update(tf.assign_sub(average, step, name=scope), inputs)
        return outputs

    def _renormalize(self, mean: Any, variance: Any, training: Any) -> tuple[Any, Any, tuple[Any, Any]]:
        """The corrected scale and offset, and what the moving averages should follow."""
        states = [
            (getattr(self, f"renorm_{name}"), getattr(self, f"renorm_{name}_weight")) for name in ("mean", "stddev")
        ]
        batch = [mean, tf.sqrt(variance + self.epsilon)]
        center, spread = (total + (1.0 - weight) * value for (total, weight), value in zip(states, batch))
        r, d = batch[1] / spread, (mean - center) / spread
        with tf.control_dependencies([r, d]):
            batch = [tf.identity(value) for value in batch]
        clipped = self._clipped(r, d)
        r = _select(training, lambda: clipped[0], lambda: tf.ones_like(clipped[0]))
        d = _select(training, lambda: clipped[1], lambda: tf.zeros_like(clipped[1]))
        decay = _select(training, lambda: self.renorm_momentum, lambda: 1.0)
        debiased = []
        for (total, weight), value in zip(states, batch):
            value = tf.identity(value)
            with tf.control_dependencies([value]):
                one = tf.constant(1.0, weight.dtype)
            debiased.append(assign_moving_average(total, value, decay) / assign_moving_average(weight, one, decay))
        targets = debiased[0], tf.square(debiased[1]) - self.epsilon
        scale, offset = tf.stop_gradient(r, "renorm_r"), tf.stop_gradient(d, "renorm_d")
        return *_followed_by(scale, offset, self.gamma, self.beta), targets


def _followed_by(scale: Any, offset: Any, next_scale: Any, next_offset: Any) -> tuple[Any, Any]:
    """One affine map that does the work of two."""
    if next_scale is not None:
        scale, offset = scale * next_scale, offset * next_scale
    return scale, offset if next_offset is None else offset + next_offset


def _or_neutral(training: Any, scale: Any, offset: Any) -> tuple[Any, Any]:
    return (
        smart_cond(training, lambda: scale, lambda: tf.ones_like(scale)),
        smart_cond(training, lambda: offset, lambda: tf.zeros_like(offset)),
    )


def _move(average: Any, value: Any, momentum: Any) -> Any:
    with tf.name_scope("AssignMovingAvg") as scope, tf.colocate_with(average):
        dtype = average.dtype.base_dtype
        share = tf.cast(tf.convert_to_tensor(1.0 - momentum, name="decay"), dtype)
        return tf.assign_sub(average, (average - tf.cast(value, dtype)) * share, name=scope)


class _Branching(_Selecting):
    """Its renormalization stayed that of the generation before until 1.15."""

    def _may_fuse(self) -> bool:
        return True

    def _parameter_dtype(self) -> Any:
        return tf.float32 if self.dtype in ("float16", "bfloat16") else super()._parameter_dtype()

    def _renorm_variables(self, shape: list[int]) -> dict[str, tuple[list[int], Any]]:
        if before("1.15"):
            return super()._renorm_variables(shape)

        def stddev(*arguments: Any, **keywords: Any) -> Any:
            return tf.sqrt(self.moving_variance_initializer(*arguments, **keywords))

        starts = {"moving_stddev": stddev, "renorm_mean": self.moving_mean_initializer, "renorm_stddev": stddev}
        return {name: (shape, start) for name, start in starts.items()}

    def call(self, inputs: Any, training: Any = False) -> Any:  # type: ignore[override]
        training = utils.given_or_phase(training)
        if self.fused:
            return self._call_fused(inputs, training)
        if self.renorm and before("1.15"):
            if self.virtual_batch_size is not None or self.adjustment or len(self._axes) > 1:
                raise NotImplementedError("before 1.15, tf1compat has renorm only by itself and along one axis")
            return super().call(inputs, training)
        if self.virtual_batch_size is None:
            return self._call_unfused(inputs, training, self._axes)
        example = inputs.shape.as_list()[1:]
        grouped = tf.reshape(inputs, [self.virtual_batch_size, -1, *example])
        outputs = self._call_unfused(grouped, training, [1, *(axis + 1 for axis in self._axes)])
        return tf.reshape(outputs, [-1, *example])

    def _call_fused(self, inputs: Any, training: Any) -> Any:
        if before("1.8"):
            return super()._call_fused(inputs, training)
        outputs, mean, variance = self._fused_op(inputs, training)
        known = constant_value(training)
        if known is None:
            momentum = smart_cond(training, lambda: self.momentum, lambda: 1.0)
        else:
            momentum = tf.convert_to_tensor(self.momentum)
        if known is not False:
            self.add_update(_move(self.moving_mean, mean, momentum), inputs)
            self.add_update(_move(self.moving_variance, variance, momentum), inputs)
        return outputs

    def _call_unfused(self, inputs: Any, training: Any, kept_axes: list[int]) -> Any:
        scale, offset = self._spread(self.gamma), self._spread(self.beta)
        mean, variance = self.moving_mean, self.moving_variance
        if constant_value(training) is not False:
            if self.adjustment:
                adjustment = _or_neutral(training, *self.adjustment(tf.shape(inputs)))
                scale, offset = _followed_by(*adjustment, scale, offset)
            axes = [axis for axis in range(inputs.shape.ndims) if axis not in kept_axes]
            moments = tf.nn.moments(tf.cast(inputs, self._parameter_dtype()), axes, keep_dims=len(kept_axes) > 1)
            mean = smart_cond(training, lambda: moments[0], lambda: tf.convert_to_tensor(self.moving_mean))
            variance = smart_cond(training, lambda: moments[1], lambda: tf.convert_to_tensor(self.moving_variance))
            targets = [mean, variance]
            if self.virtual_batch_size is not None:
                targets = [tf.reduce_mean(target, 1, keepdims=True) for target in targets]
            if self.renorm:
                correction, targets = self._correct(*targets, training)  # type: ignore[call-arg]
                scale, offset = _followed_by(*correction, scale, offset)  # type: ignore[call-arg]
            self._follow(inputs, training, *targets)
        mean, variance, offset, scale = (
            None if value is None else tf.cast(value, inputs.dtype.base_dtype)
            for value in (mean, variance, offset, scale)
        )
        outputs = tf.nn.batch_normalization(inputs, *map(self._spread, (mean, variance)), offset, scale, self.epsilon)
        outputs.set_shape(inputs.shape)
        return outputs

    def _follow(self, inputs: Any, training: Any, mean: Any, variance: Any) -> None:
        def move_variance() -> Any:
            if not self.renorm:
                return _move(self.moving_variance, variance, self.momentum)
            stddev = _move(self.moving_stddev, tf.sqrt(variance + self.epsilon), self.momentum)
            return tf.assign(self.moving_variance, tf.nn.relu(stddev * stddev - self.epsilon), name="AssignNewValue")

        moved = smart_cond(training, lambda: _move(self.moving_mean, mean, self.momentum), lambda: self.moving_mean)
        self.add_update([moved, smart_cond(training, move_variance, lambda: self.moving_variance)], inputs)

    def _correct(self, mean: Any, variance: Any, training: Any) -> tuple[list[Any], list[Any]]:
        """The correction as a scale and an offset, and the moments, held back until the correction is known."""

        def update(average: Any, value: Any) -> Any:
            value = tf.identity(value)
            return smart_cond(
                training, lambda: _move(average, value, self.renorm_momentum), lambda: tf.identity(average)
            )

        stddev = tf.sqrt(variance + self.epsilon)
        spread = tf.maximum(self.renorm_stddev, tf.sqrt(self.epsilon))
        r, d = stddev / spread, (mean - self.renorm_mean) / spread
        with tf.control_dependencies([r, d]):
            mean, stddev = tf.identity(mean), tf.identity(stddev)
        r, d = _or_neutral(training, *self._clipped(r, d))
        with tf.control_dependencies([update(self.renorm_mean, mean), update(self.renorm_stddev, stddev)]):
            moments = [tf.identity(mean), tf.identity(variance)]
        return [self._spread(tf.stop_gradient(r, "renorm_r")), self._spread(tf.stop_gradient(d, "renorm_d"))], moments


_Generation: Any = _Branching if since("1.5") else _Selecting if since("1.2") else _AlwaysUpdating


@provides("layers.BatchNormalization")
class BatchNormalization(_Generation):
    pass
