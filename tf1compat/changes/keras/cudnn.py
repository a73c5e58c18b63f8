"""Keras's CuDNNLSTM and CuDNNGRU on a machine with no GPU."""

import functools
import types
from typing import Any

from tf1compat.backend import gpus, patch
from tf1compat.changes import registry
from tf1compat.changes.keras.modules import inner


def _from_ordinary_ops(**given: Any) -> Any:
    """Keras asks for one layer in one direction, over whole sequences."""
    inputs, h, kind = given["input"], given["input_h"], given.get("rnn_mode", "lstm").upper()
    model = registry.load("contrib.cudnn_rnn").packed.MODELS[kind](1, int(h.shape[-1]), int(inputs.shape[-1]))
    if kind == "LSTM":
        return *model(inputs, h, given["input_c"], given["params"]), None, None
    return *model(inputs, h, given["params"]), None, None, None


class _WithoutCudnn:
    """Stands in for TensorFlow in the modules of those layers."""

    raw_ops = types.SimpleNamespace(CudnnRNNV3=_from_ordinary_ops)

    def __init__(self, real: Any) -> None:
        self._real = real

    def __getattr__(self, name: str) -> Any:
        return getattr(self._real, name)


@functools.cache
def run_anywhere() -> None:
    for name in () if gpus.has_driver() else ("cudnn_gru", "cudnn_lstm"):
        module = inner(f"layers.rnn.{name}")
        patch.assign(module, "tf", _WithoutCudnn(module.tf))
