"""Bijectors that rearrange an event, or map matrices."""

from typing import Any

import numpy as np
import tensorflow.compat.v1 as tf

from tf1compat.backend.internals import Bijector
from tf1compat.changes.contrib.distributions import bijectors
from tf1compat.changes.contrib.distributions.bijectors import Map, member

member(Bijector)


@member
class AbsoluteValue(Map):
    """Not one to one: its inverse is the pair of both candidates."""

    _is_injective = False

    def _forward(self, x: Any) -> Any:
        return tf.abs(x)

    def _inverse(self, y: Any) -> Any:
        return -y, y

    def _inverse_log_det_jacobian(self, y: Any) -> Any:
        return (tf.zeros([], y.dtype),) * 2


@member
class FillTriangular(Map):
    def __init__(self, upper: bool = False, validate_args: bool = False, name: Any = "fill_triangular") -> None:
        self._upper = upper
        super().__init__(validate_args, name, forward_min_event_ndims=1, inverse_min_event_ndims=2)

    def _forward(self, x: Any) -> Any:
        return bijectors.fill_triangular(x, self._upper)

    def _inverse(self, y: Any) -> Any:
        return bijectors.fill_triangular_inverse(y, self._upper)

    def _forward_log_det_jacobian(self, x: Any) -> Any:
        return tf.zeros_like(x[..., 0])

    def _inverse_log_det_jacobian(self, y: Any) -> Any:
        return tf.zeros_like(y[..., 0, 0])


@member
class TransformDiagonal(Map):
    _rank = 2

    def __init__(self, diag_bijector: Any, validate_args: bool = False, name: Any = "transform_diagonal") -> None:
        self._of_diagonal = diag_bijector
        super().__init__(validate_args, name)

    def _forward(self, x: Any) -> Any:
        return tf.matrix_set_diag(x, self._of_diagonal.forward(tf.matrix_diag_part(x)))

    def _inverse(self, y: Any) -> Any:
        return tf.matrix_set_diag(y, self._of_diagonal.inverse(tf.matrix_diag_part(y)))

    def _forward_log_det_jacobian(self, x: Any) -> Any:
        return self._of_diagonal.forward_log_det_jacobian(tf.matrix_diag_part(x), 1)


@member
class ScaleTriL(Map):
    def __init__(
        self, diag_bijector: Any = None, diag_shift: Any = 1e-5, validate_args: bool = False, name: Any = "scale_tril"
    ) -> None:
        positive = diag_bijector or bijectors.Softplus()
        if diag_shift is not None:
            positive = bijectors.Chain([bijectors.AffineScalar(diag_shift), positive])
        self._fill, self._diagonal = FillTriangular(), TransformDiagonal(positive)
        super().__init__(validate_args, name, forward_min_event_ndims=1, inverse_min_event_ndims=2)

    def _forward(self, x: Any) -> Any:
        return self._diagonal.forward(self._fill.forward(x))

    def _inverse(self, y: Any) -> Any:
        return self._fill.inverse(self._diagonal.inverse(y))

    def _forward_log_det_jacobian(self, x: Any) -> Any:
        return self._diagonal.forward_log_det_jacobian(self._fill.forward(x), 2)

    def _inverse_log_det_jacobian(self, y: Any) -> Any:
        return self._diagonal.inverse_log_det_jacobian(y, 2)


@member
class MatrixInverseTriL(Map):
    _rank = 2

    def _forward(self, x: Any) -> Any:
        return tf.matrix_triangular_solve(x, tf.matrix_diag(tf.ones_like(x[..., 0])))

    _inverse = _forward

    def _forward_log_det_jacobian(self, x: Any) -> Any:
        side = tf.cast(tf.shape(x)[-1], x.dtype)
        # As the old release had it; the true factor is side + 1.
        return -2 * side * tf.reduce_sum(tf.log(tf.abs(tf.matrix_diag_part(x))), -1)


@member
class Reshape(Map):
    def __init__(
        self, event_shape_out: Any, event_shape_in: Any = (-1,), validate_args: bool = False, name: Any = None
    ) -> None:
        self._in, self._out = (tf.convert_to_tensor(shape, tf.int32) for shape in (event_shape_in, event_shape_out))
        ranks = {"forward_min_event_ndims": int(self._in.shape[0]), "inverse_min_event_ndims": int(self._out.shape[0])}
        super().__init__(validate_args, name, is_constant_jacobian=True, **ranks)

    @staticmethod
    def _reshaped(x: Any, old: Any, new: Any) -> Any:
        return tf.reshape(x, tf.concat([tf.shape(x)[: -int(old.shape[0]) or None], new], 0))

    def _forward(self, x: Any) -> Any:
        return self._reshaped(x, self._in, self._out)

    def _inverse(self, y: Any) -> Any:
        return self._reshaped(y, self._out, self._in)

    def _forward_log_det_jacobian(self, x: Any) -> Any:
        return tf.zeros([], x.dtype)

    _inverse_log_det_jacobian = _forward_log_det_jacobian


@member
def masked_dense(
    inputs: Any,
    units: int,
    num_blocks: Any = None,
    exclusive: bool = False,
    kernel_initializer: Any = None,
    reuse: Any = None,
    name: Any = None,
    **options: Any,
) -> Any:
    """Each block of outputs sees the blocks of inputs before it, and its own unless `exclusive`."""
    from tf1compat.changes.faithful import tf as old

    width = int(inputs.shape[-1])
    rows, columns = width // num_blocks, units // num_blocks
    mask = np.zeros([width, units], np.float32)
    for block in range(num_blocks):
        mask[block * rows : (block + 1) * rows, (block + exclusive) * columns :] = 1
    unmasked = kernel_initializer or old.glorot_normal_initializer()

    def initialize(shape: Any, dtype: Any = None, partition_info: Any = None) -> Any:
        return mask * unmasked(shape, dtype, partition_info)

    options |= {"kernel_initializer": initialize, "kernel_constraint": lambda kernel: mask * kernel}
    with tf.name_scope(name, "masked_dense", [inputs]):
        return old.layers.dense(inputs, units, name=name, reuse=reuse, **options)


@member
def masked_autoregressive_default_template(
    hidden_layers: Any,
    shift_only: bool = False,
    activation: Any = tf.nn.relu,
    log_scale_min_clip: float = -5.0,
    log_scale_max_clip: float = 3.0,
    log_scale_clip_gradient: bool = False,
    name: Any = None,
    **options: Any,
) -> Any:
    def network(inputs: Any) -> Any:
        width, x = int(inputs.shape[-1]), inputs[None] if inputs.shape.ndims == 1 else inputs
        for index, units in enumerate(hidden_layers):
            x = masked_dense(x, units, width, index == 0, activation=activation, **options)
        x = masked_dense(x, (2 - shift_only) * width, width, **options)
        if shift_only:
            return tf.reshape(x, tf.shape(inputs)), None
        shift, log_scale = tf.unstack(tf.reshape(x, tf.concat([tf.shape(inputs), [2]], 0)), 2, -1)
        clipped = tf.clip_by_value(log_scale, log_scale_min_clip, log_scale_max_clip)
        return shift, clipped if log_scale_clip_gradient else log_scale + tf.stop_gradient(clipped - log_scale)

    return tf.make_template(name or "masked_autoregressive_default_template", network)
