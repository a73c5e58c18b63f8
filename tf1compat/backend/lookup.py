"""Finds what current TensorFlow has under an old name, private ones included."""

import importlib
import importlib.util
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
    "ops.variable_scope": "ops.resource_variables_toggle",
    "ops.gen_data_flow_ops": "ops.gen_lookup_ops",
    "training.checkpoint_management": "checkpoint.checkpoint_management",
    "training.saver": "checkpoint.checkpoint_management",
    "training.tracking.base": "trackable.base",
    "training.tracking.tracking": "trackable.autotrackable trackable.resource trackable.asset",
    "training.tracking.data_structures": "trackable.data_structures",
    "training.tracking.util": "checkpoint.checkpoint",
    "training.learning_rate_decay": "keras.optimizer_v2.legacy_learning_rate_decay",
    "pywrap_tensorflow": "training.py_checkpoint_reader client._pywrap_events_writer client.pywrap_tf_session",
}
# Our topic modules answer for these; today's namesakes belong to another Keras, or are gone.
_NOT_TODAYS = ("contrib.", "examples.", "estimator.", "python.estimator.", "python.keras.", "python.layers.")


def current(name: str) -> Any:
    """Today's object for `tf.<name>`, or MISSING."""
    if name.startswith(_NOT_TODAYS):
        return MISSING
    if name.startswith(("python.", "core.")):
        return _private(*name.rsplit(".", 1))
    value: Any = tensorflow.compat.v1
    for part in name.split("."):
        value = getattr(value, part, MISSING)
    return value


def _private(module: str, member: str) -> Any:
    heirs = HEIRS.get(module.removeprefix("python."), "").split()
    # Generated ops that were hidden behind an underscore have since lost it.
    members = [member, member[1:]] if ".gen_" in module and member.startswith("_") else [member]
    for home in (module, *(f"python.{heir}" for heir in heirs)):
        for candidate in members:
            value = getattr(_module(home), candidate, MISSING)
            if value is not MISSING:
                return value
    return MISSING


def _module(path: str) -> ModuleType | None:
    try:
        return importlib.import_module(f"tensorflow.{path}")
    except ImportError:
        return None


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
