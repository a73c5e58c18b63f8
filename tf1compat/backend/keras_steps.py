"""Takes the Python out of a repeated Keras step in graph mode."""

import functools
from typing import Any

import numpy as np
import tensorflow.compat.v1 as tf
from tf_keras.src import backend, callbacks
from tf_keras.src.engine import training_v1

from tf1compat.backend import patch

_PLAIN = (np.ndarray, int, float, bool)


def _call(stock: Any, function: Any, inputs: Any) -> Any:
    """After a first ordinary call, another with plain arrays needs no check while the graph stays as it was."""
    version, dtypes = function.__dict__.get("_tf1compat_checked", (None, ()))
    is_plain = type(inputs) is list and all([type(value) in _PLAIN for value in inputs])
    is_plain = is_plain and not (function.feed_dict or function.fetches or function.run_metadata)
    if is_plain and version is not None and len(inputs) == len(dtypes):
        session = function._session
        if session.graph.version == version and backend._get_session() is session:
            return function._callable_fn(*map(np.asarray, inputs, dtypes))[: len(function.outputs)]
    function._tf1compat_checked = None, ()
    results = stock(function, inputs)
    outputs = function._outputs_structure
    if is_plain and type(outputs) is list and all(isinstance(output, tf.Tensor) for output in outputs):
        dtypes = [tensor.dtype.as_numpy_dtype for tensor in function._feed_arrays]
        function._tf1compat_checked = function._session.graph.version, dtypes
    return results


def _metrics_names(stock: Any, model: Any) -> list[str]:
    """It walks every layer, after every batch. A model cannot gain a metric without building ops."""
    if tf.executing_eagerly():
        return stock(model)
    graph = tf.get_default_graph()
    known = model.__dict__.get("_tf1compat_metrics_names")
    if known is None or known[0] != (id(graph), graph.version):
        known = model.__dict__["_tf1compat_metrics_names"] = (id(graph), graph.version), stock(model)
    return list(known[1])


def _process_logs(stock: Any, callback_list: Any, logs: Any, is_batch_hook: bool = False) -> Any:
    """A session's results are arrays already."""
    return stock(callback_list, logs, is_batch_hook) if logs is None or tf.executing_eagerly() else logs


def install() -> None:
    function, model = backend.GraphExecutionFunction, training_v1.Model
    patch.assign(function, "__call__", functools.partialmethod(functools.partial(_call, function.__call__)))
    patch.assign(model, "metrics_names", property(functools.partial(_metrics_names, model.metrics_names.fget)))


def keep_logs_as_fetched() -> None:
    patch.assign(
        callbacks.CallbackList,
        "_process_logs",
        functools.partialmethod(functools.partial(_process_logs, callbacks.CallbackList._process_logs)),
    )
