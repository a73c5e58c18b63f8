"""Handlers for variables and their initializers."""

from typing import Any

import tensorflow.compat.v1 as tf

from tf1compat.migration.port.expressions import NONE, Obj, apply, hinted, lit
from tf1compat.migration.port.program import Thing
from tf1compat.migration.port.tracing.builder import Builder, Unsupported
from tf1compat.migration.port.tracing.handlers import handles
from tf1compat.migration.port.tracing.tracer import WHOLE, Handling

_TRUNCATION = 0.87962566103423978  # The deviation of a standard normal that is cut off at two deviations.


@handles("ops/ref_variable:RefVariable._init_from_args", "ops/resource_variable_ops:ResourceVariable._init_from_args")
def _variable(builder: Builder, given: dict[str, Any]) -> Handling:
    """A variable of the same name in a later graph is the same variable, as it is in a checkpoint.

    If it has another shape, that graph holds another model.
    """
    variable, collections = given["self"], given["collections"]
    yield None
    if tf.executing_eagerly_outside_functions() or not variable.shape.is_fully_defined():
        return
    key = variable.op.name
    thing = builder.program.things.setdefault(
        key,
        Thing(
            "variable",
            key,
            *builder.place(),
            builder.known(variable._initial_value) or NONE,
            variable.trainable,
            is_saved=collections is None or tf.GraphKeys.GLOBAL_VARIABLES in collections,
            shape=tuple(variable.shape.as_list()),
            dtype=variable.dtype.base_dtype.name,
        ),
    )
    if thing.shape != tuple(variable.shape.as_list()):
        builder.program.other_models[builder.graph_number(variable.graph)] = builder.place()[0]
    for view in "_variable", "_snapshot", "_handle", "_graph_element", "_cached_value":
        if getattr(variable, view, None) is not None:
            builder.bind(getattr(variable, view), Obj(key))
    builder.bind(variable, Obj(key))


@handles("ops/variables:Variable.initialized_value", "ops/variable_v1:VariableV1.initialized_value")
def _initialized_value(builder: Builder, given: dict[str, Any]) -> Handling:
    variable = builder.encode(given["self"])
    builder.bind((yield WHOLE), variable)


@handles("ops/variables:_try_guard_against_uninitialized_dependencies")
def _guard(builder: Builder, given: dict[str, Any]) -> Handling:
    yield WHOLE


def _scaled(builder: Builder, given: dict[str, Any], scale: float, mode: str, distribution: str) -> Handling:
    shape = hinted(builder.encode(given["shape"]), "shape")
    result = yield None
    if result.dtype.base_dtype != tf.float32:
        raise Unsupported
    if (scale, mode, distribution) == (1.0, "fan_avg", "uniform"):
        builder.add(result, apply("glorot_uniform", shape))
    else:
        options = lit(round(scale, 6), "scale"), lit(mode, "mode"), lit(distribution, "distribution")
        builder.add(result, apply("variance_scaling", shape, *options))


@handles("ops/init_ops:Orthogonal.__call__", "keras/src/initializers/initializers:Orthogonal.__call__")
def _orthogonal(builder: Builder, given: dict[str, Any]) -> Handling:
    shape, gain = hinted(builder.encode(given["shape"]), "shape"), given["self"].gain
    result = yield None
    if result.dtype.base_dtype != tf.float32:
        raise Unsupported
    builder.add(result, apply("orthogonal", shape, **({} if gain == 1 else {"gain": builder.encode(gain)})))


@handles("ops/init_ops:VarianceScaling.__call__")
def _variance_scaling(builder: Builder, given: dict[str, Any]) -> Handling:
    own = given["self"]
    if own.distribution in ("normal", "truncated_normal"):
        return _scaled(builder, given, own.scale / _TRUNCATION**2, own.mode, "truncated_normal")
    return _scaled(builder, given, own.scale, own.mode, own.distribution.removeprefix("untruncated_"))


@handles("layers/initializers:variance_scaling_initializer.<locals>._initializer")
def _contrib_variance_scaling(builder: Builder, given: dict[str, Any]) -> Handling:
    if given["uniform"]:
        return _scaled(builder, given, given["factor"], given["mode"].lower(), "uniform")
    return _scaled(builder, given, 1.3 * given["factor"], given["mode"].lower(), "truncated_normal")
