"""Before Python 3.12, `isinstance` with a Protocol takes 20 microseconds, and TensorFlow asks it of every nest."""

import sys
from typing import Any

from tensorflow.python.framework import tensor_util
from tensorflow.python.types import core, trace
from tensorflow.python.util import custom_nest_protocol

from tf1compat.backend import patch

_MEMBERS = {
    custom_nest_protocol.CustomNestProtocol: "__tf_flatten__",
    core.TensorProtocol: "__tf_tensor__",
    tensor_util.IsTensorLike: "is_tensor_like",
    trace.SupportsTracingProtocol: "__tf_tracing_type__",
}


class _QuickToRefuse(type(core.TensorProtocol)):  # type: ignore[misc]
    def __instancecheck__(cls, instance: Any) -> bool:
        return (cls not in _MEMBERS or hasattr(instance, _MEMBERS[cls])) and super().__instancecheck__(instance)


def make_checks_fast() -> None:
    if sys.version_info < (3, 12):
        for protocol in _MEMBERS:
            patch.assign(protocol, "__class__", _QuickToRefuse)
