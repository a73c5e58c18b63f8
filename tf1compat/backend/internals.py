"""Private TensorFlow names that the core overrides build on."""

from tensorflow.python.framework import errors_impl, meta_graph, ops, random_seed, tensor_shape, tensor_util
from tensorflow.python.framework.ops import SymbolicTensor
from tensorflow.python.framework.tensor import Tensor
from tensorflow.python.ops import (
    gen_array_ops,
    gen_logging_ops,
    gen_math_ops,
    gen_nn_ops,
    gen_random_ops,
    gen_sdca_ops,
    nn_ops,
    resources,
)
from tensorflow.python.ops.distributions.bijector_impl import Bijector
from tensorflow.python.ops.distributions.identity_bijector import Identity

__all__ = [
    "Bijector",
    "Identity",
    "SymbolicTensor",
    "Tensor",
    "errors_impl",
    "gen_array_ops",
    "gen_logging_ops",
    "gen_math_ops",
    "gen_nn_ops",
    "gen_random_ops",
    "gen_sdca_ops",
    "meta_graph",
    "nn_ops",
    "ops",
    "random_seed",
    "resources",
    "tensor_shape",
    "tensor_util",
]
