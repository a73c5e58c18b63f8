"""The base of contrib's cells."""

from typing import Any

from tf1compat.backend.active import since
from tf1compat.changes.faithful import tf
from tf1compat.changes.registry import provides
from tf1compat.changes.rnn.base import Cell
from tf1compat.changes.rnn.conventions import Nest
from tf1compat.seeds.counter import doubt

member = provides("contrib.rnn.{}")


class SizedCell(Cell):
    """Its `call` gets its variables from the scope."""

    counts_are_verified = False

    def __init__(self, state_size: Nest, output_size: Nest, reuse: Any = None, **options: Any) -> None:
        super().__init__(_reuse=reuse, **options)
        self._state_size, self._output_size = state_size, output_size
        if not self.counts_are_verified:
            doubt(f"tf.contrib.rnn.{type(self).__name__}")

    @property
    def state_size(self) -> Nest:
        return self._state_size

    @property
    def output_size(self) -> Nest:
        return self._output_size


def zeros() -> Any:
    return tf.zeros_initializer() if since("1.5") else tf.constant_initializer(0.0)
