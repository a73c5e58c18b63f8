"""Eager models run on today's loops, which name their metrics and shuffle their arrays in other ways."""

import operator
from collections.abc import Iterator
from typing import Any

import numpy as np
import tensorflow.compat.v1 as tf

from tf1compat.backend import patch
from tf1compat.backend.active import before
from tf1compat.changes.keras.modules import inner


def _named_as_before(stock: Any, container: Any, metric: Any, *arguments: Any) -> Any:
    """Callbacks watch `val_acc`."""
    made = stock(container, metric, *arguments)
    if isinstance(metric, str):
        made._name = inner("engine.training_utils_v1").get_metric_name(metric)
    return made


def _shuffled_batches(arrays: Any, batch_size: int) -> Any:
    order = np.arange(len(tf.nest.flatten(arrays)[0]))
    starts = range(0, len(order), batch_size)

    def epoch() -> Iterator[Any]:
        if not before("1.13"):
            order.sort()
        np.random.shuffle(order)
        for start in starts:
            yield tf.nest.map_structure(operator.itemgetter(order[start : start + batch_size]), arrays)

    def describe(array: np.ndarray) -> Any:
        dtype = inner("backend").floatx() if array.dtype.kind == "f" else tf.as_dtype(array.dtype)
        return tf.TensorSpec([None if len(order) % batch_size else batch_size, *array.shape[1:]], dtype)

    batches = tf.data.Dataset.from_generator(epoch, output_signature=tf.nest.map_structure(describe, arrays))
    return batches.apply(tf.data.experimental.assert_cardinality(len(starts)))


def _handle_data(stock: Any, **given: Any) -> Any:
    """Arrays were shuffled by NumPy, and a generator could have no workers, where today's needs one."""
    given["workers"] = given.get("workers") or 1
    parts = [given.get(name) for name in ("x", "y", "sample_weight")]
    arrays = tuple(tuple(part) if isinstance(part, list) else part for part in parts if part is not None)
    is_plain = parts[1] is not None and all(type(part) is np.ndarray for part in tf.nest.flatten(arrays))
    if "shuffle" in given:  # Only `fit` gives it.
        given["model"]._tf1compat_shuffles = bool(given["shuffle"])
    if given.get("shuffle") is True and is_plain and given.get("steps_per_epoch") is None:
        if len(set(map(len, tf.nest.flatten(arrays)))) == 1:  # Or else Keras says what is wrong.
            given.update(x=_shuffled_batches(arrays, given.get("batch_size") or 32), y=None, sample_weight=None)
            given.update(batch_size=None, shuffle=False)
    return stock(**given)


def _evaluate(stock: Any, model: Any, *arguments: Any, **keywords: Any) -> Any:
    """From 1.13 on, `fit` shuffled its validation data too, which moves NumPy's generator on."""
    first = tf.nest.flatten(keywords.get("x"))[0] if keywords.get("_use_cached_eval_dataset") else None
    if type(first) is np.ndarray and model._tf1compat_shuffles and not before("1.13"):
        np.random.shuffle(np.arange(len(first)))
    return stock(model, *arguments, **keywords)


def _set_inputs(stock: Any, model: Any, inputs: Any, outputs: Any = None, training: Any = None) -> None:
    """Programs call it to make the weights of a subclassed model."""
    if not model.built:
        model(inputs, training=False)
    stock(model, inputs, outputs, training)


def restore() -> None:
    patch.wrap(inner("engine.data_adapter"), "get_data_handler", _handle_data)
    patch.wrap(inner("engine.training").Model, "evaluate", _evaluate)
    patch.wrap(inner("engine.training").Model, "_set_inputs", _set_inputs)
    patch.wrap(inner("engine.compile_utils").MetricsContainer, "_get_metric_object", _named_as_before)
