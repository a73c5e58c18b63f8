"""Takes a summary apart. As a string it would differ with the last bit of any number in it."""

import sys

import numpy as np

MYPY = False
if MYPY:
    from typing import Any, Iterator  # noqa: F401


def contents(serialized):
    # type: (bytes) -> Iterator[tuple[str, Any, int]]
    """Each name and value, with the first version of the format that recorded it."""
    __import__("tensorflow.core.framework.summary_pb2")
    for item in sys.modules["tensorflow.core.framework.summary_pb2"].Summary.FromString(serialized).value:
        kind, name = item.WhichOneof("value"), "summary/" + (item.tag or item.node_name)
        if kind == "simple_value":
            yield name, np.float32(item.simple_value), 1
        elif kind == "histo":
            yield name, np.array([item.histo.min, item.histo.max], np.float32), 1
            moments = np.array([item.histo.sum, item.histo.sum_squares]) / max(item.histo.num, 1)
            yield name + "/mean_and_rms", np.array([moments[0], np.sqrt(moments[1])], np.float32), 2
        elif kind == "image":
            yield name, item.image.encoded_image_string, 2
        elif kind == "audio":
            yield name, item.audio.encoded_audio_string, 2
        elif kind == "tensor":
            yield name, _tensor_util().MakeNdarray(item.tensor), 2


def _tensor_util():
    # type: () -> Any
    __import__("tensorflow.python.framework.tensor_util")
    return sys.modules["tensorflow.python.framework.tensor_util"]
