"""Handlers for layers. Each lets the call run, and then stands for it if library/ has its like."""

import contextlib
import functools
from collections.abc import Callable, Iterator
from typing import Any

import tensorflow.compat.v1 as tf

from tf1compat.migration.port.expressions import NONE, Expr, Lit, Node, Obj, apply, hinted, is_call_of, lit
from tf1compat.migration.port.program import Thing, common_path
from tf1compat.migration.port.tracing.builder import Builder, Mark, Unsupported
from tf1compat.migration.port.tracing.functions import whole
from tf1compat.migration.port.tracing.handlers import handles
from tf1compat.migration.port.tracing.tensors import complement
from tf1compat.migration.port.tracing.tracer import Handling

_NORM_ROLES = ("gamma", "beta", "moving_mean", "moving_variance")


def as_layer(builder: Builder, variables: dict[str, Any], expr: Node) -> Obj:
    """`expr` makes the layer, and names each variable where that variable's initial value goes."""
    things = builder.program.things
    if not all(isinstance(each, Obj) for each in variables.values()):
        raise Unsupported
    members = [things[each.key] for each in variables.values()]
    key = "layer " + members[0].name
    if key not in things and not any(member.home for member in members):
        scope = "/".join(common_path(tuple(member.name.split("/")[:-1]) for member in members))
        things[key] = Thing("layer", scope, members[0].site, members[0].path, expr, members=[m.name for m in members])
        for role, member in zip(variables, members):
            member.home = Node("{}." + role, (Obj(key),))
    if key not in things or things[key].expr != expr:
        raise Unsupported
    return Obj(key)


def frozen(builder: Builder, variables: list[Any]) -> dict[str, Expr]:
    kinds = {builder.program.things[each.key].trainable for each in variables if isinstance(each, Obj)}
    if len(kinds) > 1:
        raise Unsupported
    return {"trainable": lit(False)} if kinds == {False} else {}


@contextlib.contextmanager
def _before_activation(
    activation: Any, replace: Callable[[Any], None], finish: Callable[[Any], None]
) -> Iterator[Callable[[Any], None]]:
    """Has `finish` called with what the activation is given. Gives what to call with the layer's result."""

    def activate(outputs: Any) -> Any:
        with contextlib.suppress(Unsupported):
            finish(outputs)
        return activation(outputs)

    if activation is not None:
        replace(activate)
    yield finish if activation is None else lambda outputs: None


def _affine(builder: Builder, given: dict[str, Any], kind: str, **options: Expr) -> Handling:
    layer, inputs, activation = given["self"], builder.encode(given["inputs"]), given["self"].activation
    variables = {"kernel": builder.known(layer.kernel)} | (
        {"bias": builder.known(layer.bias)} if layer.use_bias else {}
    )
    options |= frozen(builder, list(variables.values()))
    if (
        not isinstance(given["inputs"], tf.SparseTensor)
        and given["inputs"].dtype.base_dtype == layer.kernel.dtype.base_dtype
    ):
        made = as_layer(builder, variables, apply(kind, *variables.values(), **options))  # type: ignore[arg-type]
        set_activation = functools.partial(object.__setattr__, layer, "activation")
        with _before_activation(activation, set_activation, lambda y: builder.add(y, apply(made, inputs))) as done:  # type: ignore[arg-type]
            try:
                done((yield None))
            finally:
                set_activation(activation)


@handles("changes/layers/core:Dense.call", "keras/src/layers/core/dense:Dense.call")
def _dense(builder: Builder, given: dict[str, Any]) -> Handling:
    return _affine(builder, given, "Dense")


def _convolution(kind: str, builder: Builder, given: dict[str, Any]) -> Handling:
    layer = given["self"]
    is_plain = layer.padding in ("same", "valid") and getattr(layer, "groups", 1) == 1
    if layer.data_format != "channels_last" or not is_plain or getattr(layer, "output_padding", None):
        raise Unsupported

    def sizes(values: tuple[int, ...]) -> Expr:
        return builder.encode(values[0] if len(set(values)) == 1 else values)

    options = {"strides": sizes(layer.strides), "padding": lit(layer.padding.upper())}
    options |= {"dilations": sizes(layer.dilation_rate)} if max(layer.dilation_rate) > 1 else {}
    yield from _affine(builder, given, kind, **options)


handles("changes/layers/convolutional:_PlainConv.call", "keras/src/layers/convolutional/base_conv:Conv.call")(
    functools.partial(_convolution, "Conv")
)
handles("convolutional:Conv2DTranspose.call", "convolutional:Conv3DTranspose.call")(
    functools.partial(_convolution, "ConvTranspose")
)


@handles("changes/layers/core:Flatten.call", "keras/src/layers/reshaping/flatten:Flatten.call")
def _flatten(builder: Builder, given: dict[str, Any]) -> Handling:
    if given["self"].data_format != "channels_last" or given["inputs"].shape.ndims is None:
        raise Unsupported
    yield from whole(builder, apply("flatten", builder.encode(given["inputs"])))


def _dropout(builder: Builder, inputs: Any, rate: Expr, training: Any, noise_shape: Any) -> Handling:
    if noise_shape is not None and (tf.is_tensor(noise_shape) or any(size is None for size in noise_shape)):
        raise Unsupported
    rate = lit(round(rate.value, 7)) if isinstance(rate, Lit) else rate
    shape = {} if noise_shape is None else {"noise_shape": builder.encode(noise_shape)}
    arguments = builder.encode(inputs), hinted(rate, "rate"), hinted(builder.encode(training), "training")
    yield from whole(builder, apply("dropout", *arguments, **shape))


@handles("changes/layers/core:Dropout.call")
def _dropout_layer(builder: Builder, given: dict[str, Any]) -> Handling:
    layer = given["self"]
    yield from _dropout(builder, given["inputs"], builder.encode(layer.rate), given["training"], layer.noise_shape)


@handles("tf_slim/layers/layers:dropout", "early_layers:dropout")
def _contrib_dropout(builder: Builder, given: dict[str, Any]) -> Handling:
    rate = complement(builder, given["keep_prob"])
    yield from _dropout(builder, given["inputs"], rate, given["is_training"], given["noise_shape"])


def _normalize(builder: Builder, start: Mark, variables: list[Obj], result: Any, given: dict[str, Any]) -> None:
    things = builder.program.things
    roles = {each.key.rpartition("/")[2]: each for each in variables}
    fused = [op for op in builder.ops[start.ops :] if op.type.startswith("FusedBatchNorm")]
    if not set(_NORM_ROLES[2:]) <= set(roles) <= set(_NORM_ROLES) or result.dtype != tf.float32:
        raise Unsupported
    made = [role for key in things for role, variable in roles.items() if variable.key == key]
    is_beta_first = made[:2] == ["beta", "gamma"]
    roles = {role: roles[role] for role in (made if is_beta_first else _NORM_ROLES) if role in roles}
    shape, momentum = things[roles["moving_mean"].key].shape, given["momentum"]
    if len(shape) != 1:
        raise Unsupported
    options: dict[str, Expr] = {
        "momentum": momentum if isinstance(momentum, Lit) else NONE,
        "epsilon": lit(float(f"{fused[0].get_attr('epsilon'):.6g}") if fused else float(given["epsilon"])),
        "fused": lit(bool(fused)),
    }
    for role, switch, usual in ("beta", "center", "tf.zeros"), ("gamma", "scale", "tf.ones"):
        if role not in roles:
            options[switch] = lit(False)
        elif not is_call_of(builder.made_by(things[roles[role].key].expr), usual):
            options[role] = roles[role]
    options |= {} if given["axis"] in (-1, result.shape.ndims - 1) else {"axis": lit(given["axis"])}
    options |= frozen(builder, [roles.get("gamma"), roles.get("beta")])
    always_writes = given.get("always_update", False)
    options |= {"always_update": lit(True)} if always_writes else {}
    kind = "ContribBatchNorm" if is_beta_first else "BatchNorm"
    layer = as_layer(builder, roles, apply(kind, lit(shape[0], "channels"), **options))
    keywords = {"training": given["training"]} | ({} if isinstance(momentum, Lit) else {"momentum": momentum})
    builder.add(
        result, apply(layer, given["inputs"], **keywords), start, kind="norm", draws=(), always_writes=always_writes
    )


def _batch_normalization(always_update: bool, builder: Builder, given: dict[str, Any]) -> Handling:
    layer, start = given["self"], builder.mark()
    known = [builder.known(getattr(layer, role)) for role in _NORM_ROLES if getattr(layer, role) is not None]
    variables = [each for each in known if isinstance(each, Obj)]
    if layer.renorm or layer.virtual_batch_size or layer.adjustment or variables != known:
        raise Unsupported
    facts = {"inputs": given["inputs"], "training": given["training"], "momentum": layer.momentum}
    facts = {name: builder.encode(value) for name, value in facts.items()}
    facts.update(epsilon=layer.epsilon, axis=layer._axes[0], always_update=always_update)
    _normalize(builder, start, variables, (yield None), facts)


for _class in "_AlwaysUpdating", "_Selecting", "_Branching":
    handles(f"changes/layers/normalization:{_class}.call")(
        functools.partial(_batch_normalization, _class == "_AlwaysUpdating")
    )


@handles("tf_slim/layers/layers:batch_norm", "early_layers:batch_norm")
def _contrib_batch_norm(builder: Builder, given: dict[str, Any]) -> Handling:
    if any(given.get(name) for name in ("renorm", "zero_debias_moving_mean", "adjustment")):
        raise Unsupported
    if given["batch_weights"] is not None:
        raise Unsupported
    facts = {"inputs": given["inputs"], "training": given["is_training"], "momentum": given["decay"]}
    facts = {name: builder.encode(value) for name, value in facts.items()}
    facts.update(epsilon=given["epsilon"], axis=1 if given["data_format"] == "NCHW" else -1)
    start, first = builder.mark(), len(builder.notes.setdefault("got", []))

    def finish(result: Any) -> None:
        if any(call.kind == "norm" for call in builder.made[start.calls :]):
            return  # It handed over to the layer of tf.layers.
        _normalize(builder, start, builder.notes["got"][first:], result, facts)

    with _before_activation(
        given["activation_fn"], functools.partial(given.__setitem__, "activation_fn"), finish
    ) as done:
        done((yield None))


@handles("ops/variable_scope:_VariableStore._get_single_variable")
def _got_variable(builder: Builder, given: dict[str, Any]) -> Handling:
    variable = builder.known((yield None))
    if variable is not None:
        builder.notes.setdefault("got", []).append(variable)
