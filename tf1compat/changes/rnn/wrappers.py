"""Cells that are made of other cells."""

from collections.abc import Callable, Sequence
from typing import Any

from tf1compat.backend.active import before, since
from tf1compat.backend.layers import track
from tf1compat.backend.rnn import nest
from tf1compat.changes.faithful import tf
from tf1compat.changes.registry import provides
from tf1compat.changes.rnn.base import Cell, RNNCell, assert_like_rnncell, zero_state_scope
from tf1compat.changes.rnn.conventions import Nest, spelled
from tf1compat.changes.rnn.shapes import zero_states

_ONE_CELL_IN_TWO_LAYERS = (
    "MultiRNNCell has the same cell object in several layers, as [cell] * n gives, and their inputs differ in size. "
    "TensorFlow 1.0 gave each layer its own weights; from 1.2 on they share them. Run it with --tf 1.0, or "
    "make one cell for each layer: MultiRNNCell([make_cell() for _ in range(n)])."
)


class Wrapper(Cell):
    """A cell with the sizes and the zero state of the one inside it."""

    def __init__(self, cell: Any, **kwargs: Any) -> None:
        assert_like_rnncell("cell", cell)
        super().__init__(**kwargs)
        self._cell = cell
        track(self, cell, "cell")

    @property
    def state_size(self) -> Nest:
        return self._cell.state_size

    @property
    def output_size(self) -> Nest:
        return self._cell.output_size

    def zero_state(self, batch_size: Any, dtype: Any) -> Nest:
        if before("1.1"):
            return zero_states(self.state_size, batch_size, dtype)
        with zero_state_scope(self, batch_size):
            return self._cell.zero_state(batch_size, dtype)


class TransparentWrapper(Wrapper):
    """A wrapper that adds no scope, so that wrapping a cell leaves its variables' names alone."""

    def __init__(self, cell: Any, **kwargs: Any) -> None:
        super().__init__(cell, **kwargs)
        self.cell = cell

    @property
    def wrapped_cell(self) -> Any:
        return self._cell


@provides("nn.rnn_cell.{}")
class ResidualWrapper(TransparentWrapper):
    """Adds a cell's inputs to its outputs, or combines them with `residual_fn`."""

    def __init__(self, cell: Any, residual_fn: Callable[[Nest, Nest], Nest] | None = None, **kwargs: Any) -> None:
        super().__init__(cell, **kwargs)
        self._residual_fn = residual_fn

    def __call__(self, inputs: Nest, state: Nest, scope: Any = None) -> tuple[Nest, Nest]:
        outputs, state = self._cell(inputs, state, scope=scope)
        if self._residual_fn is not None:
            return self._residual_fn(inputs, outputs), state
        return nest.map_structure(_add_alike, inputs, outputs), state


def _add_alike(first: Any, second: Any) -> Any:
    first.get_shape().assert_is_compatible_with(second.get_shape())
    return first + second


@provides("nn.rnn_cell.{}")
class DeviceWrapper(TransparentWrapper):
    """Places a cell's ops on a device."""

    def __init__(self, cell: Any, device: Any, **kwargs: Any) -> None:
        super().__init__(cell, **kwargs)
        self._device = device

    def zero_state(self, batch_size: Any, dtype: Any) -> Nest:
        with tf.device(self._device):
            return super().zero_state(batch_size, dtype)

    def __call__(self, inputs: Nest, state: Nest, scope: Any = None) -> tuple[Nest, Nest]:
        with tf.device(self._device):
            return self._cell(inputs, state, scope=scope)


@provides("nn.rnn_cell.{}")
class MultiRNNCell(Cell):
    """A stack of cells, each fed the output of the one below."""

    def __init__(self, cells: Sequence[Any], state_is_tuple: bool = True) -> None:
        super().__init__()
        if not cells:
            raise ValueError("Must specify at least one cell for MultiRNNCell.")
        if not nest.is_nested(cells):
            raise TypeError(f"cells must be a list or tuple, but saw: {cells}.")
        if not state_is_tuple and any(nest.is_nested(cell.state_size) for cell in cells):
            sizes = [cell.state_size for cell in cells]
            raise ValueError(f"Some cells return tuples of states, but state_is_tuple is not set. State sizes: {sizes}")
        self._cells, self._state_is_tuple = cells, state_is_tuple
        for layer, cell in enumerate(cells):
            track(self, cell, f"cell-{layer}")

    @property
    def state_size(self) -> Nest:
        sizes = tuple(cell.state_size for cell in self._cells)
        return sizes if self._state_is_tuple else sum(sizes)

    @property
    def output_size(self) -> Nest:
        return self._cells[-1].output_size

    def zero_state(self, batch_size: Any, dtype: Any) -> Nest:
        with zero_state_scope(self, batch_size):
            if self._state_is_tuple and since("1.1"):
                return tuple(cell.zero_state(batch_size, dtype) for cell in self._cells)
            return RNNCell.zero_state(self, batch_size, dtype)

    if since("1.13"):
        trainable_weights = property(lambda self: self._of_cells("trainable_weights") if self.trainable else [])
        non_trainable_weights = property(
            lambda self: self._of_cells("non_trainable_weights" if self.trainable else "weights")
        )

        def _of_cells(self, kind: str) -> list[Any]:
            return [weight for cell in self._cells for weight in getattr(cell, kind, ())]

    def call(self, inputs: Nest, state: Nest) -> tuple[Nest, Nest]:
        if self._state_is_tuple and not nest.is_nested(state):
            raise ValueError(f"Expected state to be a tuple of length {len(self._cells)}, but received: {state}")
        new_states, start = [], 0
        for layer, cell in enumerate(self._cells):
            with tf.variable_scope(spelled(f"Cell{layer}", f"cell_{layer}")):
                if self._state_is_tuple:
                    own_state = state[layer]
                else:
                    own_state, start = tf.slice(state, [0, start], [-1, cell.state_size]), start + cell.state_size
                inputs, own_state = self._step(layer, inputs, own_state)
                new_states.append(own_state)
        return inputs, tuple(new_states) if self._state_is_tuple else tf.concat(new_states, 1)

    def _step(self, layer: int, inputs: Nest, state: Nest) -> tuple[Nest, Nest]:
        cell = self._cells[layer]
        try:
            return cell(inputs, state)
        except ValueError as error:
            if since("1.2") and any(_innermost(cell) is _innermost(lower) for lower in self._cells[:layer]):
                raise ValueError(f"{_ONE_CELL_IN_TWO_LAYERS}\n{error}") from None
            raise


def _innermost(cell: Any) -> Any:
    return _innermost(cell._cell) if isinstance(cell, Wrapper) else cell
