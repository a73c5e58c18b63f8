"""Changing how often examples occur."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from tf1compat.backend.estimator_inputs import assign_moving_average
from tf1compat.changes.faithful import tf
from tf1compat.changes.registry import provides


@provides("contrib.training.resample_at_rate")
def resample_at_rate(
    inputs: Sequence[Any], rates: Any, scope: str | None = None, seed: int | None = None, back_prop: bool = False
) -> list[Any]:
    """Repeats each row a Poisson-distributed number of times."""
    with tf.name_scope(scope, "resample_at_rate", [*inputs, rates]):
        counts = tf.cast(tf.random_poisson(tf.convert_to_tensor(rates, name="rates"), (), seed=seed), tf.int32)
        rows = tf.repeat(tf.range(tf.size(counts)), counts)
        return [tf.gather(tensor, rows) for tensor in inputs]


@provides("contrib.training.weighted_resample")
def weighted_resample(
    inputs: Sequence[Any],
    weights: Any,
    overall_rate: Any,
    scope: str | None = None,
    mean_decay: float = 0.999,
    seed: int | None = None,
) -> tuple[list[Any], Any]:
    with tf.name_scope(scope, "weighted_resample", [*inputs, weights]):
        weights = tf.convert_to_tensor(weights)
    with tf.variable_scope(scope, "estimate_mean", [*inputs, weights]):
        zero, local = tf.cast(0, weights.dtype), [tf.GraphKeys.LOCAL_VARIABLES]
        estimate = tf.get_variable("estimated_mean", initializer=zero, trainable=False, collections=local)
        mean = assign_moving_average(estimate, tf.reduce_mean(weights), mean_decay, zero_debias=True)
        rates = weights * (overall_rate / mean)
        resampled_rates, *resampled = resample_at_rate([rates, *inputs], rates, seed=seed)
        return resampled, resampled_rates


def _batch_of_accepted(example: list[Any], probability: Any, batch_size: int, threads: int) -> list[Any]:
    accepted = tf.train.maybe_batch(example, tf.random_uniform([]) < probability, batch_size, num_threads=threads)
    return accepted if isinstance(accepted, list) else [accepted]


@provides("contrib.training.rejection_sample")
def rejection_sample(
    tensors: Sequence[Any],
    accept_prob_fn: Callable[[Any], Any],
    batch_size: int,
    queue_threads: int = 1,
    enqueue_many: bool = False,
    prebatch_capacity: int = 16,
    prebatch_threads: int = 1,
    runtime_checks: bool = False,
    name: str | None = None,
) -> Any:
    with tf.variable_scope(name, "rejection_sample", tensors):
        example = [tf.convert_to_tensor(tensor) for tensor in tensors]
        if enqueue_many:
            example = _one_at_a_time(example, prebatch_threads, prebatch_capacity, enqueue_many=True)
        probability = accept_prob_fn(example)
        if runtime_checks:
            with tf.control_dependencies(
                [tf.assert_less_equal(0.0, probability), tf.assert_less_equal(probability, 1.0)]
            ):
                probability = tf.identity(probability, name="prob_with_checks")
        return _batch_of_accepted(example, probability, batch_size, queue_threads)


def _one_at_a_time(tensors: list[Any], threads: int, capacity: int, enqueue_many: bool) -> list[Any]:
    batch = tf.train.batch(tensors, 1, num_threads=threads, capacity=capacity, enqueue_many=enqueue_many)
    return [tf.squeeze(part, [0]) for part in tf.nest.flatten(batch)]


def _distribution(probabilities: Any) -> Any:
    tensor = tf.convert_to_tensor(probabilities, tf.float32)
    tensor.get_shape().assert_has_rank(1)
    tensor.get_shape().assert_is_fully_defined()
    with tf.control_dependencies(
        [tf.assert_non_negative(tensor), tf.assert_near(tf.reduce_sum(tensor), 1.0, atol=1e-6)]
    ):
        return tf.identity(tensor)


def _observed_distribution(labels: Any, classes: int) -> Any:
    """Each class starts with ten sightings, so that the first estimates are tame."""
    counts = tf.Variable(np.full(classes, 10, np.int64), trainable=False, name="class_count")
    counts = counts.assign_add(tf.reduce_sum(tf.one_hot(tf.reshape(labels, [-1]), classes, dtype=tf.int64), 0))
    return tf.cast(counts / tf.reduce_sum(counts), tf.float32)


@provides("contrib.training.stratified_sample")
def stratified_sample(
    tensors: Sequence[Any],
    labels: Any,
    target_probs: Any,
    batch_size: int,
    init_probs: Any = None,
    enqueue_many: bool = False,
    queue_capacity: int = 16,
    threads_per_queue: int = 1,
    name: str | None = None,
) -> tuple[list[Any], Any]:
    """Rejects examples so that the classes come in the target proportions."""
    with tf.name_scope(name, "stratified_sample", [*tensors, labels]):
        labels, target = tf.convert_to_tensor(labels), _distribution(target_probs)
        classes = target.get_shape().num_elements()
        present = _observed_distribution(labels, classes) if init_probs is None else _distribution(init_probs)
        if present.get_shape() != target.get_shape():
            raise ValueError("Probability parameters must have the same length.")
        reachable = tf.reduce_all(tf.logical_or(present > 0, tf.equal(target, 0)))
        complaint = ["All classes with zero initial probability must also have zero target probability."]
        with tf.control_dependencies([tf.Assert(reachable, complaint)]):
            ratios = tf.div_no_nan(target, present)
        acceptance = ratios / tf.reduce_max(ratios)
        example = _one_at_a_time([*tensors, labels], threads_per_queue, queue_capacity, enqueue_many)
        *batch, batch_labels = _batch_of_accepted(
            example, tf.gather(acceptance, example[-1]), batch_size, threads_per_queue
        )
        return batch, batch_labels
