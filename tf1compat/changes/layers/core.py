"""Dense, Dropout and Flatten."""

import math
from typing import Any

from tf1compat.backend.active import before, since
from tf1compat.backend.layers import numbered_name
from tf1compat.changes.faithful import tf
from tf1compat.changes.layers import utils
from tf1compat.changes.layers.base import Layer
from tf1compat.changes.layers.input_checks import Demands
from tf1compat.changes.layers.utils import ON_KERAS
from tf1compat.changes.registry import provides

_KINDS = ("initializer", "regularizer", "constraint")


class Weighted(Layer):
    """A layer with the arguments ROLE_initializer, ROLE_regularizer and ROLE_constraint for each of its weights."""

    roles: dict[str, Any] = {"kernel": None, "bias": utils.zeros}

    def __init__(self, **options: Any) -> None:
        for role, initializer in self.roles.items():
            for kind in _KINDS:
                value = options.pop(f"{role}_{kind}", initializer if kind == "initializer" else None)
                setattr(self, f"{role}_{kind}", utils.by_name(f"{kind}s", value))
        super().__init__(**options)

    def _add(self, role: str, shape: Any, name: str | None = None, **options: Any) -> Any:
        settings = {kind: getattr(self, f"{role}_{kind}") for kind in _KINDS}
        return self.add_weight(name or role, shape, **settings, **options)


class Affine(Weighted):
    def __init__(self, activation: Any = None, use_bias: Any = True, **options: Any) -> None:
        super().__init__(**options)
        self.activation, self.use_bias = utils.by_name("activations", activation), use_bias

    def _add_bias(self, size: Any) -> None:
        self.bias = self._add("bias", [size]) if self.use_bias else None
        self.built = True

    def _activate(self, outputs: Any) -> Any:
        return outputs if self.activation is None else self.activation(outputs)


@provides("layers.Dense")
class Dense(Affine):
    def __init__(self, units: Any, activation: Any = None, use_bias: Any = True, **kwargs: Any) -> None:
        super().__init__(activation, use_bias, **kwargs)
        self.units = int(units)
        self.input_spec = Demands(min_ndim=2)

    def build(self, input_shape: Any) -> None:
        dtype = tf.as_dtype(self.dtype or tf.float32)
        if ON_KERAS and not (dtype.is_floating or dtype.is_complex):
            raise TypeError(f"Dense layer {self.name} needs floating-point inputs, not {dtype.name}")
        features = tf.TensorShape(input_shape).as_list()[-1]
        if features is None:
            raise ValueError(f"The last dimension of the inputs to `Dense` layer {self.name} should be defined")
        self.input_spec = Demands(min_ndim=2, axes={-1: features})
        self.kernel = self._add("kernel", [features, self.units])
        self._add_bias(self.units)

    def call(self, inputs: Any) -> Any:  # type: ignore[override]
        if isinstance(inputs, tf.SparseTensor) and ON_KERAS:
            outputs = tf.sparse_tensor_dense_matmul(inputs, self.kernel)
        elif inputs.shape.ndims > 2 and before("1.1"):
            return self._through_a_matrix(inputs)
        elif inputs.shape.ndims > 2:
            outputs = tf.tensordot(inputs, self.kernel, [[inputs.shape.ndims - 1], [0]])
            outputs.set_shape(self.compute_output_shape(inputs.shape))
        else:
            outputs = tf.matmul(tf.cast(inputs, self.dtype) if ON_KERAS and self.dtype else inputs, self.kernel)
        return self._activate(tf.nn.bias_add(outputs, self.bias) if self.use_bias else outputs)

    def _through_a_matrix(self, inputs: Any) -> Any:
        shape = tf.stack([*tf.unstack(tf.shape(inputs))[:-1], self.units])
        rows = tf.matmul(tf.reshape(inputs, [-1, inputs.shape.as_list()[-1]]), self.kernel)
        outputs = tf.reshape(tf.nn.bias_add(rows, self.bias) if self.use_bias else rows, shape)
        outputs.set_shape(self.compute_output_shape(inputs.shape))
        return self._activate(outputs)

    def compute_output_shape(self, input_shape: Any) -> Any:
        return tf.TensorShape(input_shape).with_rank_at_least(2)[:-1].concatenate([self.units])


@provides("layers.Dropout")
class Dropout(Layer):
    def __init__(
        self, rate: Any = 0.5, noise_shape: Any = None, seed: int | None = None, name: Any = None, **kwargs: Any
    ) -> None:
        super().__init__(name=name, **kwargs)
        self.rate, self.noise_shape, self.seed = rate, noise_shape, seed

    def call(self, inputs: Any, training: Any = False) -> Any:  # type: ignore[override]
        return utils.smart_cond(utils.given_or_phase(training), lambda: self._drop(inputs), lambda: tf.identity(inputs))

    def _drop(self, inputs: Any) -> Any:
        noise_shape = self.noise_shape
        if noise_shape is not None and not tf.is_tensor(noise_shape) and ON_KERAS:
            shape = tf.shape(inputs)
            sizes = [shape[axis] if size is None else size for axis, size in enumerate(noise_shape)]
            noise_shape = tf.convert_to_tensor(sizes)
        share = {"keep_prob": 1 - self.rate} if before("1.14") else {"rate": self.rate}
        return tf.nn.dropout(inputs, noise_shape=noise_shape, seed=self.seed, **share)

    def compute_output_shape(self, input_shape: Any) -> Any:
        return input_shape


@provides("layers.Flatten")
class Flatten(Layer):
    def __init__(self, data_format: str | None = None, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.data_format = utils.normalize_data_format(data_format)
        self.input_spec = Demands(min_ndim=1 if since("1.13") else 2)

    def call(self, inputs: Any) -> Any:  # type: ignore[override]
        rank = inputs.shape.ndims
        if self.data_format == "channels_first" and rank > 1:
            inputs = tf.transpose(inputs, [0, *range(2, rank), 1])
        batch = since("1.13") and inputs.shape.as_list()[0] or tf.shape(inputs)[0]
        outputs = tf.reshape(inputs, (batch, -1))
        outputs.set_shape(self.compute_output_shape(inputs.shape))
        return outputs

    def compute_output_shape(self, input_shape: Any) -> Any:
        batch, *rest = tf.TensorShape(input_shape).as_list()
        return tf.TensorShape([batch, math.prod(rest) if all(rest) else None])


@provides("layers.Input")
def input_placeholder(
    shape: Any = None,
    batch_size: int | None = None,
    name: str | None = None,
    dtype: Any = tf.float32,
    sparse: bool = False,
    tensor: Any = None,
) -> Any:
    if tensor is not None:
        return tensor
    shape = None if shape is None else [batch_size, *tf.TensorShape(shape).as_list()]
    return (tf.sparse_placeholder if sparse else tf.placeholder)(dtype, shape, name or numbered_name("input_layer"))
