"""Private TensorFlow names that the core overrides build on."""

# ruff: noqa: F401
from tensorflow.python.data.ops import dataset_ops, iterator_ops, optional_ops
from tensorflow.python.data.util import structure
from tensorflow.python.framework import (
    errors_impl,
    indexed_slices,
    meta_graph,
    ops,
    random_seed,
    tensor_shape,
    tensor_util,
)
from tensorflow.python.framework.ops import SymbolicTensor
from tensorflow.python.framework.tensor import Tensor
from tensorflow.python.ops import (
    array_ops,
    clip_ops,
    gen_array_ops,
    gen_experimental_dataset_ops,
    gen_image_ops,
    gen_logging_ops,
    gen_math_ops,
    gen_nn_ops,
    gen_random_ops,
    gen_sdca_ops,
    math_ops,
    metrics_impl,
    nn_impl,
    nn_ops,
    random_ops,
    resources,
    tensor_array_ops,
    variable_scope,
    variables,
)
from tensorflow.python.ops.distributions.bijector_impl import Bijector
from tensorflow.python.ops.distributions.identity_bijector import Identity
from tensorflow.python.ops.losses import losses_impl
from tensorflow.python.ops.ref_variable import RefVariable
from tensorflow.python.ops.resource_variable_ops import is_resource_variable
from tensorflow.python.training import moving_averages, saver, slot_creator


def is_eager() -> bool:
    return ops.context.executing_eagerly()
