"""Optimizers and moving averages whose updates or slots changed."""

import copy
import itertools
from typing import Any

import tensorflow.compat.v1 as current

from tf1compat.backend import active
from tf1compat.backend.active import before, since
from tf1compat.backend.internals import moving_averages, slot_creator
from tf1compat.changes.faithful import tf
from tf1compat.changes.registry import replaces
from tf1compat.seeds.counter import counted_as

_Ftrl, _Adadelta = current.train.FtrlOptimizer, current.train.AdadeltaOptimizer


def _counts_as(owner: type, method: str, old_ops: int) -> None:
    @replaces(owner, method)
    def counted(stock: Any, *arguments: Any) -> Any:
        with counted_as(old_ops):
            return stock(*arguments)


# Today's Ftrl folds a `beta` into its L2 strength.
_counts_as(_Ftrl, "_prepare", 4 + since("1.3"))
_counts_as(_Ftrl, "_apply_dense", 1)
_counts_as(_Ftrl, "_apply_sparse", 1)


@replaces(_Ftrl, "_create_slots")
def _create_ftrl_slots(stock: Any, optimizer: Any, variables: Any) -> None:
    """The accumulator started from one constant. The slots that today's method then finds are left as they are."""
    for variable in variables:
        with tf.colocate_with(variable):
            start = tf.constant(optimizer._initial_accumulator_value, variable.dtype.base_dtype, variable.shape)
            optimizer._get_or_make_slot(variable, start, "accum", optimizer._accum_name or optimizer._name)
        stock(optimizer, [variable])


def _ftrl_with_shrinkage_in_its_gradient(stock: Any, optimizer: Any, grad: Any, var: Any) -> Any:
    """The shrinkage went into the accumulator of squares too, and there it was that of the updated weights."""
    shrinkage = optimizer._l2_shrinkage_regularization_strength
    if shrinkage <= 0:
        return stock(optimizer, grad, var)
    plain, squares = copy.copy(optimizer), optimizer.get_slot(var, "accum")
    plain._l2_shrinkage_regularization_strength = 0.0
    is_sparse = isinstance(grad, current.IndexedSlices)

    def shrunk() -> Any:
        weights = tf.gather(var.read_value(), grad.indices) if is_sparse else var.read_value()
        return (grad.values if is_sparse else grad) + 2 * shrinkage * weights

    with counted_as(1):
        first = shrunk()
        update = stock(plain, current.IndexedSlices(first, grad.indices) if is_sparse else first, var)
        if is_sparse and var.shape[1:].num_elements() == 1:  # Single numbers had a kernel of their own.
            return update
        with tf.control_dependencies([update]):
            change = tf.square(shrunk()) - tf.square(first)
        return tf.scatter_add(squares, grad.indices, change) if is_sparse else tf.assign_add(squares, change)


for _method in "_apply_dense", "_apply_sparse", "_resource_apply_dense":
    replaces(_Ftrl, _method, since="1.3", before="1.11")(_ftrl_with_shrinkage_in_its_gradient)


def _adadelta_from_updated_slots(stock: Any, optimizer: Any, grad: Any, var: Any) -> Any:
    """The old kernel evaluated its step lazily, after it had updated the slot that the step reads."""
    rate, epsilon = optimizer._lr_t, optimizer._epsilon_t
    with counted_as(1):
        optimizer._lr_t = tf.zeros_like(rate)
        try:
            slots_updated = stock(optimizer, grad, var)
        finally:
            optimizer._lr_t = rate
        is_sparse = isinstance(grad, current.IndexedSlices)
        with tf.control_dependencies([slots_updated]):
            slots = [optimizer.get_slot(var, name).read_value() for name in ("accum", "accum_update")]
        squares, steps = (tf.gather(slot, grad.indices) for slot in slots) if is_sparse else slots
        rate, epsilon = (tf.cast(value, var.dtype.base_dtype) for value in (rate, epsilon))
        step = tf.sqrt(steps + epsilon) * tf.rsqrt(squares + epsilon) * (grad.values if is_sparse else grad) * rate
        return tf.scatter_sub(var, grad.indices, step) if is_sparse else tf.assign_sub(var, step)


for _method in "_apply_dense", "_apply_sparse":
    replaces(_Adadelta, _method, before="1.5")(_adadelta_from_updated_slots)


@replaces(current.train.Optimizer, "_apply_sparse_duplicate_indices", before="1.0")
def _each_index_in_turn(stock: Any, optimizer: Any, grad: Any, var: Any) -> Any:
    return optimizer._apply_sparse(grad, var)


def _slot(primary: Any, value: Any, name: str, colocate_with_primary: bool = True) -> Any:
    """A plain variable under the name scope, which no variable scope's reuse could forbid."""
    with tf.name_scope(f"{primary.op.name}/{name}") as scope:
        with current.colocate_with(primary) if colocate_with_primary else tf.control_dependencies([]):
            slot = current.Variable(value, trainable=False, name=scope)
    if getattr(primary, "_save_slice_info", None):
        part = primary._save_slice_info
        full_name = f"{part.full_name}/{slot.op.name.removeprefix(primary.op.name + '/')}"
        slot._set_save_slice_info(type(part)(full_name, part.full_shape, part.var_offset, part.var_shape))
    return slot


@replaces(slot_creator, "create_slot", before="1.0")
def _create_slot(stock: Any, primary: Any, val: Any, name: str, colocate_with_primary: bool = True, **_: Any) -> Any:
    return _slot(primary, val, name, colocate_with_primary)


@replaces(slot_creator, "create_slot_with_initializer", before="1.0")
def _create_initialized_slot(
    stock: Any,
    primary: Any,
    initializer: Any,
    shape: Any,
    dtype: Any,
    name: str,
    colocate_with_primary: bool = True,
    **_: Any,
) -> Any:
    value = initializer(current.TensorShape(shape).as_list(), dtype=dtype) if callable(initializer) else initializer
    return _slot(primary, value, name, colocate_with_primary)


def _unused_name(name: str) -> str:
    """From 1.4 on, a second average of one variable got counters of its own."""
    scope = tf.get_variable_scope()
    if scope.reuse or before("1.4"):
        return name
    taken = {variable.op.name for variable in current.get_collection(current.GraphKeys.GLOBAL_VARIABLES, scope.name)}
    names = itertools.chain([name], (f"{name}_{number}" for number in itertools.count(1)))
    return next(one for one in names if f"{scope.name}/{one}" not in taken)


@replaces(moving_averages, "_zero_debias", before="1.14")
def _debiased_by_fresh_reads(stock: Any, strategy: Any, average: Any, value: Any, rate: Any) -> Any:
    """Today's takes the count from its own increment, and the turns of a loop make those in any order."""
    first_step = current.zeros_initializer() if since("1.0") else current.ones_initializer()
    with tf.variable_scope(average.op.name, values=[average, value, rate]) as scope:
        with current.init_scope():
            zeros = tf.zeros(average.shape, average.dtype.base_dtype)
        biased = tf.get_variable(_unused_name("biased"), initializer=zeros, trainable=False)
        steps = tf.get_variable(_unused_name("local_step"), [], average.dtype, first_step, trainable=False)
        with tf.control_dependencies(
            [tf.assign_sub(biased, (biased - value) * rate, name=scope.name), steps.assign_add(1)]
        ):
            change = average - biased.read_value() / (1 - tf.pow(1.0 - rate, steps.read_value()))
    return tf.assign_sub(average, change, name=current.get_default_graph().get_name_scope() + "/")


@replaces(current.train.ExponentialMovingAverage, "__init__", before="1.0")
def _always_debiased(stock: Any, self: Any, decay: Any, num_updates: Any = None, **options: Any) -> None:
    stock(self, decay, num_updates, **{"zero_debias": not active.options().predates_releases, **options})


@replaces(current.train.ExponentialMovingAverage, "apply", before="1.0")
def _naming_the_earlier_versions(stock: Any, self: Any, var_list: Any = None) -> Any:
    """The batch norm that most programs of 2016 copied from one another fails so in a scope that reuses."""
    try:
        return stock(self, var_list)
    except ValueError as error:
        if "/biased " in str(error):
            error.add_note("TensorFlow 0.12 failed here too. If this was written for 0.11 or earlier, give --tf 0.11.")
        raise
