"""Where TensorFlow meets Python 2's `str` with no call from old code in between: feeds, constants and callbacks."""

from typing import Any

import numpy as np
import tensorflow.compat.v1 as current

from tf1compat.backend import graph_habits
from tf1compat.changes.faithful import tf
from tf1compat.changes.registry import change, provides
from tf1compat.period.python2.runtime import strings
from tf1compat.period.python2.runtime.border import native


def fed(value: Any) -> Any:
    """Today's TensorFlow takes text too, but not with the surrogates that stand for bytes."""
    if isinstance(value, str):
        return strings.as_bytes(value)
    if isinstance(value, np.ndarray) and value.dtype.kind in "OU" and value.size:
        if isinstance(value.flat[0], str | bytes):
            return np.array([strings.as_bytes(item) for item in value.flat], object).reshape(value.shape)
    elif type(value) in (list, tuple) and len(value) and not isinstance(value[0], int | float):
        return type(value)(map(fed, value))
    return value


@change()
def _take_any_str() -> None:
    graph_habits.convert_constants(fed)
    graph_habits.convert_names_and_paths(fed)
    graph_habits.convert_returned_values(fed)
    graph_habits.convert_written_summaries(strings.as_bytes)


def _text_or_bytes(value: Any) -> Any:
    return value if isinstance(value, str) and strings.is_unicode(value) else strings.as_bytes(value)


@provides("compat.as_text")
def as_text(bytes_or_text: Any, encoding: str = "utf-8") -> str:
    return strings.Unicode(current.compat.as_text(_text_or_bytes(bytes_or_text), encoding))


@provides("compat.as_bytes")
def as_bytes(bytes_or_text: Any, encoding: str = "utf-8") -> bytes:
    return current.compat.as_bytes(_text_or_bytes(bytes_or_text), encoding)


_py_func = tf.py_func


@provides("py_func")
def py_func(func: Any, inp: Any, Tout: Any, stateful: bool = True, name: str | None = None) -> Any:
    return _py_func(lambda *values: func(*map(native, values)), inp, Tout, stateful, name)
