"""Private TensorFlow names that the core overrides build on."""

# ruff: noqa: F401
from tensorflow.python.data.ops import dataset_ops, iterator_ops, optional_ops
from tensorflow.python.data.util import structure
from tensorflow.python.eager import backprop_util
from tensorflow.python.framework import (
    convert_to_constants,
    errors_impl,
    indexed_slices,
    meta_graph,
    op_def_library,
    op_def_registry,
    ops,
    random_seed,
    tensor_shape,
    tensor_util,
)
from tensorflow.python.framework.ops import SymbolicTensor
from tensorflow.python.framework.tensor import Tensor
from tensorflow.python.lib.io import file_io
from tensorflow.python.ops import (
    array_ops,
    check_ops,
    clip_ops,
    control_flow_ops,
    control_flow_state,
    custom_gradient,
    embedding_ops,
    gen_array_ops,
    gen_candidate_sampling_ops,
    gen_experimental_dataset_ops,
    gen_image_ops,
    gen_io_ops,
    gen_logging_ops,
    gen_lookup_ops,
    gen_math_ops,
    gen_nn_ops,
    gen_parsing_ops,
    gen_random_ops,
    gen_sdca_ops,
    gen_state_ops,
    gradients_util,
    image_ops_impl,
    init_ops,
    math_ops,
    metrics_impl,
    nn_impl,
    nn_ops,
    random_ops,
    resources,
    state_ops,
    tensor_array_ops,
    variable_scope,
    variables,
)
from tensorflow.python.ops.distributions.bijector_impl import Bijector
from tensorflow.python.ops.distributions.identity_bijector import Identity
from tensorflow.python.ops.losses import losses_impl
from tensorflow.python.ops.ref_variable import RefVariable
from tensorflow.python.ops.resource_variable_ops import ResourceVariable, is_resource_variable
from tensorflow.python.saved_model import builder_impl
from tensorflow.python.trackable.base import Trackable
from tensorflow.python.training import moving_averages, saver, slot_creator, training_util
from tensorflow.python.training.saving import saveable_object_util


def is_eager() -> bool:
    return ops.context.executing_eagerly()
