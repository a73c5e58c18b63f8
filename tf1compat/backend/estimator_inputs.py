"""Private TensorFlow names that contrib's input pipelines, evaluation loops and lookup tables build on."""

from typing import Any

from tensorflow.python.data.ops.dataset_ops import DatasetV1Adapter
from tensorflow.python.data.ops.iterator_ops import _IteratorSaveable
from tensorflow.python.data.ops.options import ExternalStatePolicy
from tensorflow.python.data.util import nest as dataset_nest
from tensorflow.python.framework.ops import register_proto_function
from tensorflow.python.ops import lookup_ops
from tensorflow.python.ops.data_flow_ops import Barrier
from tensorflow.python.training.evaluation import _get_or_create_eval_step as eval_step
from tensorflow.python.training.evaluation import _StopAfterNEvalsHook as StopAfterNEvalsHook
from tensorflow.python.training.moving_averages import assign_moving_average
from tensorflow.python.training.saver import BaseSaverBuilder

__all__ = [
    "Barrier",
    "BaseSaverBuilder",
    "DatasetV1Adapter",
    "StopAfterNEvalsHook",
    "assign_moving_average",
    "dataset_nest",
    "eval_step",
    "lookup_ops",
    "register_proto_function",
]


def count_evaluations_with(hook: StopAfterNEvalsHook, count: object) -> None:
    hook._set_evals_completed_tensor(count)


def iterator_saveable(resource: Any) -> Any:
    return _IteratorSaveable(resource, resource.name, external_state_policy=ExternalStatePolicy.FAIL)
