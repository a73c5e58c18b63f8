"""Decoders that run a cell over a list of inputs, and may feed it its own outputs."""

from typing import Any

from tf1compat.backend.active import before
from tf1compat.backend.rnn import nest
from tf1compat.changes.faithful import tf
from tf1compat.changes.registry import provides
from tf1compat.changes.rnn.conventions import Nest, Tensor
from tf1compat.changes.rnn.linear import affine

member = provides("nn.seq2seq.{}", "contrib.legacy_seq2seq.{}")


@provides("nn.seq2seq.{}", "python.ops.seq2seq.{}", "contrib.legacy_seq2seq.python.ops.seq2seq.{}")
def _extract_argmax_and_embed(embedding: Any, output_projection: Any = None, update_embedding: bool = True) -> Any:
    def feed_best(previous: Tensor, _: int) -> Tensor:
        logits = previous if output_projection is None else tf.nn.xw_plus_b(previous, *output_projection)
        embedded = tf.nn.embedding_lookup(embedding, tf.argmax(logits, 1))
        return embedded if update_embedding else tf.stop_gradient(embedded)

    return feed_best


def _next_input(given: Tensor, outputs: list[Tensor], loop_function: Any) -> Tensor:
    """Every step after the first reuses the variables."""
    if outputs:
        tf.get_variable_scope().reuse_variables()
    if loop_function is None or not outputs:
        return given
    with tf.variable_scope("loop_function", reuse=True):
        return loop_function(outputs[-1], len(outputs))


@member
def rnn_decoder(
    decoder_inputs: Any, initial_state: Nest, cell: Any, loop_function: Any = None, scope: Any = None
) -> Any:
    with tf.variable_scope(scope or "rnn_decoder"):
        outputs: list[Tensor] = []
        state = initial_state
        for given in decoder_inputs:
            output, state = cell(_next_input(given, outputs, loop_function), state)
            outputs.append(output)
    return outputs, state


def embedded_inputs(
    symbols: Any, shape: list[int], output_projection: Any, feed_previous: bool, update_embedding: bool
) -> tuple[Any, Any]:
    """The symbols' embeddings, from a variable of the current scope, and the loop function for them."""
    if output_projection is not None:
        tf.convert_to_tensor(output_projection[1]).shape.assert_is_compatible_with(shape[:1])
    embedding = tf.get_variable("embedding", shape)
    loop_function = _extract_argmax_and_embed(embedding, output_projection, update_embedding) if feed_previous else None
    return (tf.nn.embedding_lookup(embedding, step) for step in symbols), loop_function


@member
def embedding_rnn_decoder(
    decoder_inputs: Any,
    initial_state: Nest,
    cell: Any,
    num_symbols: int,
    embedding_size: int,
    output_projection: Any = None,
    feed_previous: bool = False,
    update_embedding_for_previous: bool = True,
    scope: Any = None,
) -> Any:
    with tf.variable_scope(scope or "embedding_rnn_decoder"):
        inputs, loop_function = embedded_inputs(
            decoder_inputs,
            [num_symbols, embedding_size],
            output_projection,
            feed_previous,
            update_embedding_for_previous,
        )
        return rnn_decoder(inputs, initial_state, cell, loop_function)


class _Heads:
    """Additive attention, with one set of weights for each head."""

    def __init__(self, states: Tensor, count: int) -> None:
        self._length, self.size = states.shape[1].value or tf.shape(states)[1], states.shape[2].value
        self._memory = tf.reshape(states, [-1, self._length, 1, self.size])
        self._heads = []
        for head in range(count):
            kernel = tf.get_variable(f"AttnW_{head}", [1, 1, self.size, self.size])
            keys = tf.nn.conv2d(self._memory, kernel, [1, 1, 1, 1], "SAME")
            self._heads.append((keys, tf.get_variable(f"AttnV_{head}", [self.size])))

    def read(self, state: Nest) -> list[Tensor]:
        query = tf.concat(nest.flatten(state), 1) if nest.is_nested(state) else state
        contexts = []
        for head, (keys, weights) in enumerate(self._heads):
            with tf.variable_scope(f"Attention_{head}"):
                projected = tf.reshape(affine(query, self.size), [-1, 1, 1, self.size])
                shares = tf.nn.softmax(tf.reduce_sum(weights * tf.tanh(keys + projected), [2, 3]))
                context = tf.reduce_sum(tf.reshape(shares, [-1, self._length, 1, 1]) * self._memory, [1, 2])
                contexts.append(tf.reshape(context, [-1, self.size]))
        return contexts


@member
def attention_decoder(
    decoder_inputs: Any,
    initial_state: Nest,
    attention_states: Tensor,
    cell: Any,
    output_size: int | None = None,
    num_heads: int = 1,
    loop_function: Any = None,
    dtype: Any = None,
    scope: Any = None,
    initial_state_attention: bool = False,
) -> Any:
    if not decoder_inputs:
        raise ValueError("Must provide at least 1 input to attention decoder.")
    if num_heads < 1:
        raise ValueError("With less than 1 heads, use a non-attention decoder.")
    if attention_states.shape[2].value is None:
        raise ValueError(f"Shape[2] of attention_states must be known: {attention_states.shape}")
    with tf.variable_scope(scope or "attention_decoder", dtype=dtype) as scope:
        batch_size = tf.shape(decoder_inputs[0])[0]
        heads, state = _Heads(attention_states, num_heads), initial_state
        shape = tf.stack([batch_size, heads.size], name="pack" if before("1.0") else "stack")
        contexts = [tf.zeros(shape, scope.dtype) for _ in range(num_heads)]
        for context in contexts:
            context.set_shape([None, heads.size])
        contexts = heads.read(state) if initial_state_attention else contexts
        outputs: list[Tensor] = []
        for given in decoder_inputs:
            step = _next_input(given, outputs, loop_function)
            if step.shape.with_rank(2)[1].value is None:
                raise ValueError(f"Could not infer input size from input: {step.name}")
            output, state = cell(affine([step, *contexts], step.shape[1].value), state)
            with tf.variable_scope(
                tf.get_variable_scope(), reuse=initial_state_attention or None, auxiliary_name_scope=False
            ):
                contexts = heads.read(state)
            with tf.variable_scope("AttnOutputProjection"):
                outputs.append(affine([output, *contexts], output_size or cell.output_size))
    return outputs, state


@member
def embedding_attention_decoder(
    decoder_inputs: Any,
    initial_state: Nest,
    attention_states: Tensor,
    cell: Any,
    num_symbols: int,
    embedding_size: int,
    num_heads: int = 1,
    output_size: int | None = None,
    output_projection: Any = None,
    feed_previous: bool = False,
    update_embedding_for_previous: bool = True,
    dtype: Any = None,
    scope: Any = None,
    initial_state_attention: bool = False,
) -> Any:
    with tf.variable_scope(scope or "embedding_attention_decoder", dtype=dtype):
        inputs, loop_function = embedded_inputs(
            decoder_inputs,
            [num_symbols, embedding_size],
            output_projection,
            feed_previous,
            update_embedding_for_previous,
        )
        return attention_decoder(
            list(inputs),
            initial_state,
            attention_states,
            cell,
            output_size,
            num_heads,
            loop_function,
            initial_state_attention=initial_state_attention,
        )
