"""Handlers for gradients, optimizers and moving averages."""

from typing import Any

import tensorflow.compat.v1 as tf

from tf1compat.migration.port.expressions import Expr, Lit, Node, Obj, Ref, Seq, apply, lit, method
from tf1compat.migration.port.program import GRADIENT, Thing
from tf1compat.migration.port.tracing.builder import Builder, Unsupported
from tf1compat.migration.port.tracing.functions import whole
from tf1compat.migration.port.tracing.handlers import handles
from tf1compat.migration.port.tracing.tracer import WHOLE, Handling
from tf1compat.regression.probe import op_kinds
from tf1compat.regression.probe.plan import ancestors

# For each optimizer: its settings with their defaults, and the kernel's name for each old slot.
_OPTIMIZERS: dict[str, tuple[dict[str, Any], dict[str, str]]] = {
    "GradientDescent": ({}, {}),
    "Momentum": ({"momentum": None, "use_nesterov": False}, {"momentum": "accum"}),
    "Adam": ({"beta1": 0.9, "beta2": 0.999, "epsilon": 1e-8}, {"m": "m", "v": "v"}),
    "Adagrad": ({"initial_accumulator_value": 0.1}, {"accumulator": "accum"}),
    "Adadelta": ({"rho": 0.95, "epsilon": 1e-8}, {"accum": "accum", "accum_update": "accum_update"}),
    "RMSProp": (
        {"decay": 0.9, "momentum": 0.0, "epsilon": 1e-10, "centered": False},
        {"rms": "ms", "mg": "mg", "momentum": "mom"},
    ),
    "Ftrl": (
        {
            "learning_rate_power": -0.5,
            "initial_accumulator_value": 0.1,
            "l1_regularization_strength": 0.0,
            "l2_regularization_strength": 0.0,
        },
        {"accum": "accum", "linear": "linear"},
    ),
}


def _listed(value: Any) -> list[Any]:
    return list(value) if isinstance(value, (list, tuple)) else [value]


@handles("ops/gradients_impl:gradients")
def _gradients(builder: Builder, given: dict[str, Any]) -> Handling:
    targets, sources = _listed(given["ys"]), [builder.encode(each, bare=False) for each in _listed(given["xs"])]
    target = builder.encode(targets[0] if len(targets) == 1 else targets, bare=False)
    options = {name: builder.encode(given[name]) for name in ("grad_ys", "stop_gradients") if given[name] is not None}
    results = yield WHOLE
    reached = Seq(tuple(source for source, result in zip(sources, results) if result is not None))
    of_variables = all(isinstance(source, Obj) for source in reached.parts)
    name = GRADIENT if of_variables and not options else "tf.gradients"
    results = [result for result in results if result is not None]
    call = builder.add(results, apply(name, target, reached, **options), whole=of_variables)
    call.updated_before = _updated_before(builder)
    if isinstance(call.target, Ref):
        builder.program.values[call.target].name = "gradients"


def _updated_before(builder: Builder) -> frozenset[str]:
    """The variables whose optimizers the open control dependencies wait for. Their reads share the updated memory."""
    awaited = [op for each in tf.get_default_graph()._control_dependencies_stack for op in each.control_inputs]
    updates = [op for op in ancestors(awaited, ()) if op_kinds.is_optimizer(op) and not op.type.startswith("Resource")]
    return frozenset(known.key for op in updates if isinstance(known := builder.known(op.inputs[0]), Obj))


def _holder(builder: Builder, owner: Any, key: str, expr: Expr, trained: list[Expr]) -> Obj:
    """One object for each of the old program's, which also stands for its likes in later graphs."""
    key = builder.notes.setdefault(("holder", id(owner)), (owner, key))[1]
    thing = builder.program.things.setdefault(key, Thing("optimizer", "", builder.place()[0], (), expr))
    thing.members += [each.key for each in trained if isinstance(each, Obj) and each.key not in thing.members]
    return Obj(key)


def _house(builder: Builder, variable: Any, home: Expr) -> None:
    if isinstance(known := builder.known(variable), Obj):
        builder.program.things[known.key].home = home


@handles("training/optimizer:Optimizer.apply_gradients")
def _apply_gradients(builder: Builder, given: dict[str, Any]) -> Handling:
    optimizer, step = given["self"], given["global_step"]
    given["grads_and_vars"] = tuple(given["grads_and_vars"])
    pairs = [(gradient, variable) for gradient, variable in given["grads_and_vars"] if gradient is not None]
    rule = type(optimizer)._apply_dense
    kind = rule.__qualname__.removesuffix("Optimizer._apply_dense")
    rules = rule, type(optimizer)._apply_sparse, type(optimizer)._finish
    if kind not in _OPTIMIZERS or not all(each.__module__.startswith("tensorflow.python.training") for each in rules):
        raise Unsupported
    if any(getattr(variable, "constraint", None) for _, variable in pairs):
        raise Unsupported
    defaults, slots = _OPTIMIZERS[kind]
    rate = builder.encode(optimizer._lr if hasattr(optimizer, "_lr") else optimizer._learning_rate)
    settings = {name: builder.encode(getattr(optimizer, f"_{name}")) for name in defaults}
    is_fixed = all(isinstance(each, Lit) for each in settings.values())
    if not is_fixed or getattr(optimizer, "_l2_shrinkage_regularization_strength", None):
        raise Unsupported
    settings = {name: value for name, value in settings.items() if value.value != defaults[name]}  # type: ignore[union-attr]
    gradients, trained = builder.encode([pair[0] for pair in pairs]), [builder.encode(pair[1]) for pair in pairs]
    start = builder.mark()
    yield None
    kinds = {op.type for op in builder.ops[start.ops :]}
    has_sparse = any(isinstance(gradient, tf.IndexedSlices) for gradient, _ in pairs)
    if has_sparse and "Unique" not in kinds and kind != "GradientDescent":
        settings["sum_repeats"] = lit(False)
    if kind == "Adadelta" and "Rsqrt" in kinds:
        settings["late_step"] = lit(True)
    settings = ({"learning_rate": rate} if isinstance(rate, Lit) else {}) | settings
    state = [*optimizer.variables(), pairs[0][1]]
    made = _holder(builder, optimizer, f"{kind} {state[0].op.name} {rate}", apply(kind, **settings), trained)
    for (_, variable), expr in zip(pairs, trained):
        for old, new in slots.items():
            _house(builder, optimizer.get_slot(variable, old), Node(f"{{}}.slots_of({{}})[{new!r}]", (made, expr)))
    for name, power in zip(("beta1", "beta2"), optimizer._get_beta_accumulators() if kind == "Adam" else ()):
        _house(builder, power, Node(f"{{}}.{name}_power", (made,)))
    keywords = {} if isinstance(rate, Lit) else {"learning_rate": rate}
    expr = method(made, "apply", gradients, Seq(tuple(trained), hint="trained"), **keywords)
    update = builder.add(None, expr, start, kind="update", draws=())
    if step is not None:
        builder.add(None, method(builder.encode(step), "assign_add", lit(1)), kind="update", writes=update.writes)


@handles("training/moving_averages:ExponentialMovingAverage.apply")
def _average_variables(builder: Builder, given: dict[str, Any]) -> Handling:
    averages = given["self"]
    variables = tf.trainable_variables() if given["var_list"] is None else given["var_list"]
    given["var_list"] = variables = list(variables)
    if not variables or not all(isinstance(each, tf.Variable) for each in variables):
        raise Unsupported
    trained, start = [builder.encode(each) for each in variables], builder.mark()
    options = {} if averages._num_updates is None else {"num_updates": builder.encode(averages._num_updates)}
    decay = builder.encode(averages._decay)
    yield None
    key = f"averages {averages.average(variables[0]).op.name}"
    builder.notes.pop(("holder", id(averages)), None)
    made = _holder(builder, averages, key, apply("MovingAverage"), trained)
    for variable, expr in zip(variables, trained):
        _house(builder, averages.average(variable), method(made, "average", expr))
    builder.add(None, method(made, "apply", decay=decay, **options), start)


@handles("training/moving_averages:assign_moving_average")
def _move_average(builder: Builder, given: dict[str, Any]) -> Handling:
    if given["zero_debias"]:
        raise Unsupported
    arguments = (builder.encode(given[name]) for name in ("variable", "value", "decay"))
    yield from whole(builder, apply("move_average", *arguments))
