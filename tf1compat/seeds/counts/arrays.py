"""The counts of array and maths functions."""

from tf1compat.backend.active import before, since
from tf1compat.seeds.counts.registry import Call, counts, is_static, is_tensor


@counts("boolean_mask")
def always_read_its_shape_in_the_graph(call: Call) -> int | None:
    if call.axis or not (is_tensor(call.tensor) and is_tensor(call.mask)) or before("1.0"):
        return None
    # Two Shapes, the slices of them and their product, the new shape, two Reshapes, a Where and the gathering.
    return call.instead_of_all(21 + 5 * since("1.5") + since("1.8"))


@counts("sequence_mask", before="1.14")
def did_not_bound_the_longest_length_by_zero(call: Call) -> int:
    return -2 * (call.maxlen is None)


@counts("tensordot", since="1.1")
def transposed_and_reshaped_even_where_that_changed_nothing(call: Call) -> int | None:
    if before("1.6") and isinstance(call.axes, int):
        return None
    return 2 * (5 - call.built("Transpose", "Reshape")) + 16 * before("1.12") * call.built("Shape")


@counts("matrix_diag matrix_diag_part matrix_set_diag")
def was_one_op_without_further_inputs(call: Call) -> int:
    return call.instead_of_all(
        1 + sum(not is_tensor(call.arguments[name]) for name in {"input", "diagonal"} & {*call.arguments})
    )


@counts("trace")
def took_its_diagonal_without_further_inputs(call: Call) -> int:
    return -2


@counts("accumulate_n", before="1.7")
def assigned_and_added_each_input(call: Call) -> int | None:
    return (
        call.instead_of_all(0 if len(call.inputs) == 1 else 2 + 2 * len(call.inputs))
        if is_static(call.inputs[0])
        else None
    )


@counts("train.batch train.batch_join train.shuffle_batch train.shuffle_batch_join", since="1.0", before="1.1")
def enqueued_behind_a_condition(call: Call) -> int:
    """The queue and each tensor went through a Switch."""
    return sum(8 + len({*op.inputs}) for op in call.ops("QueueEnqueueV2", "QueueEnqueueManyV2"))


@counts("train.batch train.batch_join train.shuffle_batch train.shuffle_batch_join", before="1.0")
def had_no_constant_for_keep_input(call: Call) -> int:
    return -1
