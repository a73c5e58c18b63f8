"""Brings an old GraphDef up to date as it is imported, whether from a frozen graph, a .meta file or a SavedModel."""

import functools
import hashlib
from collections.abc import Callable, Iterator
from typing import Any

import tensorflow.compat.v1 as tf
from tensorflow.python.framework import function, importer

from tf1compat.backend import graph_import_removed as removed
from tf1compat.backend import patch
from tf1compat.backend.graph_import_changed import Body, data_inputs, edit_for

_LAST_OLD_PRODUCER = 134  # The GraphDef version of 1.15.
_SHAPES = "_output_shapes"
# A py_func lives only as long as the graph in which it was built.
_graphs_with_py_funcs: list[tf.Graph] = []


def install(count_ops: Callable[[int], None]) -> None:
    stock = importer._import_graph_def_internal

    def stock_import(graph_def: Any, **options: Any) -> Any:
        try:
            return stock(graph_def, **options)
        except tf.errors.NotFoundError as error:
            raise _explained(error, graph_def) from None

    @functools.wraps(stock)
    def import_graph_def(graph_def: Any, input_map: Any = None, return_elements: Any = None, **options: Any) -> Any:
        if not _needs_update(graph_def):
            return stock_import(graph_def, input_map=input_map, return_elements=return_elements, **options)
        updated = tf.GraphDef()
        updated.CopyFrom(graph_def)
        shapes = _take_shapes(updated)
        _replace_removed_ops(updated)
        wanted = importer._ProcessReturnElementsParam(return_elements) or []
        elements = stock_import(updated, input_map=input_map, return_elements=[*wanted, *shapes], **options)
        count_ops(len(graph_def.node) - len(updated.node))
        for operation, stored in zip(elements[len(wanted) :], shapes.values()):
            _restore_shapes(operation, stored)
        return None if return_elements is None else elements[: len(wanted)]

    patch.assign(importer, "_import_graph_def_internal", import_graph_def)


def _needs_update(graph_def: Any) -> bool:
    if not isinstance(graph_def, tf.GraphDef) or graph_def.versions.producer > _LAST_OLD_PRODUCER:
        return False
    return any(_SHAPES in node.attr or node.op in removed.STAND_INS or edit_for(node) for node in _all_nodes(graph_def))


def _explained(error: tf.errors.NotFoundError, graph_def: Any) -> tf.errors.NotFoundError:
    node = next((node for node in _all_nodes(graph_def) if f"not registered '{node.op}'" in error.message), None)
    if node is None:
        return error
    message = (
        f"Op type not registered '{node.op}', which node '{node.name}' of the imported graph needs. If its kernel left "
        "TensorFlow with contrib, tf1compat has no stand-in for it: cut the node off with "
        "tf.graph_util.extract_sub_graph. If it is a custom op, build it for this TensorFlow and call "
        "tf.load_op_library before importing."
    )
    return tf.errors.NotFoundError(node, None, message)


def _all_nodes(graph_def: Any) -> Iterator[Any]:
    yield from graph_def.node
    for definition in graph_def.library.function:
        yield from definition.node_def


def _take_shapes(graph_def: Any) -> dict[str, list[tf.TensorShape]]:
    """The importer refuses a stored shape that it would not infer, such as those of FusedBatchNormGrad's spares."""
    shapes = {}
    for node in graph_def.node:
        # 0.12 kept the partial shapes of these nowhere else, and the other shapes are inferred from them.
        if _SHAPES in node.attr and node.op not in ("Placeholder", "Variable"):
            shapes[node.name] = [tf.TensorShape(shape) for shape in node.attr[_SHAPES].list.shape]
            del node.attr[_SHAPES]
    return shapes


def _restore_shapes(operation: tf.Operation, stored: list[tf.TensorShape]) -> None:
    for tensor, shape in zip(operation.outputs, stored):
        if shape.ndims is not None and not tensor.shape.is_fully_defined() and tensor.shape.is_compatible_with(shape):
            tensor.set_shape(shape)


def _replace_removed_ops(graph_def: Any) -> None:
    bodies = [(definition.node_def, True) for definition in graph_def.library.function]
    for nodes, is_function in [(graph_def.node, False), *bodies]:
        for node in list(nodes):
            if edit := edit_for(node):
                edit(node, Body(nodes, is_function))
            elif node.op in removed.STAND_INS and is_function:
                _call_function(node, graph_def.library)
            elif node.op in removed.STAND_INS:
                nodes.extend(_expand(node))


def _input_types(node: Any) -> list[tf.DType]:
    return list(map(tf.as_dtype, removed.STAND_INS[node.op].input_types(node)))[: len(data_inputs(node))]


def _outputs(node: Any, *inputs: tf.Tensor) -> list[tf.Tensor]:
    outputs = removed.STAND_INS[node.op].build(node, *inputs)
    return [tf.convert_to_tensor(output) for output in tf.nest.flatten(outputs)]


def _expand(node: Any) -> list[Any]:
    """Turns the node into the identity of its stand-in's outputs, and returns the stand-in's nodes."""
    controls = [name for name in node.input if name.startswith("^")]
    with tf.Graph().as_default() as graph, tf.name_scope(f"{node.name}/stand_in/"), tf.device(node.device):
        inputs = [tf.placeholder(dtype, name="input") for dtype in _input_types(node)]
        outputs = _outputs(node, *inputs)
    if any(operation.type == "PyFunc" for operation in graph.get_operations()):
        _graphs_with_py_funcs.append(graph)
    sources = {tensor.op.name: name for tensor, name in zip(inputs, data_inputs(node))}
    parts = list(graph.as_graph_def().node)
    for part in parts:
        if part.name in sources:
            part.op, part.attr["T"].type = "Identity", part.attr["dtype"].type
            del part.attr["dtype"], part.attr["shape"]
            part.input.extend([sources[part.name], *controls])
        elif not part.input:
            # This puts a constant into the node's own loop or branch.
            part.input.extend([f"^{name}" for name in sources] or controls)
    node.op = "IdentityN"
    node.input[:] = [output.name for output in outputs]
    _keep_only_private_attributes(node)
    node.attr["T"].list.type.extend(output.dtype.as_datatype_enum for output in outputs)
    return parts


def _call_function(node: Any, library: Any) -> None:
    """Within a function, such as that of Dataset.map, outputs go by name, which only another function can keep."""
    name = f"{node.op}_{hashlib.sha256(node.SerializeToString(deterministic=True)).hexdigest()[:12]}"
    define = function.Defun(*_input_types(node), func_name=name, out_names=removed.STAND_INS[node.op].output_names)
    if all(known.signature.name != name for known in library.function):
        with tf.Graph().as_default():
            library.function.append(define(lambda *inputs: _outputs(node, *inputs)).definition)
    node.op = name
    _keep_only_private_attributes(node)


def _keep_only_private_attributes(node: Any) -> None:
    for key in [key for key in node.attr if not key.startswith("_")]:
        del node.attr[key]
