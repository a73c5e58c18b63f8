"""tf.contrib.autograph, which became tf.autograph. Before 1.14 it converted by other rules."""

import enum
import functools
from collections.abc import Callable
from typing import Any

import numpy as np
from tensorflow.python.autograph.impl import api

from tf1compat.backend.active import before
from tf1compat.changes.faithful import tf
from tf1compat.changes.registry import provides

Function = Callable[..., Any]


@provides("contrib.autograph.{}")
class RunMode(enum.Enum):
    GRAPH = 1
    PY_FUNC = 2


@provides("contrib.autograph.{}", before="1.15", own_signature=True)
def do_not_convert(run_as: RunMode = RunMode.GRAPH, return_dtypes: Any = None) -> Callable[[Function], Function]:
    def decorate(function: Function) -> Function:
        @functools.wraps(function)
        def in_python(*arguments: Any, **keywords: Any) -> Any:
            if keywords:
                raise NotImplementedError("a function that runs as RunMode.PY_FUNC takes no keywords")
            return _call_in_python(function, arguments, return_dtypes)

        return api.do_not_convert(in_python if RunMode(run_as) is RunMode.PY_FUNC else function)

    return decorate


def _call_in_python(function: Function, arguments: tuple[Any, ...], dtypes: Any) -> Any:
    """Only the tensors pass through the graph. A function without results gives a 1, to have something to run."""

    def call(*arrays: Any) -> Any:
        values = iter(arrays)
        result = function(*(next(values) if tf.is_tensor(argument) else argument for argument in arguments))
        return result if dtypes else np.int32(1)

    py_func = tf.py_func if before("1.13") else tf.py_function
    return py_func(call, list(filter(tf.is_tensor, arguments)), dtypes or tf.int32)


provides("contrib.autograph.convert", since="1.14", own_signature=True)(api.convert)
provides("contrib.autograph.to_graph", since="1.14", own_signature=True)(api.to_graph)
provides("contrib.autograph.to_code", since="1.14", own_signature=True)(api.to_code)
