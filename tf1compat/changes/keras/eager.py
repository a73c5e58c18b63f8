"""Eager models run on today's loops, which name their metrics and shuffle their arrays in other ways."""

from typing import Any

import numpy as np
import tensorflow.compat.v1 as tf

from tf1compat.backend import patch
from tf1compat.backend.active import before
from tf1compat.changes.keras.modules import inner, public


def _named_as_before(stock: Any, container: Any, metric: Any, *arguments: Any) -> Any:
    """Callbacks watch `val_acc`."""
    made = stock(container, metric, *arguments)
    if isinstance(metric, str):
        made._name = inner("engine.training_utils_v1").get_metric_name(metric)
    return made


def _shuffled_batches(arrays: Any, batch_size: int) -> Any:
    count = len(tf.nest.flatten(arrays)[0])

    class Batches(public("utils.Sequence")):  # type: ignore[misc]
        def __init__(self) -> None:
            self._order, self._is_shuffled = np.arange(count), False

        def __len__(self) -> int:
            return -(-count // batch_size)

        def __getitem__(self, index: int) -> Any:
            if not self._is_shuffled:
                self._order, self._is_shuffled = self._order if before("1.13") else np.arange(count), True
                np.random.shuffle(self._order)
            rows = self._order[index * batch_size : (index + 1) * batch_size]
            return tf.nest.map_structure(lambda array: array[rows], arrays)

        def on_epoch_end(self) -> None:
            self._is_shuffled = False

    return Batches()


def _handle_data(stock: Any, **given: Any) -> Any:
    """Arrays were shuffled by NumPy, and a generator with no workers ran on the caller's thread."""
    given["workers"] = given.get("workers") or 1
    parts = [given.get(name) for name in ("x", "y", "sample_weight")]
    arrays = tuple(tuple(part) if isinstance(part, list) else part for part in parts if part is not None)
    is_plain = parts[1] is not None and all(type(part) is np.ndarray for part in tf.nest.flatten(arrays))
    if "shuffle" in given:  # Only `fit` gives it.
        given["model"]._tf1compat_shuffles = bool(given["shuffle"])
    if given.get("shuffle") is True and is_plain and given.get("steps_per_epoch") is None:
        if len(set(map(len, tf.nest.flatten(arrays)))) == 1:  # Or else Keras says what is wrong.
            given.update(x=_shuffled_batches(arrays, given.get("batch_size") or 32), y=None, sample_weight=None)
            given.update(batch_size=None, shuffle=False, workers=1, use_multiprocessing=False)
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
