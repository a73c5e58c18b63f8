"""tensorflow.tools.graph_transforms, whose transforms were C++ that has left TensorFlow."""

import re
from collections.abc import Sequence
from typing import Any

import tensorflow.compat.v1 as tf

from tf1compat.changes.graph_transforms import editing, folding, weights
from tf1compat.changes.graph_transforms.request import Request, refusal
from tf1compat.changes.registry import provides

_TRANSFORMS = {function.__name__: function for module in (editing, folding, weights) for function in module.TRANSFORMS}
_CALL = re.compile(r"""\s*(\w+)\s*(?:\(((?:"[^"]*"|[^")])*)\))?\s*""")
_PARAMETER = re.compile(r"""(\w+)\s*=\s*(?:"([^"]*)"|([^\s,]+))""")


@provides("tools.graph_transforms.TransformGraph")
def transform_graph(
    input_graph_def: Any, inputs: Sequence[str], outputs: Sequence[str], transforms: Sequence[str]
) -> Any:
    text, graph = " ".join(transforms).strip(), tf.GraphDef()
    graph.CopyFrom(input_graph_def)
    if rest := _CALL.sub("", text):
        raise refusal(f"Looking for transform name, but found {rest}")
    for name, listed in _CALL.findall(text):
        if name not in _TRANSFORMS:
            raise refusal(f"Transform '{name}' not recognized. tf1compat has {', '.join(sorted(_TRANSFORMS))}.")
        parameters: dict[str, list[str]] = {}
        for key, quoted, bare in _PARAMETER.findall(listed):
            parameters.setdefault(key, []).append(quoted or bare)
        request, changed = Request(list(inputs), list(outputs), parameters), tf.GraphDef()
        changed.CopyFrom(graph)
        try:
            _TRANSFORMS[name](changed, request)
            graph = changed
        except (tf.errors.OpError, ValueError) as error:
            if request.one("ignore_errors", "false") not in ("true", "1"):
                raise
            tf.logging.error("%s: Ignoring error %s", name, error)
    return graph
