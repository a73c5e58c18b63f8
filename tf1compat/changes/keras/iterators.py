"""Models took the iterators of tf.data. Before 1.14 they kept one for each dataset, from call to call."""

import inspect
from typing import Any

import tensorflow.compat.v1 as tf

from tf1compat.backend import patch
from tf1compat.changes.keras.modules import inner

_STEPS_OF = {"x": ("steps_per_epoch", "steps"), "validation_data": ("validation_steps",)}


def accept_iterators() -> None:
    def select(stock: Any, model: Any, inputs: Any) -> Any:
        return stock(model, None if isinstance(inputs, tf.data.Iterator) else inputs)

    patch.wrap(inner("engine.training_v1").Model, "_select_training_loop", select)


def _kept_iterator(model: Any, dataset: Any) -> Any:
    kept = vars(dataset).setdefault("_tf1compat_iterators", {})
    if id(model) not in kept:
        kept[id(model)] = model, inner("engine.training_utils_v1").get_iterator(dataset)
    return kept[id(model)][1]


def keep_iterators() -> None:
    def run(stock: Any, model: Any, *arguments: Any, **keywords: Any) -> Any:
        call = inspect.signature(stock).bind(model, *arguments, **keywords)
        for name, counts in _STEPS_OF.items():
            if isinstance(call.arguments.get(name), tf.data.Dataset) and any(map(call.arguments.get, counts)):
                call.arguments[name] = _kept_iterator(model, call.arguments[name])
        return stock(*call.args, **call.kwargs)

    for method in "fit", "evaluate", "predict":
        patch.wrap(inner("engine.training_v1").Model, method, run)
