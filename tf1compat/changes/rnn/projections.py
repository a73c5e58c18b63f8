"""Wrappers that embed or project what goes into a cell or comes out. 1.0 moved them to contrib.rnn."""

import math
from typing import Any

from tf1compat.backend.active import before
from tf1compat.backend.rnn import nest
from tf1compat.changes.faithful import tf
from tf1compat.changes.registry import provides
from tf1compat.changes.rnn.base import default_scope
from tf1compat.changes.rnn.conventions import Activation, Nest, Tensor
from tf1compat.changes.rnn.linear import affine
from tf1compat.changes.rnn.wrappers import Wrapper


class _Projection(Wrapper):
    def __init__(self, cell: Any, size: int, activation: Activation | None, reuse: Any) -> None:
        super().__init__(cell, _reuse=reuse)
        self._size, self._activation = size, activation

    def _project(self, value: Tensor) -> Tensor:
        projected = affine(value, self._size)
        return self._activation(projected) if self._activation else projected


@provides("nn.rnn_cell.{}", "contrib.rnn.{}")
class OutputProjectionWrapper(_Projection):
    """Maps a cell's output to `output_size` values."""

    def __init__(self, cell: Any, output_size: int, activation: Activation | None = None, reuse: Any = None) -> None:
        super().__init__(cell, output_size, activation, reuse)
        if output_size < 1:
            raise ValueError(f"Parameter output_size must be > 0: {output_size}.")

    @property
    def output_size(self) -> int:
        return self._size

    def call(self, inputs: Nest, state: Nest) -> tuple[Tensor, Nest]:
        output, state = self._cell(inputs, state)
        return self._project(output), state

    if before("1.2"):

        def __call__(self, inputs: Nest, state: Nest, scope: Any = None) -> tuple[Tensor, Nest]:
            output, state = self._cell(inputs, state)
            with tf.variable_scope(scope or default_scope(self), reuse=self._reuse):
                return self._project(output), state


class _InputWrapper(Wrapper):
    def call(self, inputs: Tensor, state: Nest) -> tuple[Nest, Nest]:
        return self._cell(self._prepare(inputs, state), state)

    if before("1.2"):

        def __call__(self, inputs: Tensor, state: Nest, scope: Any = None) -> tuple[Nest, Nest]:
            """The inner cell's variables lay beside the wrapper's scope, not in it."""
            with tf.variable_scope(scope or default_scope(self), reuse=self._reuse):
                inputs = self._prepare(inputs, state)
            return self._cell(inputs, state)


@provides("nn.rnn_cell.{}", "contrib.rnn.{}")
class InputProjectionWrapper(_InputWrapper, _Projection):
    """Maps a cell's input to `num_proj` values. `input_size` was never used."""

    def __init__(
        self, cell: Any, num_proj: int, activation: Activation | None = None, input_size: Any = None, reuse: Any = None
    ) -> None:
        super().__init__(cell, num_proj, activation, reuse)

    def _prepare(self, inputs: Tensor, state: Nest) -> Tensor:
        return self._project(inputs)


@provides("nn.rnn_cell.{}", "contrib.rnn.{}")
class EmbeddingWrapper(_InputWrapper):
    """Feeds a cell the embeddings of integer inputs."""

    def __init__(
        self, cell: Any, embedding_classes: int, embedding_size: int, initializer: Any = None, reuse: Any = None
    ) -> None:
        super().__init__(cell, _reuse=reuse)
        if embedding_classes <= 0 or embedding_size <= 0:
            raise ValueError(
                f"Both embedding_classes and embedding_size must be > 0: {embedding_classes}, {embedding_size}."
            )
        self._embedding_classes, self._embedding_size = embedding_classes, embedding_size
        self._initializer = initializer

    def _prepare(self, inputs: Tensor, state: Nest) -> Tensor:
        unit_variance = tf.random_uniform_initializer(-math.sqrt(3), math.sqrt(3))
        initializer = self._initializer or tf.get_variable_scope().initializer or unit_variance
        shape = [self._embedding_classes, self._embedding_size]
        with tf.device("/cpu:0"):
            embedding = tf.get_variable("embedding", shape, nest.flatten(state)[0].dtype, initializer)
            return tf.nn.embedding_lookup(embedding, tf.reshape(inputs, [-1]))
