"""Handlers for recurrent cells. Each lets the call run, and then stands for it if library/ has its like."""

import functools
import inspect
import re
from typing import Any

import tensorflow.compat.v1 as tf

from tf1compat.migration.port.expressions import Expr, Lit, Obj, Seq, apply, hinted, lit, objects, refs
from tf1compat.migration.port.tracing.builder import Builder, Unsupported
from tf1compat.migration.port.tracing.handlers import handles
from tf1compat.migration.port.tracing.layers import as_layer, frozen
from tf1compat.migration.port.tracing.tracer import Handling
from tf1compat.period.callers import is_old_file

_AFFINE = ("kernel", "bias")
_GATED = ("gates.kernel", "gates.bias", "candidate.kernel", "candidate.bias")
_ACTIVATIONS = ("relu", "relu6", "elu", "selu", "sigmoid", "softsign", "softplus")
_PEEPHOLE = re.compile(r"(?i).*/(?:w_([fio])_diag|wc([fio]))")


def _activation(cell: Any) -> dict[str, Expr]:
    function = inspect.unwrap(getattr(cell, "_activation", tf.tanh))
    if not inspect.isfunction(function) or is_old_file(function.__code__.co_filename):
        raise Unsupported
    if function.__name__ in _ACTIVATIONS:
        return {"activation": Lit(f"tf.nn.{function.__name__}", hint="activation")}
    if function.__name__ != "tanh":
        raise Unsupported
    return {}


def _lstm_settings(builder: Builder, cell: Any) -> dict[str, Expr]:
    forget_bias, clip = builder.encode(cell._forget_bias), getattr(cell, "_cell_clip", None)
    if not isinstance(forget_bias, Lit) or getattr(cell, "_proj_clip", None) or tf.is_tensor(clip):
        raise Unsupported
    settings: dict[str, Expr] = {} if forget_bias.value == 1 else {"forget_bias": forget_bias}
    return settings | ({"clip": lit(float(clip))} if clip and clip > 0 else {})


def _lstm_extras(cell: Any, variables: list[Obj]) -> tuple[dict[str, Obj], dict[str, Expr]]:
    """The peepholes and the projection, by the attributes that hold them, and as the cell's arguments."""
    matches = {variable: match for variable in variables if (match := _PEEPHOLE.fullmatch(variable.key))}
    peepholes = sorted(matches, key=lambda variable: (matches[variable][1] or matches[variable][2]).lower())
    roles = {f"peepholes[{index}]": variable for index, variable in enumerate(peepholes)}
    arguments: dict[str, Expr] = {"peepholes": Seq(tuple(peepholes))} if peepholes else {}
    if getattr(cell, "_num_proj", None):
        roles["projection"] = arguments["projection"] = variables[-1]
    return roles, arguments


def _cell(kind: str, roles: tuple[str, ...], builder: Builder, given: dict[str, Any]) -> Handling:
    cell, start = given["self"], builder.mark()
    if not getattr(cell, "_state_is_tuple", True):
        raise Unsupported
    inputs, state = builder.encode(given["inputs"]), builder.nest(given["state"])
    settings = (_lstm_settings(builder, cell) if kind == "LSTMCell" else {}) | _activation(cell)
    result = yield None
    variables = [each for each in builder.variables_since(start) if each not in (inputs, *objects(state))]
    extras, arguments = _lstm_extras(cell, variables)
    plain = [each for each in variables if each not in extras.values()]
    if len(plain) != len(roles) or frozen(builder, variables):
        raise Unsupported
    held = dict(sorted(zip(roles, plain), key=lambda pair: (*_AFFINE, *_GATED).index(pair[0])))
    layer = as_layer(builder, held | extras, apply(kind, *held.values(), **settings, **arguments))
    output, *states = refs(builder.add(result, apply(layer, inputs, state)).target)
    for ref in output, *states:
        builder.program.values[ref].hint = "output" if ref == output else "state"
    builder.bind(result[0], output)
    builder.as_state[output] = states[-1]


# The roles are in the order in which the cell uses its variables.
for _place, _kind, _roles in [
    ("changes/rnn/cells:BasicRNNCell", "RNNCell", _AFFINE),
    ("changes/rnn/cells:BasicLSTMCell", "LSTMCell", _AFFINE),
    ("changes/rnn/cells:LSTMCell", "LSTMCell", _AFFINE),
    ("changes/rnn/cells:GRUCell", "GRUCell", _GATED),
    ("changes/contrib/rnn/block:LSTMBlockCell", "LSTMCell", _AFFINE),
    ("changes/contrib/rnn/block:GRUBlockCell", "GRUCell", (*_GATED[::2], *_GATED[1::2])),
]:
    handles(f"{_place}.call")(functools.partial(_cell, _kind, _roles))


@handles("changes/rnn/shapes:zero_states")
def _zero_states(builder: Builder, given: dict[str, Any]) -> Handling:
    batch = builder.encode(given["batch_size"])
    for state in tf.nest.flatten((yield None)):
        if state.shape.ndims and state.shape[1:].is_fully_defined():
            shape = hinted(Seq((batch, *map(lit, state.shape.as_list()[1:]))), "shape")
            dtype = [] if state.dtype == tf.float32 else [builder.encode(state.dtype)]
            builder.add(state, apply("tf.zeros", shape, *dtype))
