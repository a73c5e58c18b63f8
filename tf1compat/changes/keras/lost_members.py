"""Members of Keras that tf-keras lacks, or keeps only to raise an error."""

import functools
import importlib
import importlib.util
import json
from typing import Any

import tensorflow.compat.v1 as tf

from tf1compat.backend import patch
from tf1compat.backend.active import before
from tf1compat.changes import registry
from tf1compat.changes.keras import age
from tf1compat.changes.keras.modules import Members, extras, inner, public


def _to_yaml(model: Any, **options: Any) -> str:
    import yaml

    return yaml.dump(json.loads(model.to_json()), **options)


def _from_yaml(yaml_string: Any, custom_objects: Any = None) -> Any:
    import yaml

    return public("models").model_from_config(yaml.full_load(yaml_string), custom_objects)


def _metrics_of_estimator(stock: Any, model: Any, *arguments: Any) -> Any:
    """Before 1.13 each was a mean over batches, under the name that `compile` was given."""
    metrics = stock(model, *arguments) or {}
    if "acc" in metrics and before("1.14"):
        given = "accuracy" if "accuracy" in tf.nest.flatten(model._compile_metrics) else "acc"
        accuracy = metrics.pop("acc")
        metrics[given if before("1.13") else accuracy._fn.__name__] = accuracy
    return {name: tf.metrics.mean(one._call_result) for name, one in metrics.items()} if before("1.13") else metrics


@functools.cache
def _load_estimators() -> None:
    registry.load("estimator")  # Its package cannot be imported by itself.
    library = importlib.import_module("tensorflow_estimator.python.estimator.keras_lib")
    patch.wrap(library, "_convert_keras_metrics_to_estimator", _metrics_of_estimator)


def _to_estimator(stock: Any, *arguments: Any, **keywords: Any) -> Any:
    _load_estimators()
    return stock(*arguments, **keywords)


def _function(stock: Any, inputs: Any, outputs: Any, *arguments: Any, **keywords: Any) -> Any:
    """One that only made updates needed no output."""
    if not (isinstance(outputs, list | tuple) and not outputs and age.before("1.14")):
        return stock(inputs, outputs, *arguments, **keywords)
    function = stock(inputs, [tf.constant(0)], *arguments, **keywords)
    return lambda values: function(values)[:0]


def _fit(stock: Any, model: Any, **given: Any) -> Any:
    """Callbacks were given the arrays for validation: the inputs, the targets, their weights and the learning phase."""
    if isinstance(given.get("val_inputs"), list) and age.before("1.13"):
        weights = given["val_sample_weights"] or [None] * len(given["val_targets"])
        for callback in given["callbacks"] or ():
            callback.validation_data = [*given["val_inputs"], *given["val_targets"], *weights, 0.0]
    return stock(model, **given)


@functools.cache
def restore() -> None:
    patch.assign(inner("engine.training").Model, "to_yaml", _to_yaml)
    extras["models.model_from_yaml"] = _from_yaml
    extras["estimator.model_to_estimator"] = functools.partial(_to_estimator, inner("estimator").model_to_estimator)
    extras["backend.function"] = functools.partial(_function, public("backend").function)
    patch.wrap(inner("engine.training_arrays_v1"), "fit_loop", _fit)


def use_first_resnet() -> None:
    """It had other names for its layers. tf.keras took it from a package that `tf1 install` fetches."""

    def ResNet50(*arguments: Any, **keywords: Any) -> Any:
        if not importlib.util.find_spec("keras_applications"):
            return public("applications").ResNet50(*arguments, **keywords)
        parts = {name: Members(name, True) for name in ("backend", "layers", "models", "utils")}
        return importlib.import_module("keras_applications.resnet50").ResNet50(*arguments, **parts, **keywords)

    extras["applications.ResNet50"] = ResNet50
