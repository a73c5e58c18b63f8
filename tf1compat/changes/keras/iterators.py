"""How models read the iterators and datasets of tf.data."""

from typing import Any

import tensorflow.compat.v1 as tf

from tf1compat.backend import patch
from tf1compat.changes.keras.modules import inner


def accept_iterators() -> None:
    def select(stock: Any, model: Any, inputs: Any) -> Any:
        return stock(model, None if isinstance(inputs, tf.data.Iterator) else inputs)

    patch.wrap(inner("engine.training_v1").Model, "_select_training_loop", select)


def go_on_in_validation_data() -> None:
    """Each epoch went on in that dataset where the one before had stopped."""

    def fit(stock: Any, model: Any, *arguments: Any, **keywords: Any) -> Any:
        if isinstance(keywords.get("validation_data"), tf.data.Dataset) and keywords.get("validation_steps"):
            keywords["validation_data"] = inner("engine.training_utils_v1").get_iterator(keywords["validation_data"])
        return stock(model, *arguments, **keywords)

    patch.wrap(inner("engine.training_v1").Model, "fit", fit)
