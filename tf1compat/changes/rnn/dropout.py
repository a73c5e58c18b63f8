"""Dropout on a cell's inputs, outputs and state."""

import hashlib
import itertools
from collections.abc import Callable
from typing import Any

from tf1compat.backend.active import before, since
from tf1compat.backend.rnn import nest
from tf1compat.changes.faithful import tf
from tf1compat.changes.registry import provides
from tf1compat.changes.rnn.base import LSTMStateTuple
from tf1compat.changes.rnn.conventions import Nest, Tensor
from tf1compat.changes.rnn.wrappers import TransparentWrapper


@provides("python.ops.rnn_cell_impl._default_dropout_state_filter_visitor")
def _spare_the_memory(substate: Nest) -> Any:
    if isinstance(substate, LSTMStateTuple) and since("1.4"):
        return LSTMStateTuple(c=False, h=True)
    return not isinstance(substate, tf.TensorArray)


def _probability(name: str, value: Any) -> Any:
    """A float if its value is known now, and else a tensor."""
    if before("1.1"):
        known = value if isinstance(value, float) else None
    else:
        value = tf.convert_to_tensor(value)
        known = tf.get_static_value(value)
    if known is not None and not 0 <= known <= 1:
        raise ValueError(f"Parameter {name} must be between 0 and 1: {known}")
    return value if known is None else float(known)


def _drops(keep_prob: Any) -> bool:
    return not isinstance(keep_prob, float) or keep_prob < 1


@provides("nn.rnn_cell.{}")
class DropoutWrapper(TransparentWrapper):
    """With `variational_recurrent`, every step of a run uses the same masks."""

    def __init__(
        self,
        cell: Any,
        input_keep_prob: Any = 1.0,
        output_keep_prob: Any = 1.0,
        state_keep_prob: Any = 1.0,
        variational_recurrent: bool = False,
        input_size: Nest = None,
        dtype: Any = None,
        seed: int | None = None,
        dropout_state_filter_visitor: Callable[[Nest], Any] | None = None,
        **kwargs: Any,
    ) -> None:
        super().__init__(cell, dtype=dtype, **kwargs)
        if dropout_state_filter_visitor is not None and not callable(dropout_state_filter_visitor):
            raise TypeError("dropout_state_filter_visitor must be callable")
        self._dropout_state_filter = dropout_state_filter_visitor or _spare_the_memory
        with tf.name_scope("DropoutWrapperInit"):
            self._input_keep_prob = _probability("input_keep_prob", input_keep_prob)
            self._state_keep_prob = _probability("state_keep_prob", state_keep_prob)
            self._output_keep_prob = _probability("output_keep_prob", output_keep_prob)
        self._variational_recurrent, self._seed = variational_recurrent, seed
        self._recurrent_input_noise = self._recurrent_state_noise = self._recurrent_output_noise = None
        if not variational_recurrent:
            return
        if dtype is None:
            raise ValueError("When variational_recurrent=True, dtype must be provided")
        if _drops(self._input_keep_prob):
            if input_size is None:
                raise ValueError("When variational_recurrent=True and inputs are dropped, input_size must be provided")
            self._recurrent_input_noise = self._noise("input", input_size, dtype)
        self._recurrent_state_noise = self._noise("state", cell.state_size, dtype)
        self._recurrent_output_noise = self._noise("output", cell.output_size, dtype)

    def _gen_seed(self, salt_prefix: str, index: int) -> int | None:
        if self._seed is None or before("1.1"):
            return self._seed
        digest = hashlib.md5(f"{self._seed}{salt_prefix}_{index}".encode(), usedforsecurity=False).digest()
        return int.from_bytes(digest[:4], "big") % 2**31

    def _noise(self, role: str, sizes: Nest, dtype: Any) -> list[Tensor]:
        """One row for each tensor, which the whole batch shares."""
        shapes = (tf.concat(([1], tf.TensorShape(size).as_list()), 0) for size in nest.flatten(sizes))
        return [
            tf.random_uniform(shape, seed=self._gen_seed(role, index), dtype=dtype)
            for index, shape in enumerate(shapes)
        ]

    def _drop(self, role: str, values: Nest, keep_prob: Any, noise: Any, chosen: Nest = None) -> Nest:
        """`chosen` is the top of the structure of `values`, with False for each part to spare."""
        positions, leaves = itertools.count(), iter(noise or ())

        def drop(is_chosen: Any, value: Nest) -> Nest:
            position = next(positions)
            own_noise = [next(leaves, None) for _ in nest.flatten(value)]
            if is_chosen is False:
                return value
            if noise is None:
                return tf.nn.dropout(value, keep_prob, seed=self._gen_seed(role, position))
            mask = tf.floor(keep_prob + own_noise[0])
            dropped = tf.div(value, keep_prob) * mask
            dropped.set_shape(value.get_shape())
            return dropped

        chosen = values if chosen is None else chosen
        return nest.map_structure_up_to(chosen, drop, chosen, values)

    def __call__(self, inputs: Nest, state: Nest, scope: Any = None) -> tuple[Nest, Nest]:
        if _drops(self._input_keep_prob):
            inputs = self._drop("input", inputs, self._input_keep_prob, self._recurrent_input_noise)
        output, state = self._cell(inputs, state, scope)
        if _drops(self._state_keep_prob):
            chosen = nest.get_traverse_shallow_structure(self._dropout_state_filter, state)
            state = self._drop("state", state, self._state_keep_prob, self._recurrent_state_noise, chosen)
        if _drops(self._output_keep_prob):
            output = self._drop("output", output, self._output_keep_prob, self._recurrent_output_noise)
        return output, state
