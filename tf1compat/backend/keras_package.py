"""Loads tf-keras, in graph mode, and reaches its private modules."""

import functools
import importlib
from typing import Any

from tf1compat.backend import layers


@functools.cache
def load() -> Any:
    """What is `tf.compat.v1.keras` today."""
    package = importlib.import_module("tf_keras.api._v1.keras")
    layers.share_name_counts_with_keras()
    return package


def inner(path: str) -> Any:
    load()
    return importlib.import_module(f"tf_keras.src.{path}")
