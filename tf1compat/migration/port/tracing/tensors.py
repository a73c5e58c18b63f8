"""Handlers for operators, subscripts, tensor arrays, and functions whose translation depends on their arguments."""

import functools
from typing import Any

import tensorflow.compat.v1 as tf

from tf1compat.migration.port.expressions import Expr, Lit, Node, Ref, apply, hinted, lit, method, refs
from tf1compat.migration.port.tracing.builder import Builder, Unsupported
from tf1compat.migration.port.tracing.functions import whole
from tf1compat.migration.port.tracing.handlers import handles
from tf1compat.migration.port.tracing.tracer import WHOLE, Handling

_SYMBOLS = {"add": "+", "sub": "-", "mul": "*", "truediv": "/", "floordiv": "//", "mod": "%", "pow": "**"}
_SYMBOLS |= {"matmul": "@", "and": "&", "or": "|", "xor": "^"}
_OPERATORS = "override_binary_operator:override_binary_operator_helper.<locals>."
_ARRAY_METHODS = {"read": "index", "write": "index value", "stack": "", "unstack": "value", "gather": "indices"}
_ARRAY_METHODS |= {"scatter": "indices value", "concat": "", "size": "", "identity": "", "split": "value lengths"}


def operation(builder: Builder, symbol: str, x: Any, y: Any) -> Node:
    """One operand stays a tensor, so that Python does not compute it in its own way."""
    left = builder.encode(x, bare=tf.is_tensor(y) and not builder.is_constant(y))
    right = builder.encode(y, bare=tf.is_tensor(x))
    hint = {"*": "factor", "/": "divisor", "+": "offset", "-": "offset"}.get(symbol, "operand")
    return Node(f"({{}} {symbol} {{}})", (hinted(left, hint), hinted(right, hint)))


@handles(_OPERATORS + "binary_op_wrapper", _OPERATORS + "r_binary_op_wrapper")
def _operator(builder: Builder, given: dict[str, Any]) -> Handling:
    x, y, name = given["x"], given["y"], given["op_name"]
    if name == "div":
        name = "truediv" if (x if tf.is_tensor(x) else y).dtype.is_floating else "floordiv"
    if isinstance(y, tf.SparseTensor):
        raise Unsupported
    yield from whole(builder, operation(builder, _SYMBOLS[name], x, y))


@handles(_OPERATORS + "binary_op_wrapper_sparse")
def _sparse_operator(builder: Builder, given: dict[str, Any]) -> Handling:
    symbol = "*" if given["op_name"] == "mul" else "/"
    yield from whole(
        builder, Node(f"({{}} {symbol} {{}})", (builder.encode(given["sp_x"]), builder.encode(given["y"])))
    )


@handles("changes/core/arrays:sparse_placeholder")
def _sparse_placeholder(builder: Builder, given: dict[str, Any]) -> Handling:
    """Its three parts are the inputs, and it is passed on as one value."""
    result = yield None
    parts = {name: getattr(result, name) for name in ("indices", "values", "dense_shape")}
    known = {name: builder.encode(part, bare=False) for name, part in parts.items()}
    sparse = builder.add(result, apply("tf.SparseTensor", *known.values())).target
    for name, ref in known.items():
        builder.bind(parts[name], ref)
        if isinstance(ref, Ref) and isinstance(sparse, Ref):
            builder.program.values[ref].name, builder.program.values[ref].part_of = name, sparse


@handles("ops/math_ops:div")
def _div(builder: Builder, given: dict[str, Any]) -> Handling:
    x, y = given["x"], given["y"]
    if not tf.is_tensor(x):
        raise Unsupported
    yield from whole(builder, operation(builder, "/" if x.dtype.is_floating else "//", x, y))


@handles("tensor_getitem_override:_slice_helper")
def _subscript(builder: Builder, given: dict[str, Any]) -> Handling:
    parts: list[Expr] = [builder.encode(given["tensor"], bare=False)]

    def slot(value: Any) -> str:
        if value is None:
            return ""
        parts.append(hinted(builder.encode(value), "index"))
        return "{}"

    def text(index: Any) -> str:
        if isinstance(index, slice):
            return f"{slot(index.start)}:{slot(index.stop)}:{slot(index.step)}".removesuffix(":")
        return "..." if index is ... else slot(index) or "tf.newaxis"

    key = given["slice_spec"]
    form = ", ".join(map(text, key if isinstance(key, (tuple, list)) else [key]))
    yield from whole(builder, Node(f"{{}}[{form or '()'}]", tuple(parts), "slice"))


@handles("ops/array_ops:identity")
def _identity(builder: Builder, given: dict[str, Any]) -> Handling:
    source = given["input"]
    if not isinstance(source, (tf.IndexedSlices, tf.SparseTensor)):
        raise Unsupported
    expr = builder.encode(source)
    result = yield WHOLE
    if type(result) is type(source):
        builder.add(result, expr, kind="alias")
    else:
        builder.add(result, apply("tf.convert_to_tensor", expr))


@handles("ops/control_flow_ops:tuple")
def _gate(builder: Builder, given: dict[str, Any]) -> Handling:
    sources = [
        None if each is None or isinstance(each, tf.Operation) else builder.encode(each, False)
        for each in given["tensors"]
    ]
    results = yield WHOLE
    for result, source in zip(results, sources):
        if source is not None:
            builder.bind(result, source)


@handles("framework/indexed_slices:_indexed_slices_to_tensor")
def _made_dense(builder: Builder, given: dict[str, Any]) -> Handling:
    yield from whole(builder, apply("tf.convert_to_tensor", builder.encode(given["value"])))


@handles("changes/rnn/shapes:transpose_batch_time")
def _swap_first_axes(builder: Builder, given: dict[str, Any]) -> Handling:
    rank = given["x"].shape.ndims
    if rank is None or rank < 2:
        raise Unsupported
    order = builder.encode([1, 0, *range(2, rank)])
    yield from whole(builder, apply("tf.transpose", builder.encode(given["x"]), perm=order))


@handles("ops/embedding_ops:embedding_lookup")
def _embedding_lookup(builder: Builder, given: dict[str, Any]) -> Handling:
    tables = given["params"] if isinstance(given["params"], (list, tuple)) else [given["params"]]
    if len(tables) != 1 or given["max_norm"] is not None:
        raise Unsupported
    yield from whole(builder, apply("tf.gather", builder.encode(tables[0]), builder.encode(given["ids"])))


def complement(builder: Builder, share: Any) -> Expr:
    expr = builder.encode(share)
    return lit(round(1.0 - expr.value, 7), "rate") if isinstance(expr, Lit) else Node("(1 - {})", (expr,))


@handles("changes/core/nn:dropout")
def _dropout(builder: Builder, given: dict[str, Any]) -> Handling:
    rate = builder.encode(given["rate"]) if given["keep_prob"] is None else complement(builder, given["keep_prob"])
    shape = {} if given["noise_shape"] is None else {"noise_shape": builder.encode(given["noise_shape"])}
    yield from whole(builder, apply("tf.nn.dropout", builder.encode(given["x"]), rate=rate, **shape))


@handles("changes/core/:clip_by_norm")
def _clip_by_norm(builder: Builder, given: dict[str, Any]) -> Handling:
    """Early releases made a sparse gradient dense first, which adds up the rows of a repeated id."""
    tensor, limit = builder.encode(given["t"]), builder.encode(given["clip_norm"])
    axes = {} if given["axes"] is None else {"axes": builder.encode(given["axes"])}
    result = yield WHOLE
    tensor = tensor if isinstance(result, tf.IndexedSlices) else apply("tf.convert_to_tensor", tensor)
    builder.add(result, apply("tf.clip_by_norm", tensor, limit, **axes))


@handles("changes/core/:clip_by_global_norm")
def _clip_by_global_norm(builder: Builder, given: dict[str, Any]) -> Handling:
    present = [tensor for tensor in given["t_list"] if tensor is not None]
    options = {} if given["use_norm"] is None else {"use_norm": builder.encode(given["use_norm"])}
    expr = apply(
        "tf.clip_by_global_norm", builder.encode(present, False), builder.encode(given["clip_norm"]), **options
    )
    clipped, norm = yield WHOLE
    gradients, length = refs(
        builder.add(([each for each in clipped if each is not None], norm), expr, whole=True).target
    )
    builder.program.values[gradients].name, builder.program.values[length].name = "gradients", "norm"


@handles("ops/nn_ops:softmax_cross_entropy_with_logits_v2_helper")
def _cross_entropy(builder: Builder, given: dict[str, Any]) -> Handling:
    keywords = {name: builder.encode(given[name]) for name in ("labels", "logits")}
    axis = given["axis"] if given["dim"] is None else given["dim"]
    keywords |= {} if axis in (None, -1) else {"axis": builder.encode(axis)}
    yield from whole(builder, apply("tf.nn.softmax_cross_entropy_with_logits", **keywords))


@handles("losses/losses_impl:compute_weighted_loss")
def _weighted_loss(builder: Builder, given: dict[str, Any]) -> Handling:
    losses, weights = builder.encode(given["losses"]), hinted(builder.encode(given["weights"]), "weight")
    is_plain = isinstance(weights, Lit) and weights.value == 1
    weighted = losses if is_plain else Node("({} * {})", (losses, apply("tf.cast", weights, Lit("tf.float32"))))
    forms = {
        "weighted_sum_by_nonzero_weights": apply("tf.reduce_mean", losses)
        if is_plain
        else apply("weighted_loss", losses, weights),
        "weighted_sum": apply("tf.reduce_sum", weighted),
        "weighted_sum_over_batch_size": apply("tf.reduce_mean", weighted),
    }
    if given["reduction"] not in forms or getattr(given["losses"], "dtype", None) != tf.float32:
        raise Unsupported
    yield from whole(builder, forms[given["reduction"]])


@handles("linalg/linear_operator_lower_triangular:LinearOperatorLowerTriangular._get_tril")
def _lower_triangle(builder: Builder, given: dict[str, Any]) -> Handling:
    yield from whole(builder, apply("tf.linalg.band_part", builder.encode(given["self"]._tril), lit(-1), lit(0)))


@handles("ops/tensor_array_ops:TensorArray.__init__")
def _tensor_array(builder: Builder, given: dict[str, Any]) -> Handling:
    if given["flow"] is not None:
        raise Unsupported
    options = {key: given[key] for key in ("size", "dynamic_size", "clear_after_read") if given[key] is not None}
    options |= {} if given["infer_shape"] else {"infer_shape": False}
    keywords = {key: builder.encode(value) for key, value in options.items()}
    array, expr = given["self"], apply("tf.TensorArray", builder.encode(tf.as_dtype(given["dtype"])), **keywords)
    yield WHOLE
    builder.add(array, expr)


def _array_method(name: str, builder: Builder, given: dict[str, Any]) -> Handling:
    arguments = [builder.encode(given[parameter]) for parameter in _ARRAY_METHODS[name].split()]
    yield from whole(builder, method(builder.encode(given["self"]), name, *arguments))


for _name in _ARRAY_METHODS:
    handles(f"ops/tensor_array_ops:TensorArray.{_name}")(functools.partial(_array_method, _name))
