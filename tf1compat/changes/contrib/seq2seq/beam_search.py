"""Beam search. Outside the cell, tensors are [batch, beam, ...]; the cell sees one batch of all beams."""

import collections
from typing import Any

import numpy as np

from tf1compat.backend import contrib_ops
from tf1compat.backend.active import before, since
from tf1compat.backend.rnn import nest
from tf1compat.changes.contrib.seq2seq.attention_wrapper import AttentionWrapperState
from tf1compat.changes.contrib.seq2seq.decoding import CellDecoder, member
from tf1compat.changes.contrib.seq2seq.helpers import checked_tokens, embedder
from tf1compat.changes.faithful import tf
from tf1compat.changes.registry import provides
from tf1compat.changes.rnn.conventions import Nest, Tensor
from tf1compat.seeds.counter import doubt

_STATE = ["cell_state", "log_probs", "finished", "lengths"] + ["accumulated_attention_probs"] * since("1.12")
BeamSearchDecoderState: Any = member(collections.namedtuple("BeamSearchDecoderState", _STATE))  # type: ignore[misc]
BeamSearchDecoderOutput: Any = member(
    collections.namedtuple("BeamSearchDecoderOutput", "scores predicted_ids parent_ids")
)
FinalBeamSearchDecoderOutput: Any = member(
    collections.namedtuple("FinalBeamSearchDecoderOutput", "predicted_ids beam_search_decoder_output")
)


@provides("contrib.seq2seq.gather_tree", renamed={"sequence_length": "max_sequence_lengths"})
def gather_tree(
    step_ids: Any, parent_ids: Any, max_sequence_lengths: Any, end_token: Any = None, name: Any = None
) -> Tensor:
    with tf.name_scope(name, "GatherTree"):
        steps, parents, lengths = map(tf.convert_to_tensor, (step_ids, parent_ids, max_sequence_lengths))
        return contrib_ops.gather_tree(steps, parents, lengths, end_token)


def _reshaped(tensor: Tensor, front: list[Any], known_front: list[Any], replaced: int) -> Tensor:
    result = tf.reshape(tensor, tf.concat([front, tf.shape(tensor)[replaced:]], 0))
    result.set_shape(tf.TensorShape(known_front).concatenate(tensor.shape[replaced:]))
    return result


@member
def tile_batch(t: Nest, multiplier: Any, name: Any = None) -> Nest:
    def repeat(tensor: Any) -> Tensor:
        tensor = tf.convert_to_tensor(tensor, name="t")
        if not tensor.shape.ndims:
            raise ValueError("t must have statically known rank")
        tiled = tf.tile(tf.expand_dims(tensor, 1), [1, multiplier] + [1] * (tensor.shape.ndims - 1))
        known = tensor.shape[0].value * multiplier if tensor.shape[0].value and isinstance(multiplier, int) else None
        return _reshaped(tiled, [tf.shape(tensor)[0] * multiplier], [known], 2)

    with tf.name_scope(name, "tile_batch"):
        return nest.map_structure(repeat, t)


def _for_tensors(function: Any, values: Nest, least_rank: int) -> Nest:
    def apply(value: Any) -> Any:
        if isinstance(value, tf.TensorArray):
            return value
        if value.shape.ndims is None:
            raise ValueError(f"Expected tensor ({value}) to have known rank, but ndims == None.")
        return function(value) if value.shape.ndims >= least_rank else value

    return nest.map_structure(apply, values)


def _attention_of(state: Nest) -> Any:
    """The mean of all alignments in a cell's state."""
    layers = [state] if isinstance(state, AttentionWrapperState) else state if isinstance(state, tuple) else []
    found = [one for layer in layers if isinstance(layer, AttentionWrapperState) for one in nest.flatten(layer[3])]
    if not found:
        raise ValueError("coverage_penalty_weight must be 0.0 if the cell has no attention.")
    return tf.add_n(found) / len(found)


@member
class BeamSearchDecoder(CellDecoder):
    tracks_own_finished = since("1.5")

    def __init__(
        self,
        cell: Any,
        embedding: Any,
        start_tokens: Any,
        end_token: Any,
        initial_state: Nest,
        beam_width: int,
        output_layer: Any = None,
        length_penalty_weight: Any = 0.0,
        coverage_penalty_weight: Any = 0.0,
        reorder_tensor_arrays: bool = True,
    ) -> None:
        doubt("BeamSearchDecoder")
        super().__init__(cell, output_layer)
        self._embedding_fn, self._beam_width = embedder(embedding), beam_width
        starts, self._end_token = checked_tokens(start_tokens, end_token)
        self._batch_size, self._known_batch = tf.size(starts), starts.shape[0].value
        self._length_penalty_weight, self._coverage_penalty_weight = length_penalty_weight, coverage_penalty_weight
        self._has_coverage = tf.get_static_value(tf.convert_to_tensor(coverage_penalty_weight)) != 0
        self._reorder_tensor_arrays = reorder_tensor_arrays and since("1.5")
        self._initial_cell_state = self._split(initial_state)
        self._start_inputs = self._embedding_fn(tf.tile(starts[:, None], [1, beam_width]))

    def _split(self, values: Nest) -> Nest:
        front = [self._batch_size, self._beam_width], [self._known_batch, self._beam_width]
        return _for_tensors(lambda tensor: _reshaped(tensor, *front, 1), values, 1)

    def _merged(self, values: Nest) -> Nest:
        front = [self._batch_size * self._beam_width], [self._known_batch and self._known_batch * self._beam_width]
        return _for_tensors(lambda tensor: _reshaped(tensor, *front, 2), values, 2)

    def _chosen(self, values: Nest, beams: Tensor) -> Nest:
        rows = tf.reshape(beams + tf.range(self._batch_size)[:, None] * self._beam_width, [-1])
        return _for_tensors(lambda tensor: self._split(tf.gather(self._merged(tensor), rows)), values, 2)

    @property
    def batch_size(self) -> Any:
        return self._batch_size

    @property
    def output_size(self) -> Nest:
        return BeamSearchDecoderOutput(*[tf.TensorShape([self._beam_width])] * 3)

    @property
    def output_dtype(self) -> Nest:
        return BeamSearchDecoderOutput(nest.flatten(self._initial_cell_state)[0].dtype, tf.int32, tf.int32)

    def initialize(self, name: Any = None) -> Any:
        """All beams start alike, so only the first is live."""
        zeros = self._split(tf.zeros([self._batch_size * self._beam_width], tf.int32))
        is_spare = tf.cast(zeros + tf.range(self._beam_width), tf.bool)
        log_probs = tf.cast(zeros, self.output_dtype.scores)
        if before("1.5"):
            state = BeamSearchDecoderState(
                self._initial_cell_state,
                log_probs,
                tf.cast(zeros, tf.bool),
                tf.to_int64(zeros) if since("1.4") else zeros,
            )
            return state.finished, self._start_inputs, state
        attended = tf.zeros_like(_attention_of(self._initial_cell_state)) if self._has_coverage else ()
        log_probs = tf.where(is_spare, log_probs - np.inf, log_probs)
        fields = self._initial_cell_state, log_probs, is_spare, tf.to_int64(zeros), attended
        return (
            is_spare,
            self._start_inputs,
            BeamSearchDecoderState(*fields[: len(_STATE)]),
        )

    def _scores(self, totals: Tensor, state: Any, attended: Any) -> Tensor:
        """Log probabilities of each continuation, with the penalties of Wu et al. 2016."""
        grows = tf.one_hot(self._end_token, tf.shape(totals)[2], 0, 1) * tf.to_int32(~state.finished)[:, :, None]
        lengths = tf.cast(tf.to_int32(state.lengths)[:, :, None] + grows, totals.dtype)
        scores = totals / ((5.0 + lengths) ** self._length_penalty_weight / 6.0**self._length_penalty_weight)
        if not self._has_coverage:
            return scores
        covered = tf.where(tf.equal(attended, 0.0), tf.ones_like(attended), tf.minimum(attended, 1.0))
        penalty = tf.reduce_sum(tf.log(covered), 2) * tf.cast(state.finished, totals.dtype)
        return scores + (penalty * self._coverage_penalty_weight)[:, :, None]

    def step(self, time: Tensor, inputs: Nest, state: Any, name: Any = None) -> Any:
        with tf.name_scope(name, "BeamSearchDecoderStep"):
            outputs, cell_state = map(self._split, self._cell(self._merged(inputs), self._merged(state.cell_state)))
            logits = outputs if self._output_layer is None else self._output_layer(outputs)
            words, steps = logits.shape[-1].value or tf.shape(logits)[-1], tf.nn.log_softmax(logits)
            only_end = tf.one_hot(
                self._end_token, words, tf.constant(0, steps.dtype), tf.constant(steps.dtype.min, steps.dtype)
            )
            totals = state.log_probs[:, :, None] + tf.where_v2(state.finished[:, :, None], only_end, steps)
            attended: Any = ()
            if self._has_coverage:
                attended = state[4] + _attention_of(cell_state) * tf.cast(~state.finished, steps.dtype)[:, :, None]
            scores = self._scores(totals, state, attended)
            if before("1.5"):
                scores = tf.where_v2((time > 0) | tf.equal(tf.range(self._beam_width), 0)[:, None], scores, -np.inf)
            scores, best = tf.nn.top_k(tf.reshape(scores, [self._batch_size, -1]), self._beam_width)
            for tensor in scores, best:
                tensor.set_shape([self._known_batch, self._beam_width])
            word, parent = best % words, best // words
            log_probs = tf.gather(tf.reshape(totals, [self._batch_size, -1]), best, axis=1, batch_dims=1)
            log_probs.set_shape(scores.shape)
            cell_state, had_ended, lengths, attended = self._chosen(
                (cell_state, state.finished, state.lengths, attended), parent
            )
            finished = had_ended | tf.equal(word, self._end_token)
            lengths += tf.cast(~had_ended if since("1.5") else ~finished, lengths.dtype)
            state = BeamSearchDecoderState(*(cell_state, log_probs, finished, lengths, attended)[: len(_STATE)])
            inputs = tf.cond(tf.reduce_all(finished), lambda: self._start_inputs, lambda: self._embedding_fn(word))
        return BeamSearchDecoderOutput(scores, word, parent), state, inputs, finished

    def _along_beams(self, array: Any, parents: Tensor, lengths: Tensor) -> Any:
        """A history, with each step taken from the beam that the final one descends from."""
        if not isinstance(array, tf.TensorArray):
            return array
        steps = array.stack()
        beams = tf.zeros_like(parents) + tf.range(self._beam_width)
        is_real = tf.transpose(tf.sequence_mask(lengths, tf.shape(parents)[0]), [2, 0, 1])
        masked = tf.where(is_real, beams, tf.zeros_like(beams) + self._beam_width + 1)
        traced = gather_tree(masked, parents, tf.to_int32(tf.reduce_max(lengths, 1)), self._beam_width + 1)
        by_beam = tf.reshape(steps, [tf.shape(parents)[0], self._batch_size, self._beam_width, -1])
        return tf.reshape(tf.gather(by_beam, tf.where(is_real, traced, beams), axis=2, batch_dims=2), tf.shape(steps))

    def finalize(self, outputs: Any, final_state: Any, sequence_lengths: Tensor) -> Any:
        lengths = (
            (tf.to_int32(tf.reduce_max(final_state.lengths, 1)), self._end_token)
            if since("1.5")
            else (sequence_lengths,)
        )
        if self._reorder_tensor_arrays:
            sort = lambda value: self._along_beams(value, outputs.parent_ids, final_state.lengths)  # noqa: E731
            final_state = final_state._replace(cell_state=nest.map_structure(sort, final_state.cell_state))
        return FinalBeamSearchDecoderOutput(
            gather_tree(outputs.predicted_ids, outputs.parent_ids, *lengths), outputs
        ), final_state
