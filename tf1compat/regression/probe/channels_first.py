"""Lets an old release run channels-first ops without a GPU, which alone had kernels for them.

The session is given a copy of the graph in which each such op is channels-last, between transpositions. The kernels
are still the release's own, and the script's graph stays as it was built.
"""

import importlib
import threading

from .control_flow import ControlFlow

MYPY = False
if MYPY:
    from typing import Any  # noqa: F401

NOTE = "channels-first ops ran as channels-last between transpositions, since this release needs a GPU for them"
_CHANNELS_LAST = {b"NCHW": b"NHWC", b"NCDHW": b"NDHWC"}
# By the names that ops give their inputs.
_IMAGES = {"input", "value", "x", "y_backprop", "out_backprop", "orig_input", "orig_output", "grad"}
_ONE_FOR_EACH_AXIS = {"input_sizes", "orig_input_shape", "ksize", "strides"}
_INT32 = 3


def _framework(name):
    # type: (str) -> Any
    return importlib.import_module("tensorflow.python." + name)


def _is_channels_first(op):
    # type: (Any) -> bool
    if not op.op_def or not any(attribute.name == "data_format" for attribute in op.op_def.attr):
        return False
    is_image = not op.type.startswith("BiasAdd") or op.inputs[0].get_shape().ndims == 4
    return is_image and "data_format" in op.node_def.attr and op.node_def.attr["data_format"].s in _CHANNELS_LAST


def adapt(session):
    # type: (Any) -> bool
    """Call it before the session's first run. Returns whether the session needed it."""
    if not any(map(_is_channels_first, session.graph.get_operations())):
        return False
    if any(device.device_type == "GPU" for device in _framework("client.device_lib").list_local_devices()):
        return False
    _Copy(session)
    return True


class _Copy(object):
    """Takes the place of the methods by which a session passes its graph and its runs to the runtime."""

    def __init__(self, session):
        # type: (Any) -> None
        self._runtime, self._graph = _framework("pywrap_tensorflow"), session.graph
        self._status = _framework("framework.errors").raise_exception_on_not_ok_status
        self._lock, self._version = threading.Lock(), 0
        self._control_flow = ControlFlow()
        self._handle = session._session
        session._extend_graph, session._opened = self._extend, True
        if getattr(self._graph, "_c_graph", None) is not None:
            # From 1.8 a session reads the graph itself. The earlier kind, which is sent one, is still there.
            options = self._runtime.TF_NewSessionOptions(target=session._target, config=session._config)
            self._handle = self._runtime.TF_NewDeprecatedSession(options)
            self._close_own = session.close
            session._call_tf_sessionrun, session.close = self._run, self._close

    def _extend(self):
        # type: () -> None
        with self._lock:
            if self._graph.version == self._version:
                return
            whole, version = self._graph._as_graph_def()
            part = type(whole)(versions=whole.versions, library=whole.library)
            for node in whole.node:
                op = self._graph.get_operation_by_name(node.name)
                if op._id > self._version:
                    part.node.extend([node])
                    if _is_channels_first(op):
                        _put_channels_last(part, op, bool(self._control_flow.scope(op.outputs[0]).loops))
            self._call(self._runtime.TF_ExtendGraph, self._handle, part.SerializeToString())
            self._version = version

    def _call(self, function, *arguments):
        # type: (Any, *Any) -> None
        with self._status() as status:
            function(*arguments + (status,))

    def _run(self, options, feeds, fetches, targets, run_metadata):
        # type: (Any, dict[Any, Any], list[Any], list[Any], Any) -> Any
        def name(output):
            # type: (Any) -> bytes
            return ("%s:%d" % (self._runtime.TF_OperationName(output.oper), output.index)).encode()

        self._extend()
        feeds = {name(output): value for output, value in feeds.items()}
        targets = [self._runtime.TF_OperationName(target).encode() for target in targets]
        with self._status() as status:
            names = [name(output) for output in fetches]
            return self._runtime.TF_Run(self._handle, options, feeds, names, targets, status, run_metadata)

    def _close(self):
        # type: () -> None
        self._close_own()
        self._runtime.TF_CloseDeprecatedSession(self._handle)


def _put_channels_last(graph, op, is_in_loop):
    # type: (Any, Any, bool) -> None
    """Rewrites the last node. Whichever node gives the op's results in the end has its name."""
    node = graph.node[-1]
    layout, dtype = node.attr["data_format"].s, node.attr["T"].type
    order = [0] + list(range(2, len(layout))) + [1]

    def add(kind, inputs, **types):
        # type: (str, list[str], **int) -> Any
        name = "%s/channels_last_%d" % (op.name, len(graph.node))
        added = graph.node.add(name=name, op=kind, input=inputs, device=node.device)
        for key, value in types.items():
            added.attr[key].type = value
        return added

    def with_axes(tensor, element, axes):
        # type: (str, int, list[int]) -> list[str]
        pivot = add("Identity", [tensor], T=element).name
        constant = add("Const", ["^" + pivot] * is_in_loop, dtype=_INT32)  # Waiting puts it into the loop.
        constant.attr["value"].tensor.CopyFrom(_framework("framework.tensor_util").make_tensor_proto(axes))
        return [pivot, constant.name]

    for index, argument in enumerate(op.op_def.input_arg):
        if argument.name in _IMAGES:
            node.input[index] = add("Transpose", with_axes(node.input[index], dtype, order), T=dtype, Tperm=_INT32).name
        elif argument.name in _ONE_FOR_EACH_AXIS:
            inputs = with_axes(node.input[index], _INT32, order)
            node.input[index] = add("Gather", inputs, Tparams=_INT32, Tindices=_INT32).name
    for key in {"strides", "ksize", "dilations", "explicit_paddings"}.intersection(node.attr):
        values = node.attr[key].list.i
        width = len(values) // len(order)
        values[:] = [values[axis * width + side] for axis in order for side in range(width)]
    node.attr["data_format"].s = _CHANNELS_LAST[layout]
    if "_output_shapes" in node.attr:
        del node.attr["_output_shapes"]
    if "BackpropFilter" in op.type or op.type == "BiasAddGrad":
        return
    node.name += "/channels_last"
    back = [order.index(axis) for axis in range(len(order))]
    last = add("Transpose", with_axes(node.name, dtype, back), T=dtype, Tperm=_INT32)
    if len(op.outputs) > 1:
        # Releases before 1.3 have no IdentityN.
        last = add("_ListToArray", [last.name] + ["%s:%d" % (node.name, n) for n in range(1, len(op.outputs))], T=dtype)
        last.attr["Tin"].list.type.extend([dtype] * len(op.outputs))
        last.attr["N"].i = len(op.outputs)
    last.name = op.name
