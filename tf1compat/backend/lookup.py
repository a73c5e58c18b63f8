"""Finds what current TensorFlow has under an old name, private ones included."""

import functools
import importlib
import importlib.util
from pathlib import Path
from types import ModuleType
from typing import Any

import tensorflow
import tensorflow.compat.v1

MISSING: Any = object()

# The modules below tensorflow.python that took over parts of an old one.
HEIRS = {
    "framework.ops": "framework.tensor framework.indexed_slices framework.sparse_tensor framework.stack "
    "framework.tensor_conversion_registry framework.tensor_conversion framework.constant_op",
    "framework.graph_util": "framework.graph_util_impl framework.convert_to_constants",
    "framework.graph_util_impl": "framework.convert_to_constants",
    "framework.tensor_util": "ops.shape_util",
    "ops.array_ops": "ops.array_ops_stack ops.gen_array_ops ops.shape_util",
    "ops.control_flow_ops": "ops.cond ops.while_loop ops.control_flow_case ops.control_flow_assert "
    "ops.control_flow_switch_case ops.control_flow_util ops.control_flow_state ops.gen_control_flow_ops",
    "ops.constant_op": "framework.constant_op",
    "ops.functional_ops": "ops.map_fn",
    "ops.gradients_impl": "ops.gradients_util",
    "ops.gradients": "ops.gradients_impl ops.gradients_util",
    "ops.math_ops": "ops.gen_math_ops ops.bincount_ops",
    "ops.nn_ops": "ops.gen_nn_ops",
    "ops.nn_grad": "ops.nn_fused_batch_norm_grad",
    "ops.random_ops": "ops.random_crop_ops",
    "ops.variables": "ops.ref_variable ops.variable_v1",
    "ops.variable_scope": "ops.resource_variables_toggle ops.ref_variable ops.resource_variable_ops",
    "ops.gen_data_flow_ops": "ops.gen_lookup_ops",
    "ops.resource_variable_ops": "ops.gen_resource_variable_ops",
    "ops.custom_gradient": "ops.handle_data_util",
    "ops.losses.loss_reduction": "keras.utils.losses_utils",
    "ops.nn": "ops.nn_ops ops.nn_impl ops.gen_nn_ops",
    "ops.standard_ops": "ops.math_ops ops.array_ops ops.gen_math_ops",
    "ops.rnn_cell_wrapper_impl": "keras.layers.legacy_rnn.rnn_cell_wrapper_impl",
    "eager.tape": "eager.record",
    "eager.function": "eager.polymorphic_function.concrete_function eager.polymorphic_function.polymorphic_function",
    "eager.def_function": "eager.polymorphic_function.polymorphic_function",
    "saved_model.utils_impl": "saved_model.path_helpers",
    "training.checkpoint_management": "checkpoint.checkpoint_management",
    "training.saver": "checkpoint.checkpoint_management training.py_checkpoint_reader "
    "training.saving.saveable_object_util",
    "training.gen_training_ops": "ops.gen_training_ops",
    "training.training_ops": "ops.gen_training_ops",
    "training.saving.functional_saver": "checkpoint.functional_saver",
    "training.tracking.base": "trackable.base checkpoint.restore",
    "training.tracking.tracking": "trackable.autotrackable trackable.resource trackable.asset",
    "training.tracking.data_structures": "trackable.data_structures",
    "training.tracking.graph_view": "checkpoint.graph_view",
    "training.tracking.layer_utils": "trackable.layer_utils trackable.data_structures",
    "training.tracking.python_state": "trackable.python_state",
    "training.tracking.util": "checkpoint.checkpoint",
    "training.learning_rate_decay": "keras.optimizer_v2.legacy_learning_rate_decay",
    "pywrap_tensorflow": "training.py_checkpoint_reader client._pywrap_events_writer client.pywrap_tf_session",
}
# Modules whose classes each have a file of their own today.
_SPLIT_BY_CLASS = {"python.data.ops.dataset_ops": "data/ops/*_op.py"}
# Our topic modules answer for these; today's namesakes belong to another Keras, or are gone.
_NOT_TODAYS = ("contrib.", "examples.", "estimator.", "python.estimator.", "python.keras.", "python.layers.")


def current(name: str) -> Any:
    """Today's object for `tf.<name>`, or MISSING."""
    if name.startswith(_NOT_TODAYS):
        return MISSING
    if name.startswith(("python.", "core.", "tools.")):
        return _private(*name.rsplit(".", 1))
    value: Any = tensorflow.compat.v1
    for part in name.split("."):
        value = getattr(value, part, MISSING)
    return value


def _private(path: str, member: str) -> Any:
    heirs = HEIRS.get(path.removeprefix("python."), "").split()
    # Generated ops that were hidden behind an underscore have since lost it.
    is_generated = ".gen_" in path
    members = [member, member[1:]] if member.startswith("_") and (is_generated or path in _SPLIT_BY_CLASS) else [member]
    for home in (path, *(f"python.{heir}" for heir in heirs)):
        for candidate in members:
            value = getattr(module(home), candidate, MISSING)
            if value is not MISSING:
                return value
    if (is_generated or path in _SPLIT_BY_CLASS) and not member.startswith("__"):
        return next(filter(None, map(_moved(_SPLIT_BY_CLASS.get(path, "ops/gen_*_ops.py")).get, members)), MISSING)
    return MISSING


@functools.cache
def _moved(pattern: str) -> dict[str, Any]:
    """What the modules that match define, by name without a leading underscore."""
    folder = Path(tensorflow.__file__).with_name("python")
    paths = [".".join(file.relative_to(folder.parent).with_suffix("").parts) for file in sorted(folder.glob(pattern))]
    return {
        name.lstrip("_"): value
        for home in filter(None, map(module, paths))
        for name, value in vars(home).items()
        if getattr(value, "__module__", None) == home.__name__
    }


def module(path: str) -> ModuleType | None:
    try:
        found = importlib.import_module(f"tensorflow.{path}")
    except ImportError:
        return None
    # Where today's TensorFlow has no such module, ours stands in `sys.modules`, and would ask here again.
    return None if type(found).__module__.startswith("tf1compat.api") else found


def has_module(path: str) -> bool:
    """Whether today's TensorFlow has a module of its own at this path, which must stay in `sys.modules`."""
    try:
        return importlib.util.find_spec(f"tensorflow.{path}") is not None
    except (ImportError, AttributeError):
        return False


def package_file() -> str:
    return tensorflow.__file__


def package_path() -> list[str]:
    return list(tensorflow.__path__)
