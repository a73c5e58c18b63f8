"""Steps past the end of a sequence emit zeros and leave the state as it was."""

from collections.abc import Callable
from typing import Any, NamedTuple

from tf1compat.backend.active import before, since
from tf1compat.backend.rnn import nest
from tf1compat.changes.faithful import tf
from tf1compat.changes.rnn.conventions import Nest, Tensor


class Lengths(NamedTuple):
    each: Tensor
    shortest: Tensor
    longest: Tensor

    @classmethod
    def of(cls, each: Tensor) -> "Lengths":
        return cls(each, tf.reduce_min(each), tf.reduce_max(each))


def require_vector(sequence_length: Tensor) -> None:
    if sequence_length.get_shape().ndims not in (None, 1):
        shape = sequence_length.get_shape()
        raise ValueError(f"sequence_length must be a vector of length batch_size, but saw shape: {shape}")


def has_rows(value: Any) -> bool:
    """Scalars and arrays belong to the whole batch, so no row of theirs can be held back."""
    return not isinstance(value, tf.TensorArray) and value.get_shape().ndims != 0


def keep_rows(finished: Tensor, old: Tensor, new: Tensor) -> Tensor:
    if before("1.0"):
        return tf.where(finished, old, new)
    with tf.colocate_with(new):
        return tf.where(finished, old, new)


def padded_step(
    time: Any, lengths: Lengths, zero_output: Nest, state: Nest, call: Callable[[], tuple[Nest, Nest]], *, skip: bool
) -> tuple[Nest, Nest]:
    """One step of a cell. With `skip`, work that no sequence needs is put behind conditions."""
    idle = nest.flatten(zero_output) + nest.flatten(state)
    finished = time >= lengths.each if since("1.7") else None

    def run() -> list[Any]:
        output, new_state = call()
        nest.assert_same_structure(state, new_state, check_types=False)
        return nest.flatten(output) + nest.flatten(new_state)

    def pad(fresh: list[Any]) -> list[Any]:
        return [
            keep_rows(time >= lengths.each if finished is None else finished, old, new) if has_rows(old) else new
            for old, new in zip(idle, fresh)
        ]

    def run_and_pad_if_needed() -> list[Any]:
        fresh = run()
        return tf.cond(time < lengths.shortest, lambda: fresh, lambda: pad(fresh))

    result = tf.cond(time >= lengths.longest, lambda: idle, run_and_pad_if_needed) if skip else pad(run())
    for old, new in zip(idle, result):
        if not isinstance(new, tf.TensorArray):
            new.set_shape(old.get_shape())
    return nest.pack_sequence_as((zero_output, state), result)
