"""The old protobuf took a boolean for an integer, and an array of one element for a number."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
import tensorflow.compat.v1 as tf

from tf1compat.backend import patch
from tf1compat.changes.registry import change


def _as_numbers(value: Any, is_item: bool = False) -> Any:
    if isinstance(value, Mapping):
        return {key: _as_numbers(each, True) for key, each in value.items()}
    if is_item:
        value = value.item() if isinstance(value, np.ndarray | np.generic) and value.size == 1 else value
        return int(value) if isinstance(value, bool) else value
    is_repeated = isinstance(value, Iterable) and not isinstance(value, str | bytes)
    return [_as_numbers(each, True) for each in value] if is_repeated else value


@change()
def _take_other_numbers() -> None:
    def construct(stock: Any, message: Any, **fields: Any) -> None:
        fields = {name: list(value) if hasattr(value, "__next__") else value for name, value in fields.items()}
        try:
            stock(message, **fields)
        except TypeError:
            message.Clear()
            stock(message, **{name: _as_numbers(value) for name, value in fields.items()})

    for kind in tf.train.Int64List, tf.train.FloatList, tf.ConfigProto:
        patch.wrap(kind, "__init__", construct)
