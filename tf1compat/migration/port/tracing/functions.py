"""Handlers for plain functions: the rows of port.tsv, and all that TensorFlow 2 still has."""

import ast
import functools
import importlib
import inspect
from types import CodeType
from typing import Any

import tensorflow.compat.v1 as v1
import tensorflow.compat.v2 as v2

from tf1compat.backend.active import release
from tf1compat.migration.port import table
from tf1compat.migration.port.expressions import Expr, Node, apply, hinted, refs
from tf1compat.migration.port.tracing.builder import Builder, Unsupported
from tf1compat.migration.port.tracing.tracer import WHOLE, Handler, Handling

# In the order of preference, where a function has several names.
_MODULES = ("", "nn", "math", "linalg", "random", "image", "signal", "sparse", "strings", "bitwise")
# They build no op, or have a handler of their own, or must be followed inside.
_PASSED_OVER = """Assert as_dtype assert_equal assert_greater assert_less assert_rank case cond constant
control_dependencies convert_to_tensor custom_gradient device executing_eagerly foldl foldr function
get_current_name_scope get_logger get_static_value gradients group identity init_scope inside_function
is_symbolic_tensor is_tensor make_ndarray make_tensor_proto map_fn no_op numpy_function print py_function scan
switch_case tuple type_spec_from_value variable_creator_scope while_loop nn.dropout
nn.softmax_cross_entropy_with_logits random.set_seed""".split()
_NAMES_ONLY = ("name", "seed")
# Old parameters that have a second spelling.
_SPELLINGS = {
    "axis": ("dim", "squeeze_dims"),
    "keepdims": ("keep_dims",),
    "filter": ("filters",),
    "value": ("input",),
    "rate": ("dilations",),
    "dilation_rate": ("dilations",),
    "seq_axis": ("seq_dim",),
    "batch_axis": ("batch_dim",),
    "labels": ("targets",),
}
_OPERATORS = {"tf.less": "<", "tf.less_equal": "<=", "tf.greater": ">", "tf.greater_equal": ">="}
_RESULTS = {"tf.nn.moments": ("mean", "variance"), "tf.nn.top_k": ("values", "indices")}
_USUAL = {"data_format": ("NHWC", "NWC", "NDHWC"), "dilations": (1, [1] * 4, [1] * 5), "out_type": (v1.int32,)}


def handlers() -> dict[CodeType | str, Handler]:
    """By the code of TensorFlow's function, or by the name of our own version in changes/core."""
    found: dict[CodeType | str, Handler] = {}
    for path in reversed(_MODULES):
        module = getattr(v2, path) if path else v2
        for member in sorted(dir(module), key=len, reverse=True):
            name = f"{path}.{member}".lstrip(".")
            function = None if member.startswith("_") or name in _PASSED_OVER else getattr(module, member, None)
            if inspect.isfunction(function) and "/tensorflow/python/ops/" in (code := code_of(function)).co_filename:
                found[code] = functools.partial(_same_function, f"tf.{name}", inspect.unwrap(function))
    for row in table.rows():
        for name in row.names if row.code and not row.is_outline else ():
            handler = functools.partial(_by_row, ast.parse(row.code, mode="eval").body)
            found[code_of(functools.reduce(getattr, name.split("."), v1))] = handler
            if release() in row.same_in:
                found[name.rpartition(".")[2]] = handler
    return found


def code_of(function: Any) -> CodeType:
    return inspect.unwrap(function).__code__


def _is_default(name: str, value: Any, default: Any) -> bool:
    if value is None or value is default:
        return True
    plain = (bool, int, float, str, list, v1.DType)
    if not isinstance(value, plain) or (isinstance(value, list) and not all(type(part) is int for part in value)):
        return False
    usual = [default, *_USUAL.get(name, ()), *[False] * (default is None and name == "keepdims")]
    return any(type(value) is type(each) and value == each for each in usual) or (name, value) == ("mean", 0)


def _same_function(name: str, function: Any, builder: Builder, given: dict[str, Any]) -> Handling:
    positional, keywords = [], {}
    for parameter in inspect.signature(function).parameters.values():
        value = given[parameter.name]
        if parameter.kind == parameter.VAR_POSITIONAL:
            positional += [builder.encode(each) for each in value]
        elif parameter.kind == parameter.VAR_KEYWORD:
            keywords.update({key: builder.encode(each) for key, each in value.items() if key != "name"})
        elif parameter.default is parameter.empty:
            positional.append(hinted(builder.encode(value), parameter.name))
        elif parameter.name not in _NAMES_ONLY and not _is_default(parameter.name, value, parameter.default):
            keywords[parameter.name] = builder.encode(value)
    expr: Expr = apply(name, *positional, **keywords)
    first = next(iter(given.values()), None)
    if name in _OPERATORS and v1.is_tensor(first) and not builder.is_constant(first):
        expr = Node(f"({{}} {_OPERATORS[name]} {{}})", tuple(positional))
    elif name == "tf.negative" and not builder.is_constant(first):
        expr = Node("(-{})", tuple(positional))
    elif name == "tf.stop_gradient" and builder.known(first) and not builder.depends_on_variables(positional[0]):
        result = yield WHOLE
        builder.add(result, builder.encode(first, bare=False), kind="alias")
        return
    elif name == "tf.unstack":
        start = builder.mark()
        result = yield WHOLE
        keywords["num"] = builder.encode(len(result))
        builder.add(result, apply(name, *positional, **keywords), start)
        return
    yield from whole(builder, expr)


def whole(builder: Builder, expr: Expr) -> Handling:
    """Writes the call as this expression, if it built something."""
    start = builder.mark()
    result = yield WHOLE
    leaves = v1.nest.flatten(result)
    is_tensor = [v1.is_tensor(leaf) or isinstance(leaf, v1.TensorArray) for leaf in leaves]
    if any(is_tensor) and not all(map(builder.known, leaves)):
        call = builder.add(result, expr, start)
        for ref, name in zip(refs(call.target), _RESULTS.get(getattr(expr, "name", ""), ())):
            builder.program.values[ref].name = name


def _by_row(code: ast.expr, builder: Builder, given: dict[str, Any]) -> Handling:
    def value_of(node: ast.expr) -> Any:
        assert isinstance(node, ast.Name)
        names = [name for name in (*_SPELLINGS.get(node.id, ()), node.id) if name in given]
        return next((given[name] for name in names if given[name] is not None), given.get("more", {}).get(node.id))

    def translate(node: ast.expr) -> Expr:
        if isinstance(node, ast.BinOp):
            return Node("({} + {})", (translate(node.left), translate(node.right)))
        if isinstance(node, ast.Name):
            return hinted(builder.encode(value_of(node)), node.id)
        assert isinstance(node, ast.Call)
        name = ast.unparse(node.func)
        defaults = _defaults(name)
        keywords = {
            keyword.arg: builder.encode(value_of(keyword.value))
            for keyword in node.keywords
            if keyword.arg and not _is_default(keyword.arg, value_of(keyword.value), defaults[keyword.arg])
        }
        return apply(name, *map(translate, node.args), **keywords)

    is_schedule = "global_step" in given
    if is_schedule and getattr(given["learning_rate"], "dtype", v1.float32) not in (v1.float32, v1.float32._as_ref):
        raise Unsupported
    yield from whole(builder, translate(code))


@functools.cache
def _defaults(name: str) -> dict[str, Any]:
    if name.startswith("tf."):
        function = functools.reduce(getattr, name.split(".")[1:], v2)
    else:
        function = getattr(importlib.import_module("tf1compat.migration.port.library.functions"), name)
    return {key: parameter.default for key, parameter in inspect.signature(function).parameters.items()}
