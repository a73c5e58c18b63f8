"""Invertible maps with their Jacobians."""

import functools
import math
from typing import Any

import tensorflow.compat.v1 as tf

from tf1compat.backend import lookup
from tf1compat.backend.active import before
from tf1compat.backend.internals import Bijector
from tf1compat.changes.registry import provides
from tf1compat.seeds.counter import doubt

member = provides(
    "contrib.distributions.bijectors.{}",
    "distributions.bijectors.{}",
    "contrib.distributions.bijector.{}",
    own_signature=True,
)
fill_triangular = lookup.current("python.ops.distributions.util.fill_triangular")
fill_triangular_inverse = lookup.current("python.ops.distributions.util.fill_triangular_inverse")
softplus_inverse = lookup.current("python.ops.distributions.util.softplus_inverse")


class Map(Bijector):
    """Before 1.8 a bijector was told the rank of an event when it was made, and now it is told with each call."""

    _rank = 0

    def __init__(self, validate_args: bool = False, name: Any = None, event_ndims: Any = None, **options: Any) -> None:
        options.setdefault("forward_min_event_ndims", self._rank)
        super().__init__(validate_args=validate_args, name=name, **options)
        self._event_ndims = options["forward_min_event_ndims"] if event_ndims is None else event_ndims

    if before("1.8"):

        def forward_log_det_jacobian(self, x: Any, event_ndims: Any = None, **options: Any) -> Any:
            return super().forward_log_det_jacobian(
                x, self._event_ndims if event_ndims is None else event_ndims, **options
            )

        def inverse_log_det_jacobian(self, y: Any, event_ndims: Any = None, **options: Any) -> Any:
            return super().inverse_log_det_jacobian(
                y, self._event_ndims if event_ndims is None else event_ndims, **options
            )


def _simple(name: str, forward: Any, inverse: Any, log_slope: Any, rank: int = 0, **defaults: Any) -> Any:
    """A class from three functions of a value and the parameters, whose names and defaults follow."""

    def __init__(self: Any, *arguments: Any, **options: Any) -> None:
        given = {
            **defaults,
            **dict(zip(defaults, arguments)),
            **{key: options.pop(key) for key in defaults if key in options},
        }
        self._settings = [
            tf.convert_to_tensor(defaults[key] if value is None else value) for key, value in given.items()
        ]
        self.__dict__.update(zip(given, self._settings))
        Map.__init__(self, *arguments[len(defaults) :], **options)

    def method(function: Any) -> Any:
        return lambda self, x: function(x, *(tf.cast(value, x.dtype) for value in self._settings))

    members = dict(
        zip(("_forward", "_inverse", "_forward_log_det_jacobian"), map(method, (forward, inverse, log_slope)))
    )
    return member(type(Bijector)(name, (Map,), {"__init__": __init__, "_rank": rank, **members}))


def _sinh_arcsinh_slope(x: Any, skewness: Any, weight: Any) -> Any:
    return tf.log(tf.cosh((tf.asinh(x) + skewness) * weight) * weight) - 0.5 * tf.log1p(tf.square(x))


def _kumaraswamy_slope(x: Any, first: Any, second: Any) -> Any:
    return (
        (1 / first - 1) * tf.log1p(-((1 - x) ** (1 / second)))
        + (1 / second - 1) * tf.log1p(-x)
        - tf.log(first * second)
    )


def _log_power(x: Any, power: Any) -> Any:
    return tf.where_v2(tf.equal(power, 0), x, tf.div_no_nan(tf.log1p(x * power), power))


def _pad_last(x: Any) -> Any:
    return tf.concat([x, tf.zeros_like(x[..., :1])], -1)


Identity = _simple("Identity", tf.identity, tf.identity, tf.zeros_like)
Exp = _simple("Exp", tf.exp, tf.log, tf.identity)
Square = _simple("Square", tf.square, tf.sqrt, lambda x: tf.log(2 * x))
Sigmoid = _simple(
    "Sigmoid", tf.sigmoid, lambda y: tf.log(y) - tf.log1p(-y), lambda x: -tf.nn.softplus(-x) - tf.nn.softplus(x)
)
Softsign = _simple("Softsign", tf.nn.softsign, lambda y: y / (1 - tf.abs(y)), lambda x: -2 * tf.log1p(tf.abs(x)))
Softplus = _simple(
    "Softplus",
    lambda x, c: c * tf.nn.softplus(x / c),
    lambda y, c: c * softplus_inverse(y / c),
    lambda x, c: -tf.nn.softplus(-x / c),
    hinge_softness=1.0,
)
AffineScalar = _simple(
    "AffineScalar",
    lambda x, a, b: x * b + a,
    lambda y, a, b: (y - a) / b,
    lambda x, a, b: tf.log(tf.abs(b)) + tf.zeros_like(x),
    shift=0.0,
    scale=1.0,
)
Gumbel = _simple(
    "Gumbel",
    lambda x, a, b: tf.exp(-tf.exp((a - x) / b)),
    lambda y, a, b: a - b * tf.log(-tf.log(y)),
    lambda x, a, b: (a - x) / b - tf.exp((a - x) / b) - tf.log(b),
    loc=0.0,
    scale=1.0,
)
SinhArcsinh = _simple(
    "SinhArcsinh",
    lambda x, s, w: tf.sinh((tf.asinh(x) + s) * w),
    lambda y, s, w: tf.sinh(tf.asinh(y) / w - s),
    _sinh_arcsinh_slope,
    skewness=0.0,
    tailweight=1.0,
)
Kumaraswamy = _simple(
    "Kumaraswamy",
    lambda x, a, b: (1 - (1 - x) ** (1 / b)) ** (1 / a),
    lambda y, a, b: 1 - (1 - y**a) ** b,
    _kumaraswamy_slope,
    concentration1=1.0,
    concentration0=1.0,
)
PowerTransform = _simple(
    "PowerTransform",
    lambda x, p: tf.exp(_log_power(x, p)),
    lambda y, p: tf.where_v2(tf.equal(p, 0), tf.log(y), tf.div_no_nan(tf.expm1(tf.log(y) * p), p)),
    lambda x, p: (1 - p) * _log_power(x, p),
    power=0.0,
)
SoftmaxCentered = _simple(
    "SoftmaxCentered",
    lambda x: tf.nn.softmax(_pad_last(x)),
    lambda y: tf.log(y[..., :-1]) - tf.log(y[..., -1:]),
    lambda x: tf.reduce_sum(tf.nn.log_softmax(_pad_last(x)), -1),
    rank=1,
)
SoftmaxCentered._forward_event_shape = lambda self, shape: tf.TensorShape([shape[-1] + 1])
SoftmaxCentered._forward_event_shape_tensor = lambda self, shape: shape[-1:] + 1
Ordered = _simple(
    "Ordered",
    lambda x: tf.concat([x[..., :1], tf.log(x[..., 1:] - x[..., :-1])], -1),
    lambda y: tf.cumsum(tf.concat([y[..., :1], tf.exp(y[..., 1:])], -1), -1),
    lambda x: -tf.reduce_sum(tf.log(x[..., 1:] - x[..., :-1]), -1),
    rank=1,
)
CholeskyOuterProduct = _simple(
    "CholeskyOuterProduct",
    lambda x: tf.matmul(tf.matrix_band_part(x, -1, 0), tf.matrix_band_part(x, -1, 0), adjoint_b=True),
    tf.cholesky,
    lambda x: tf.reduce_sum(
        math.log(2) + tf.cast(tf.range(tf.shape(x)[-1], 0, -1), x.dtype) * tf.log(tf.matrix_diag_part(x)), -1
    ),
    rank=2,
)
provides("distributions.bijectors.Bijector", own_signature=True)(Bijector)


@member
class Chain(Map):
    """Applies the last first."""

    def __init__(self, bijectors: Any = None, **options: Any) -> None:
        self.bijectors = list(bijectors or ())
        self._rank = max((one.forward_min_event_ndims for one in self.bijectors), default=0)
        super().__init__(**options)

    def _through(self, method: str, value: Any) -> Any:
        order = self.bijectors if method.startswith("inverse") else self.bijectors[::-1]
        return functools.reduce(lambda value, one: getattr(one, method)(value), order, value)

    _forward = functools.partialmethod(_through, "forward")
    _inverse = functools.partialmethod(_through, "inverse")
    _forward_event_shape = functools.partialmethod(_through, "forward_event_shape")
    _forward_event_shape_tensor = functools.partialmethod(_through, "forward_event_shape_tensor")

    def _inverse_log_det_jacobian(self, y: Any) -> Any:
        total = tf.zeros([], y.dtype)
        for one in self.bijectors:
            total, y = total + one.inverse_log_det_jacobian(y, self._rank), one.inverse(y)
        return total


@member
class Invert(Map):
    def __init__(self, bijector: Any, **options: Any) -> None:
        self.bijector, self._rank = bijector, bijector.inverse_min_event_ndims
        super().__init__(**options)
        self._forward, self._inverse = bijector.inverse, bijector.forward

    def _inverse_log_det_jacobian(self, y: Any) -> Any:
        return self.bijector.forward_log_det_jacobian(y, self._rank)


@member
class Inline(Map):
    def __init__(
        self, forward_fn: Any = None, inverse_fn: Any = None, inverse_log_det_jacobian_fn: Any = None, **options: Any
    ) -> None:
        functions = {
            "forward_fn": forward_fn,
            "inverse_fn": inverse_fn,
            "inverse_log_det_jacobian_fn": inverse_log_det_jacobian_fn,
        }
        doubt(f"tf.contrib.distributions.{type(self).__name__}")
        functions |= {key: options.pop(key) for key in list(options) if key.endswith("_fn")}
        super().__init__(**options)
        self.__dict__.update(
            {f"_{key.removesuffix('_fn')}": function for key, function in functions.items() if function}
        )


@member
class AffineLinearOperator(Map):
    _rank = 1

    def __init__(self, shift: Any = None, scale: Any = None, **options: Any) -> None:
        doubt(f"tf.contrib.distributions.{type(self).__name__}")
        self.shift, self.scale = 0.0 if shift is None else tf.convert_to_tensor(shift), scale
        super().__init__(**options)

    def _forward(self, x: Any) -> Any:
        return (x if self.scale is None else self.scale.matvec(x)) + self.shift

    def _inverse(self, y: Any) -> Any:
        return y - self.shift if self.scale is None else self.scale.solvevec(y - self.shift)

    def _forward_log_det_jacobian(self, x: Any) -> Any:
        return tf.zeros([], x.dtype) if self.scale is None else self.scale.log_abs_determinant()


@member
class Affine(AffineLinearOperator):
    def __init__(
        self,
        shift: Any = None,
        scale_identity_multiplier: Any = None,
        scale_diag: Any = None,
        scale_tril: Any = None,
        scale_perturb_factor: Any = None,
        scale_perturb_diag: Any = None,
        **options: Any,
    ) -> None:
        super().__init__(shift, None, **options)
        self._is_scalar = scale_diag is None and scale_tril is None and scale_perturb_factor is None
        self._multiplier = (
            scale_identity_multiplier
            if scale_identity_multiplier is not None
            else float(scale_diag is None and scale_tril is None)
        )
        if not self._is_scalar:
            diag = self._multiplier + (0.0 if scale_diag is None else tf.convert_to_tensor(scale_diag))
            if scale_tril is not None:
                self.scale = tf.linalg.LinearOperatorLowerTriangular(
                    tf.matrix_set_diag(scale_tril, tf.matrix_diag_part(scale_tril) + diag)
                )
            else:
                self.scale = tf.linalg.LinearOperatorDiag(
                    diag + (0.0 if scale_perturb_factor is None else tf.zeros_like(scale_perturb_factor)[..., 0])
                )
            if scale_perturb_factor is not None:
                self.scale = tf.linalg.LinearOperatorLowRankUpdate(self.scale, scale_perturb_factor, scale_perturb_diag)

    def _forward(self, x: Any) -> Any:
        return super()._forward(x * self._multiplier if self._is_scalar else x)

    def _inverse(self, y: Any) -> Any:
        return super()._inverse(y) / (self._multiplier if self._is_scalar else 1.0)

    def _forward_log_det_jacobian(self, x: Any) -> Any:
        if not self._is_scalar:
            return super()._forward_log_det_jacobian(x)
        return tf.log(tf.abs(tf.cast(self._multiplier, x.dtype))) * tf.cast(tf.shape(x)[-1], x.dtype)


@member
class Permute(Map):
    _rank = 1

    def __init__(self, permutation: Any, **options: Any) -> None:
        self.permutation = tf.convert_to_tensor(permutation)
        super().__init__(is_constant_jacobian=True, **options)

    def _forward(self, x: Any) -> Any:
        return tf.gather(x, self.permutation, axis=-1)

    def _inverse(self, y: Any) -> Any:
        return tf.gather(y, tf.invert_permutation(self.permutation), axis=-1)

    def _forward_log_det_jacobian(self, x: Any) -> Any:
        return tf.zeros([], x.dtype)


class _Flow(Map):
    """Shifts and scales by what a network makes of the output."""

    _rank = 1

    def _terms(self, y: Any) -> list[Any]:
        raise NotImplementedError

    def _inverse(self, y: Any) -> Any:
        shift, log_scale = self._terms(y)
        return (y - shift) * tf.exp(-log_scale)

    def _inverse_log_det_jacobian(self, y: Any) -> Any:
        return -tf.reduce_sum(self._terms(y)[1], -1)

    def _step(self, x: Any, y: Any) -> Any:
        shift, log_scale = self._terms(y)
        return x * tf.exp(log_scale) + shift


@member
class RealNVP(_Flow):
    def __init__(self, num_masked: int, shift_and_log_scale_fn: Any, **options: Any) -> None:
        self._num_masked, self._function = num_masked, shift_and_log_scale_fn
        super().__init__(**options)

    def _terms(self, y: Any) -> list[Any]:
        kept, rest = y[..., : self._num_masked], y[..., self._num_masked :]
        terms = self._function(kept, rest.shape[-1].value)
        return [
            tf.concat([tf.zeros_like(kept), tf.zeros_like(rest) + (0.0 if term is None else term)], -1)
            for term in terms
        ]

    def _forward(self, x: Any) -> Any:
        return self._step(x, x)


@member
class MaskedAutoregressiveFlow(_Flow):
    def __init__(self, shift_and_log_scale_fn: Any, unroll_loop: bool = False, **options: Any) -> None:
        self._function, self._unroll_loop = shift_and_log_scale_fn, unroll_loop
        super().__init__(**options)

    def _terms(self, y: Any) -> list[Any]:
        return [tf.zeros_like(y) if term is None else term for term in self._function(y)]

    def _forward(self, x: Any) -> Any:
        y = self._step(x, tf.zeros_like(x))
        if self._unroll_loop:
            return functools.reduce(lambda y, _: self._step(x, y), range(x.shape[-1].value - 1), y)
        return tf.while_loop(
            lambda _: True,
            lambda y: tf.ensure_shape(self._step(x, y), y.shape),
            [y],
            maximum_iterations=tf.shape(x)[-1] - 1,
        )


@member
def real_nvp_default_template(
    hidden_layers: Any, shift_only: bool = False, activation: Any = tf.nn.relu, name: Any = None, **options: Any
) -> Any:
    from tf1compat.changes.faithful import tf as old

    def network(x: Any, output_units: int) -> Any:
        for units in hidden_layers:
            x = old.layers.dense(x, units, activation=activation, **options)
        x = old.layers.dense(x, (2 - shift_only) * output_units, **options)
        return (x, None) if shift_only else tf.split(x, 2, -1)

    with tf.name_scope(name, "real_nvp_default_template"):
        return tf.make_template("real_nvp_default_template", network)
