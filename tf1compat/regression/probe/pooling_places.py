"""Computes `max_pool_with_argmax` and its gradient with NumPy, for the releases before 1.8.

As on a GPU, a place counts from the start of its own image, and the first of equal values is the maximum.
"""

import functools
import importlib
import itertools

import numpy as np

MYPY = False
if MYPY:
    from typing import Any  # noqa: F401

NOTE = "max_pool_with_argmax was computed with NumPy, since this release needs a GPU for it"
_registered = []  # type: list[Any]  # Some releases hold such a function only weakly.


def needs_gpu(op):
    # type: (Any) -> bool
    if op.type not in ("MaxPoolWithArgmax", "MaxPoolGradWithArgmax"):
        return False
    version = importlib.import_module("tensorflow.python.framework.versions").__version__
    return tuple(map(int, version.split(".")[:2])) < (1, 8)


def rewrite(graph, op, is_in_loop):
    # type: (Any, Any, bool) -> None
    node = graph.node[-1]
    window, strides = (node.attr[name].list.i[1:3] for name in ("ksize", "strides"))
    pool = functools.partial(_pool, window, strides, node.attr["padding"].s == b"SAME")
    _registered.append(pool if op.type == "MaxPoolWithArgmax" else _unpool)
    token = importlib.import_module("tensorflow.python.ops.script_ops")._py_funcs.insert(_registered[-1])
    node.ClearField("attr")
    node.op, node.attr["token"].s = "PyFunc", token.encode()
    for name, tensors in ("Tin", op.inputs), ("Tout", op.outputs):
        node.attr[name].list.type.extend(tensor.dtype.base_dtype.as_datatype_enum for tensor in tensors)


def _pool(window, strides, is_padded, images):
    # type: (list[int], list[int], bool, Any) -> tuple[Any, Any]
    padding, steps = [], []
    for size, width, stride in zip(images.shape[1:3], window, strides):
        steps.append(((size if is_padded else size - width + 1) + stride - 1) // stride)
        missing = max((steps[-1] - 1) * stride + width - size, 0)
        padding.append((missing // 2, missing - missing // 2))

    def windows(values, border):
        # type: (Any, float) -> Any
        padded = np.pad(values, [(0, 0)] + padding + [(0, 0)], "constant", constant_values=border)
        corners = itertools.product(*map(range, window))
        return np.array([padded[:, y :: strides[0], x :: strides[1]][:, : steps[0], : steps[1]] for y, x in corners])

    places = np.arange(np.prod(images.shape[1:]), dtype=np.int64).reshape(images.shape[1:])
    values, places = windows(images, -np.inf), windows(np.broadcast_to(places, images.shape), -1)
    best = (values.argmax(0),) + tuple(np.indices(values.shape[1:]))
    return values[best], places[best]


def _unpool(images, gradient, places):
    # type: (Any, Any, Any) -> Any
    result = np.zeros_like(images)
    for image, values, targets in zip(result, gradient, places):
        np.add.at(image.reshape(-1), targets.ravel(), values.ravel())
    return result
