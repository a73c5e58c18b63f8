"""An encoder and a decoder together."""

import copy
from collections.abc import Callable
from typing import Any

import tensorflow.compat.v1 as current

from tf1compat.backend.active import before
from tf1compat.backend.rnn import nest
from tf1compat.changes.contrib.legacy_seq2seq import decoders
from tf1compat.changes.contrib.legacy_seq2seq.decoders import member, rnn_decoder
from tf1compat.changes.faithful import tf
from tf1compat.changes.registry import provides
from tf1compat.changes.rnn.conventions import Nest
from tf1compat.changes.rnn.projections import EmbeddingWrapper, OutputProjectionWrapper
from tf1compat.changes.rnn.static import static_rnn


def _twin(cell: Any) -> Any:
    """A cell that owns its weights must be copied to get others."""
    return cell if before("1.1") else copy.deepcopy(cell)


def _projected(cell: Any, num_symbols: int, output_projection: Any) -> Any:
    return OutputProjectionWrapper(cell, num_symbols) if output_projection is None else cell


def _either_way(decode: Callable[..., Any], feed_previous: Any, steps: int, like: Nest) -> Any:
    """`decode(feed_previous, update_embedding)`; a tensor builds both decoders, which share their variables."""
    if isinstance(feed_previous, bool):
        return decode(feed_previous, True)

    def flat(feeds: bool) -> list[Any]:
        with tf.variable_scope(tf.get_variable_scope(), reuse=None if feeds else True):
            outputs, state = decode(feeds, False)
            return outputs + nest.flatten(state)

    results = tf.cond(feed_previous, lambda: flat(True), lambda: flat(False))
    return results[:steps], nest.pack_sequence_as(like, results[steps:])


@member
def basic_rnn_seq2seq(
    encoder_inputs: Any, decoder_inputs: Any, cell: Any, dtype: Any = current.float32, scope: Any = None
) -> Any:
    with tf.variable_scope(scope or "basic_rnn_seq2seq"):
        return rnn_decoder(decoder_inputs, static_rnn(_twin(cell), encoder_inputs, dtype=dtype)[1], cell)


@member
def tied_rnn_seq2seq(
    encoder_inputs: Any,
    decoder_inputs: Any,
    cell: Any,
    loop_function: Any = None,
    dtype: Any = current.float32,
    scope: Any = None,
) -> Any:
    with tf.variable_scope("combined_tied_rnn_seq2seq") as outer:
        scope = scope or "tied_rnn_seq2seq"
        state = static_rnn(cell, encoder_inputs, dtype=dtype, scope=scope)[1]
        outer.reuse_variables()
        return rnn_decoder(decoder_inputs, state, cell, loop_function, scope)


@member
def embedding_rnn_seq2seq(
    encoder_inputs: Any,
    decoder_inputs: Any,
    cell: Any,
    num_encoder_symbols: int,
    num_decoder_symbols: int,
    embedding_size: int,
    output_projection: Any = None,
    feed_previous: Any = False,
    dtype: Any = None,
    scope: Any = None,
) -> Any:
    with tf.variable_scope(scope or "embedding_rnn_seq2seq", dtype=dtype) as scope:
        encoder = EmbeddingWrapper(_twin(cell), num_encoder_symbols, embedding_size)
        state = static_rnn(encoder, encoder_inputs, dtype=scope.dtype)[1]
        cell = _projected(cell, num_decoder_symbols, output_projection)
        given = decoder_inputs, state, cell, num_decoder_symbols, embedding_size, output_projection
        return _either_way(
            lambda *how: decoders.embedding_rnn_decoder(*given, *how), feed_previous, len(decoder_inputs), state
        )


@member
def embedding_tied_rnn_seq2seq(
    encoder_inputs: Any,
    decoder_inputs: Any,
    cell: Any,
    num_symbols: int,
    embedding_size: int,
    num_decoder_symbols: int | None = None,
    output_projection: Any = None,
    feed_previous: Any = False,
    dtype: Any = None,
    scope: Any = None,
) -> Any:
    with tf.variable_scope(scope or "embedding_tied_rnn_seq2seq", dtype=dtype) as scope:
        embedding = tf.get_variable("embedding", [num_symbols, embedding_size])
        inputs = [
            [tf.nn.embedding_lookup(embedding, step) for step in side] for side in (encoder_inputs, decoder_inputs)
        ]
        cell = _projected(cell, num_decoder_symbols or num_symbols, output_projection)

        def decode(feeds: bool, updates: bool) -> Any:
            loop_function = decoders._extract_argmax_and_embed(embedding, output_projection, updates) if feeds else None
            return tied_rnn_seq2seq(*inputs, cell, loop_function, scope.dtype)  # type: ignore[call-arg]

        return _either_way(decode, feed_previous, len(decoder_inputs), cell.state_size)


@member
def embedding_attention_seq2seq(
    encoder_inputs: Any,
    decoder_inputs: Any,
    cell: Any,
    num_encoder_symbols: int,
    num_decoder_symbols: int,
    embedding_size: int,
    num_heads: int = 1,
    output_projection: Any = None,
    feed_previous: Any = False,
    dtype: Any = None,
    scope: Any = None,
    initial_state_attention: bool = False,
) -> Any:
    with tf.variable_scope(scope or "embedding_attention_seq2seq", dtype=dtype) as scope:
        encoder = EmbeddingWrapper(_twin(cell), num_encoder_symbols, embedding_size)
        encoded, state = static_rnn(encoder, encoder_inputs, dtype=scope.dtype)
        memory = tf.concat([tf.reshape(step, [-1, 1, cell.output_size]) for step in encoded], 1)
        cell = _projected(cell, num_decoder_symbols, output_projection)

        def decode(feeds: bool, updates: bool) -> Any:
            return decoders.embedding_attention_decoder(
                decoder_inputs,
                state,
                memory,
                cell,
                num_decoder_symbols,
                embedding_size,
                num_heads,
                None,
                output_projection,
                feeds,
                updates,
                initial_state_attention=initial_state_attention,
            )

        return _either_way(decode, feed_previous, len(decoder_inputs), state)


@provides("contrib.legacy_seq2seq.one2many_rnn_seq2seq")
def one2many_rnn_seq2seq(
    encoder_inputs: Any,
    decoder_inputs_dict: Any,
    enc_cell: Any,
    dec_cells_dict: Any,
    num_encoder_symbols: int,
    num_decoder_symbols_dict: Any,
    embedding_size: int,
    feed_previous: Any = False,
    dtype: Any = None,
    scope: Any = None,
) -> Any:
    outputs, states = {}, {}
    with tf.variable_scope(scope or "one2many_rnn_seq2seq", dtype=dtype) as scope:
        encoder = EmbeddingWrapper(enc_cell, num_encoder_symbols, embedding_size)
        state = static_rnn(encoder, encoder_inputs, dtype=scope.dtype)[1]
        for name, inputs in decoder_inputs_dict.items():
            symbols = num_decoder_symbols_dict[name]
            given = inputs, state, OutputProjectionWrapper(dec_cells_dict[name], symbols), symbols, embedding_size, None
            with tf.variable_scope(f"one2many_decoder_{name}"):
                outputs[name], states[name] = _either_way(
                    lambda feeds, _, given=given: decoders.embedding_rnn_decoder(*given, feeds),  # type: ignore[call-arg]
                    feed_previous,
                    len(inputs),
                    state,
                )
    return outputs, states


@provides("nn.seq2seq.one2many_rnn_seq2seq", "contrib.legacy_seq2seq.one2many_rnn_seq2seq", before="1.1")
def one2many_with_one_cell(encoder_inputs: Any, decoder_inputs_dict: Any, cell: Any, **options: Any) -> Any:
    return one2many_rnn_seq2seq(
        encoder_inputs, decoder_inputs_dict, cell, dict.fromkeys(decoder_inputs_dict, cell), **options
    )
