"""Until 1.12 a step gave the metrics of its own batch, and `fit` averaged them. Today's are running means."""

import functools
from typing import Any

import numpy as np
import tensorflow.compat.v1 as tf

from tf1compat.backend import patch
from tf1compat.changes.keras.modules import inner
from tf1compat.changes.keras.objectives import weights_of_losses


def _measure(stock: Any, metric: Any, y_true: Any, y_pred: Any = None, weights: Any = None, mask: Any = None) -> Any:
    if type(metric) is not inner("metrics").MeanMetricWrapper:
        return stock(metric, y_true, y_pred, weights, mask)
    scores = tf.cast(metric._fn(y_true, y_pred), metric.dtype)
    if weights is not None or mask is not None:
        scores *= weights_of_losses(scores, weights, mask, None)
    metric._call_result = tf.reduce_mean(scores)
    return metric._call_result


def _total_loss(stock: Any, model: Any, masks: Any) -> Any:
    """Each output's loss goes to a metric."""
    endpoints = [one for one in model._training_endpoints if one.output_loss_metric is not None]
    metrics = [one.output_loss_metric for one in endpoints]
    for endpoint, metric in zip(endpoints, metrics):
        endpoint.output_loss_metric = functools.partial(setattr, metric, "_call_result")
    try:
        return stock(model, masks)
    finally:
        for endpoint, metric in zip(endpoints, metrics):
            endpoint.output_loss_metric = metric


def _aggregate(aggregator: Any, values: Any, batch_start: Any = None, batch_end: Any = None) -> None:
    weight = 1 if aggregator.use_steps else batch_end - batch_start
    aggregator.results = [total + np.float64(value) * weight for total, value in zip(aggregator.results, values)]


def _finalize(stock: Any, aggregator: Any) -> None:
    stock(aggregator)
    aggregator.results[1:] = [total / (aggregator.num_samples or aggregator.steps) for total in aggregator.results[1:]]


def _set_up_callbacks(stock: Any, callbacks: Any, *arguments: Any, **keywords: Any) -> None:
    stock(callbacks, *arguments, **keywords)
    for callback in callbacks:
        if isinstance(callback, inner("callbacks").BaseLogger):
            callback.stateful_metrics = set()


def _start_bar(stock: Any, logger: Any) -> None:
    stock(logger)
    if not tf.executing_eagerly():
        logger.progbar.stateful_metrics.clear()


def average_over_batches() -> None:
    parts, callbacks = inner("engine.training_utils_v1"), inner("callbacks")
    patch.wrap(parts, "call_metric_function", _measure)
    patch.wrap(inner("engine.training_v1").Model, "_prepare_total_loss", _total_loss)
    patch.assign(parts.MetricsAggregator, "aggregate", _aggregate)
    patch.wrap(parts.MetricsAggregator, "finalize", _finalize)
    patch.wrap(callbacks, "set_callback_parameters", _set_up_callbacks)
    patch.wrap(callbacks.ProgbarLogger, "_maybe_init_progbar", _start_bar)


def add_losses_in_double() -> None:
    """The old NumPy did so by itself, and json takes no float32."""

    def aggregate(stock: Any, aggregator: Any, values: Any, *arguments: Any, **keywords: Any) -> None:
        stock(aggregator, [np.float64(values[0]), *values[1:]], *arguments, **keywords)

    def end_batch(stock: Any, logger: Any, batch: int, logs: Any = None) -> None:
        stock(logger, batch, logs and {name: _in_double(logger, name, value) for name, value in logs.items()})

    patch.wrap(inner("engine.training_utils_v1").MetricsAggregator, "aggregate", aggregate)
    patch.wrap(inner("callbacks").BaseLogger, "on_batch_end", end_batch)


def _in_double(logger: Any, name: str, value: Any) -> Any:
    return np.float64(value) if isinstance(value, np.float32) and name not in logger.stateful_metrics else value
