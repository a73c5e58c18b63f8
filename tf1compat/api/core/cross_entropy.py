"""0.12 took logits first, 1.x refuses positional arguments, and today's takes labels first."""

from collections.abc import Callable
from typing import Any

import tensorflow.compat.v1 as tf

from tf1compat.api.registry import provides


def _named_only(function: Callable[..., Any], called: str) -> Callable[..., Any]:
    def cross_entropy(_sentinel: Any = None, labels: Any = None, logits: Any = None, **others: Any) -> tf.Tensor:
        if _sentinel is not None:
            raise ValueError(f"Only call `{called}` with named arguments (labels=..., logits=..., ...)")
        if labels is None or logits is None:
            raise ValueError("Both labels and logits must be provided.")
        return function(labels=labels, logits=logits, **others)

    return cross_entropy


for _kind in "softmax", "sparse_softmax", "sigmoid":
    _name = f"{_kind}_cross_entropy_with_logits"
    provides(f"nn.{_name}", renamed={"targets": "labels"})(_named_only(getattr(tf.nn, _name), _name))
