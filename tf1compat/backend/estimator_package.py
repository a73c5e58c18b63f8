"""Loads tensorflow-estimator 2.15, which imports some private names that TensorFlow has since dropped."""

import contextlib
import functools
import importlib
import importlib.util
import sys
from collections.abc import Callable, Iterator
from types import ModuleType
from typing import Any, NoReturn

import tensorflow
from tensorflow.python.util import tf_export

from tf1compat.backend import keras_package, patch
from tf1compat.errors import Error

_PACKAGE = "tensorflow_estimator.python.estimator"


class NeedsTPU(Error, ValueError):
    """A ValueError too, which is what programs catch when they look for a TPU."""


def refuse_tpu(what: str) -> NoReturn:
    raise NeedsTPU(f"{what} needs a TPU, and tf1compat does not drive TPUs. Run with use_tpu=False and no TPU name.")


class _TPUOnly(ModuleType):
    """Stands for a removed module whose members only a TPU job would call."""

    def __getattr__(self, name: str) -> type:
        if name.startswith("__"):
            raise AttributeError(name)
        return type(name, (), {"__init__": lambda *args, **kwargs: refuse_tpu(name)})


class _LocalStrategiesOnly(ModuleType):
    """Stands for the coordinator that ran a distribution strategy across machines."""

    @staticmethod
    def init_run_config(config: Any, tf_config: dict[str, Any]) -> None:
        if tf_config.get("cluster") or config._experimental_distribute:
            raise NotImplementedError(
                "TensorFlow no longer runs an Estimator's distribution strategy across a cluster. "
                "Leave train_distribute and eval_distribute out to train with parameter servers."
            )
        config._init_distributed_setting_from_environment_var(tf_config)

    @staticmethod
    def should_run_distribute_coordinator(config: Any) -> bool:
        return False


@contextlib.contextmanager
def _dropped_modules_present() -> Iterator[None]:
    stand_ins: list[ModuleType] = [_LocalStrategiesOnly("tensorflow.python.distribute.estimator_training")]
    for name in "session_support", "tpu_embedding", "tpu_embedding_gradient":
        stand_ins.append(_TPUOnly(f"tensorflow.python.tpu.{name}"))
    sys.modules.update({stand_in.__name__: stand_in for stand_in in stand_ins})
    try:
        yield
    finally:
        for stand_in in stand_ins:
            del sys.modules[stand_in.__name__]


@functools.cache
def public() -> Any:
    """What was tf.estimator."""
    keras_package.load()
    patch.assign(tf_export, "ESTIMATOR_API_NAME", "estimator")
    for attributes, suffix in (tf_export.API_ATTRS, ""), (tf_export.API_ATTRS_V1, "_v1"):
        attributes["estimator"] = tf_export._Attributes(
            f"_estimator_api_names{suffix}", f"_estimator_api_constants{suffix}"
        )
    with _dropped_modules_present():
        package = importlib.import_module("tensorflow_estimator._api.v1.estimator")
    context = importlib.import_module(f"{_PACKAGE}.tpu.tpu_context")._InternalTPUContext
    patch.assign(context, "_get_tpu_system_metadata", lambda self: refuse_tpu("TPUEstimator(use_tpu=True)"))
    return package


def inner(path: str) -> Any:
    """A module below what was tensorflow.python.estimator."""
    public()
    return importlib.import_module(f"{_PACKAGE}.{path}")


def has_inner(path: str) -> bool:
    public()
    return importlib.util.find_spec(f"{_PACKAGE}.{path}") is not None


def name_optimizers(**classes: type) -> None:
    """Sets what the canned estimators make of `optimizer="Adam"`."""
    inner("canned.optimizers")._OPTIMIZER_CLS_NAMES.update(classes)


class Overlay:
    """An object with some of its attributes replaced."""

    def __init__(self, original: Any, **replacements: Any) -> None:
        vars(self).update(replacements, _original=original)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._original, name)


def build_with(v1: Any, *paths: str) -> None:
    """Makes these modules take `tf.compat.v1` from `v1`, so that they build the graphs of the release."""
    for path in paths:
        inner(path).tf = Overlay(tensorflow, compat=Overlay(tensorflow.compat, v1=v1))


def evaluator(estimator: Any, eval_spec: Any, max_steps: int | None) -> Callable[[], Any]:
    """A function that evaluates and exports the newest checkpoint. It gives the metrics, if any, and the exports."""
    made = inner("training")._TrainingExecutor._Evaluator(estimator, eval_spec, max_steps)

    def evaluate() -> tuple[Any, Any]:
        result, exports = made.evaluate_and_export()
        return result.metrics, exports

    return evaluate


def canned_head(kind: str) -> Callable[..., Any]:
    makers = {
        "binary": "_binary_logistic_head_with_sigmoid_cross_entropy_loss",
        "multi_class": "_multi_class_head_with_softmax_cross_entropy_loss",
        "regression": "_regression_head",
    }
    return getattr(inner("canned.head"), makers[kind])
