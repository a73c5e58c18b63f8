"""The seq2seq library of 1.0, in which a function steers each step of the decoder.

Such a function takes (time, state, input, output, context) and gives (done, state, input, output, context). Before the
first step, the state and the output are None.
"""

from collections.abc import Callable
from typing import Any

from tf1compat.changes.faithful import tf
from tf1compat.changes.registry import provides
from tf1compat.changes.rnn.base import LSTMStateTuple
from tf1compat.changes.rnn.conventions import Nest, Tensor
from tf1compat.changes.rnn.raw import raw_rnn
from tf1compat.changes.rnn.shapes import depth, size_of
from tf1compat.seeds.counter import doubt

member = provides("contrib.seq2seq.{}", before="1.1")
Steering = Callable[..., tuple[Any, ...]]


@member
def dynamic_rnn_decoder(
    cell: Any,
    decoder_fn: Steering,
    inputs: Any = None,
    sequence_length: Any = None,
    time_major: bool = False,
    name: str | None = None,
    **loop: Any,
) -> tuple[Tensor, Nest, Any]:
    def turned(sequences: Tensor) -> Tensor:
        return sequences if time_major else tf.transpose(sequences, [1, 0, 2])

    def unwrapped(memory: Any) -> Any:
        """The loop puts a constant in the place of a context of None."""
        return memory[0] if isinstance(memory, tuple) else None

    with tf.name_scope(name, "dynamic_rnn_decoder"):
        if inputs is not None:
            inputs = turned(tf.convert_to_tensor(inputs))
            # The step after the last also reads an input, and drops it.
            padded = tf.concat([inputs, tf.zeros_like(inputs[:1])], 0)

        def step(time: Tensor, output: Any, state: Nest, memory: Any) -> tuple[Any, ...]:
            given = None if inputs is None else padded[time]
            done, state, given, output, context = decoder_fn(time, state, given, output, unwrapped(memory))
            done = time >= sequence_length if done is None else done
            return done, given, state, output, None if context is None else (context,)

        outputs, state, memory = raw_rnn(cell, step, **loop)
        return turned(outputs.stack()), state, unwrapped(memory)


def _teaching(encoder_state: Nest, attend: Callable[[Any], Tensor] | None, name: str | None) -> Steering:
    def steer(time: Tensor, state: Nest, given: Tensor, output: Any, context: Any) -> tuple[Any, ...]:
        if attend:
            with tf.name_scope(name, "decoder_fn_train"):
                attention = attend(output)
                given, output = tf.concat([given, attention], 1), None if output is None else attention
        return None, encoder_state if state is None else state, given, output, context

    return steer


def _greedy(
    encoder_state: Nest,
    attend: Callable[[Any], Tensor] | None,
    output_fn: Callable[[Tensor], Tensor] | None,
    embeddings: Any,
    start_of_sequence_id: Any,
    end_of_sequence_id: Any,
    maximum_length: Any,
    num_decoder_symbols: Any,
    dtype: Any = tf.int32,
    name: str | None = None,
) -> Steering:
    batch_size = size_of(tf.nest.flatten(encoder_state)[0], 0)

    def steer(time: Tensor, state: Nest, given: None, output: Any, context: Any) -> tuple[Any, ...]:
        if given is not None:
            raise ValueError(f"Expected cell_input to be None, but saw: {given}")
        with tf.name_scope(name, "decoder_fn_inference"):
            attention = attend(output) if attend else None
            if output is None:
                ids, done = tf.fill([batch_size], tf.cast(start_of_sequence_id, dtype)), tf.zeros([batch_size], tf.bool)
                state, output = encoder_state, tf.zeros([num_decoder_symbols])
            else:
                output = (output_fn or tf.identity)(attention if attend else output)
                ids = tf.cast(tf.argmax(output, 1), dtype)
                done = tf.equal(ids, tf.cast(end_of_sequence_id, dtype))
            embedded = tf.gather(embeddings, ids)
            done |= time > tf.cast(maximum_length, time.dtype)
            return done, state, tf.concat([embedded, attention], 1) if attend else embedded, output, context

    return steer


def _attending(encoder_state: Nest, keys: Tensor, values: Tensor, construct: Any) -> Callable[[Any], Tensor]:
    """Before the first step, the attention is zero, and as wide as the top layer's state."""
    top = encoder_state[-1] if isinstance(encoder_state, tuple) else encoder_state
    top = top.h if isinstance(top, LSTMStateTuple) else top
    return lambda output: tf.zeros_like(top) if output is None else construct(output, keys, values)


@member
def simple_decoder_fn_train(encoder_state: Nest, name: str | None = None) -> Steering:
    return _teaching(encoder_state, None, name)


@member
def simple_decoder_fn_inference(output_fn: Any, encoder_state: Nest, **options: Any) -> Steering:
    return _greedy(encoder_state, None, output_fn, **options)


@member
def attention_decoder_fn_train(
    encoder_state: Nest,
    attention_keys: Tensor,
    attention_values: Tensor,
    attention_score_fn: Any,
    attention_construct_fn: Any,
    name: str | None = None,
) -> Steering:
    """The scores are the construct function's business."""
    return _teaching(
        encoder_state, _attending(encoder_state, attention_keys, attention_values, attention_construct_fn), name
    )


@member
def attention_decoder_fn_inference(
    output_fn: Any,
    encoder_state: Nest,
    attention_keys: Tensor,
    attention_values: Tensor,
    attention_score_fn: Any,
    attention_construct_fn: Any,
    **options: Any,
) -> Steering:
    attend = _attending(encoder_state, attention_keys, attention_values, attention_construct_fn)
    return _greedy(encoder_state, attend, output_fn, **options)


@member
def prepare_attention(attention_states: Tensor, attention_option: str, num_units: int, reuse: bool = False) -> Any:
    """The keys, the values, a function that gives the context, and one that gives the attention."""
    if attention_option not in ("bahdanau", "luong"):
        raise ValueError(f"Unknown attention option {attention_option}!")
    doubt("tf.contrib.seq2seq.prepare_attention")

    def weights(scope: Any, rows: int) -> Any:
        with tf.variable_scope(scope, reuse=reuse):
            matrix = tf.get_variable("weights", [rows, num_units], initializer=tf.glorot_uniform_initializer())
        if not any(matrix is known for known in tf.model_variables()):
            tf.add_to_collection(tf.GraphKeys.MODEL_VARIABLES, matrix)
        return matrix

    own_keys = tf.tensordot(attention_states, weights("attention_keys", depth(attention_states.shape[1:])), 1)
    with tf.variable_scope("attention_score", reuse=reuse):
        if attention_option == "bahdanau":
            query_matrix, direction = tf.get_variable("attnW", [num_units] * 2), tf.get_variable("attnV", [num_units])
    with tf.variable_scope("attention_construct", reuse=reuse) as construct_scope:
        pass

    def context_of(query: Tensor, keys: Tensor, values: Tensor) -> Tensor:
        if attention_option == "bahdanau":
            terms = direction * tf.tanh(keys + tf.matmul(query, query_matrix)[:, None])
        else:
            terms = keys * query[:, None]
        context = tf.reduce_sum(tf.nn.softmax(tf.reduce_sum(terms, 2))[..., None] * values, 1)
        context.set_shape([None, num_units])
        return context

    def attention_of(query: Tensor, keys: Tensor, values: Tensor) -> Tensor:
        both = tf.concat([query, context_of(query, keys, values)], 1)
        return tf.matmul(both, weights(construct_scope, depth(both.shape)))

    return own_keys, attention_states, context_of, attention_of
