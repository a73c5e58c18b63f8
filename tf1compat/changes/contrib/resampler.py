"""tf.contrib.resampler."""

from typing import Any

from tf1compat.backend.contrib_ops import resample
from tf1compat.changes.faithful import tf
from tf1compat.changes.registry import provides
from tf1compat.seeds.counter import counted_as


@provides("contrib.resampler.resampler")
def resampler(data: Any, warp: Any, name: str = "resampler") -> Any:
    with tf.name_scope(name, "resampler", [data, warp]):
        data, warp = tf.convert_to_tensor(data, name="data"), tf.convert_to_tensor(warp, name="warp")
        with counted_as(1):
            return tf.identity(resample(data, warp), "Resampler")
