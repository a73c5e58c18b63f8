"""What the two generations of BatchNormalization share: the arguments, the variables and the fused op."""

import contextlib
from collections.abc import Iterator
from typing import Any

from tf1compat.backend.active import before, since
from tf1compat.changes.faithful import tf
from tf1compat.changes.layers import utils
from tf1compat.changes.layers.core import Weighted
from tf1compat.changes.layers.input_checks import Demands


@contextlib.contextmanager
def unpartitioned(scope: Any) -> Iterator[None]:
    """Moving averages cannot be partitioned."""
    partitioner = scope.partitioner
    scope.set_partitioner(None)
    try:
        yield
    finally:
        scope.set_partitioner(partitioner)


class BatchStatistics(Weighted):
    gamma: Any
    beta: Any
    _gamma: Any
    _beta: Any
    _bessels_correction_test_only = True  # Old code turns it off to make the fused variance the plain one.
    roles = {"beta": utils.zeros, "gamma": utils.ones, "moving_mean": utils.zeros, "moving_variance": utils.ones}

    def __init__(
        self,
        axis: Any = -1,
        momentum: Any = 0.99,
        epsilon: float = 0.001,
        center: bool = True,
        scale: bool = True,
        *,
        renorm: bool = False,
        renorm_clipping: Any = None,
        renorm_momentum: Any = 0.99,
        fused: bool | None = None,
        virtual_batch_size: int | None = None,
        adjustment: Any = None,
        **kwargs: Any,
    ) -> None:
        super().__init__(**kwargs)
        if not isinstance(axis, (int, list)):
            raise TypeError(f"axis must be an int or a list, not {axis!r}")
        self.axis, self.momentum, self.epsilon, self.center, self.scale = axis, momentum, epsilon, center, scale
        self.renorm, self.renorm_clipping, self.renorm_momentum = renorm, renorm_clipping or {}, renorm_momentum
        if renorm and set(self.renorm_clipping) - {"rmin", "rmax", "dmax"}:
            raise ValueError(f"renorm_clipping takes the keys rmin, rmax and dmax, not {sorted(renorm_clipping)}")
        self.fused = fused or (fused is None and since("1.4"))
        self.virtual_batch_size, self.adjustment = virtual_batch_size, adjustment

    def build(self, input_shape: Any) -> None:
        shape = self._parameter_shape(tf.TensorShape(input_shape))
        plain = not self.renorm and self.virtual_batch_size is None and self.adjustment is None
        self.fused = self.fused and plain and self._rank == 4 and self._axes in ([1], [3]) and self._may_fuse()
        dtype = self._parameter_dtype()
        roles = [("beta", self.center, 0.0), ("gamma", self.scale, 1.0)]
        for role, is_used, neutral in roles if before("1.4") else reversed(roles):
            weight = self._add(role, shape, dtype=dtype) if is_used else None
            setattr(self, role, weight)
            setattr(self, f"_{role}", tf.constant(neutral, dtype, shape) if self.fused and not is_used else weight)
        with unpartitioned(self._scope or tf.get_variable_scope()):
            self.moving_mean = self._add("moving_mean", shape, dtype=dtype, trainable=False)
            self.moving_variance = self._add("moving_variance", shape, dtype=dtype, trainable=False)
            if self.renorm:
                for name, (size, initializer) in self._renorm_variables(shape).items():
                    setattr(self, name, self.add_weight(name, size, dtype, initializer, trainable=False))
        self.built = True

    def _parameter_shape(self, input_shape: Any) -> list[int]:
        if not input_shape.ndims:
            raise ValueError(f"the input of layer {self.name} has undefined rank")
        sizes = input_shape.as_list()
        self._rank = len(sizes)
        self._axes = [axis + self._rank * (axis < 0) for axis in tf.nest.flatten(self.axis)]
        if len(set(self._axes) & set(range(self._rank))) != len(self._axes):
            raise ValueError(f"axis {self.axis} of layer {self.name} does not fit an input of shape {input_shape}")
        if any(sizes[axis] is None for axis in self._axes):
            raise ValueError(f"Input has undefined `axis` dimension: axis {self.axis} of shape {input_shape}")
        self.input_spec = Demands(ndim=self._rank, axes={axis: sizes[axis] for axis in self._axes})
        self._spread_shape = [size if axis in self._axes else 1 for axis, size in enumerate(sizes)]
        if self.virtual_batch_size is None:
            return self._spread_shape if len(self._axes) > 1 else [sizes[self._axes[0]]]
        if self.virtual_batch_size <= 0 or 0 in self._axes or self.adjustment is not None:
            raise ValueError("virtual_batch_size must be positive, and goes with neither axis 0 nor an adjustment")
        return [1, *self._spread_shape]

    def _may_fuse(self) -> bool:
        return True

    def _parameter_dtype(self) -> Any:
        return tf.as_dtype(self.dtype or tf.float32)

    def _renorm_variables(self, shape: list[int]) -> dict[str, tuple[list[int], Any]]:
        raise NotImplementedError

    def _fused_op(self, inputs: Any, training: Any) -> tuple[Any, Any, Any]:
        def normalize(**statistics: Any) -> Any:
            layout = "NCHW" if self._axes == [1] else "NHWC"
            return tf.nn.fused_batch_norm(
                inputs, self._gamma, self._beta, epsilon=self.epsilon, data_format=layout, **statistics
            )

        outputs, mean, variance = utils.smart_cond(
            training,
            normalize,
            lambda: normalize(mean=self.moving_mean, variance=self.moving_variance, is_training=False),
        )
        if not self._bessels_correction_test_only:
            count = tf.cast(tf.size(inputs) // tf.size(variance), variance.dtype)
            variance *= (count - 1) / count
        return outputs, mean, variance

    def _spread(self, values: Any) -> Any:
        """Reshapes one value per channel so that it broadcasts, unless the channels are last."""
        if values is None or values.shape.ndims != 1 or self._axes == [self._rank - 1]:
            return values
        return tf.reshape(values, self._spread_shape)

    def _clipped(self, r: Any, d: Any) -> tuple[Any, Any]:
        low, high, reach = map(self.renorm_clipping.get, ("rmin", "rmax", "dmax"))
        r = r if low is None else tf.maximum(r, low)
        r = r if high is None else tf.minimum(r, high)
        return r, d if reach is None else tf.minimum(tf.maximum(d, -reach), reach)

    def compute_output_shape(self, input_shape: Any) -> Any:
        return input_shape
