"""Queues that batch examples with others of their kind."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from tf1compat.changes.faithful import tf
from tf1compat.changes.registry import provides


def _per_bucket(value: Any, count: int, name: str) -> list[Any]:
    if not isinstance(value, (list, tuple)):
        return [value] * count
    if len(value) != count:
        raise ValueError(f"If {name} is a list it must have num_buckets ({count}) elements, but has {len(value)}")
    return list(value)


def _listed(tensors: Any) -> list[Any]:
    return [tensors[key] for key in sorted(tensors, key=str)] if isinstance(tensors, dict) else list(tensors)


def _arranged_as(tensors: Any, parts: list[Any]) -> Any:
    return dict(zip(sorted(tensors, key=str), parts)) if isinstance(tensors, dict) else parts


def _is_sparse(value: Any) -> bool:
    return isinstance(value, tf.SparseTensor)


@provides("contrib.training.bucket")
def bucket(
    tensors: Any,
    which_bucket: Any,
    batch_size: Any,
    num_buckets: int,
    num_threads: int = 1,
    capacity: int = 32,
    bucket_capacities: Any = None,
    shapes: Any = None,
    dynamic_pad: bool = False,
    allow_smaller_final_batch: bool = False,
    keep_input: Any = True,
    shared_name: str | None = None,
    name: str | None = None,
) -> tuple[Any, Any]:
    """Each bucket has a queue of examples, and all of them feed one queue of finished batches."""
    sizes = _per_bucket(batch_size, num_buckets, "batch_size")
    capacities = _per_bucket(bucket_capacities or capacity, num_buckets, "bucket_capacities")
    given = _listed(tensors)
    if not given:
        raise ValueError("Expected at least one tensor in bucket().")
    queue_class = tf.PaddingFIFOQueue if dynamic_pad else tf.FIFOQueue
    ends = (tf.errors.OutOfRangeError, tf.errors.CancelledError)

    with tf.name_scope(name, "bucket", given):
        example = [tf.serialize_sparse(part) if _is_sparse(part) else tf.convert_to_tensor(part) for part in given]
        dtypes = [part.dtype.base_dtype for part in example]
        shapes = [tf.TensorShape(shape) for shape in shapes or [part.get_shape() for part in example]]
        if dynamic_pad and any(shape.ndims is None for shape in shapes):
            raise ValueError(f"Cannot infer Tensor's rank: {example}")
        buckets = [
            queue_class(
                size,
                dtypes,
                shapes,
                shared_name=shared_name and f"{shared_name}_{index}",
                name=f"bucket_queue_{index}",
            )
            for index, size in enumerate(capacities)
        ]

        known_sizes = {np.asarray(tf.get_static_value(tf.convert_to_tensor(size))).item() for size in sizes}
        rows = known_sizes.pop() if len(known_sizes) == 1 and not allow_smaller_final_batch else None
        batch_shapes = [tf.TensorShape([]), *(tf.TensorShape([rows]).concatenate(shape) for shape in shapes)]
        finished = tf.PaddingFIFOQueue(
            capacity, [tf.int32, *dtypes], batch_shapes, shared_name=shared_name, name="top_queue"
        )

        keep = tf.convert_to_tensor(True if keep_input is None else keep_input)
        chosen = tf.cast(which_bucket, tf.int32)
        fills, moves = [], []
        for index, (queue, size) in enumerate(zip(buckets, sizes)):
            is_mine = tf.logical_and(keep, tf.equal(chosen, index))
            fills.append(tf.cond(is_mine, lambda queue=queue: queue.enqueue(example), tf.no_op))
            batch = (queue.dequeue_up_to if allow_smaller_final_batch else queue.dequeue_many)(size)
            moves.append(finished.enqueue([tf.constant(index), *tf.nest.flatten(batch)]))
        # One runner, so that the queue of batches closes only when every bucket has been emptied into it.
        tf.train.add_queue_runner(tf.train.QueueRunner(finished, moves, queue_closed_exception_types=ends))
        tf.train.add_queue_runner(
            tf.train.QueueRunner(
                buckets[0],
                [tf.group(*fills)] * num_threads,
                close_op=tf.group(*(queue.close() for queue in buckets)),
                cancel_op=tf.group(*(queue.close(cancel_pending_enqueues=True) for queue in buckets)),
                queue_closed_exception_types=ends,
            )
        )
        for queue in buckets:  # Each did show the size of the queue of batches.
            tf.summary.scalar(f"bucket/{queue.name}/size", tf.cast(finished.size(), tf.float32))
        fullness = tf.cast(finished.size(), tf.float32) / capacity
        tf.summary.scalar(f"bucket/{finished.name}/fraction_of_{capacity}_full", fullness)

        index, *batch = finished.dequeue(name="dequeue_top")
        batch = [
            tf.deserialize_many_sparse(part, source.dtype) if _is_sparse(source) else part
            for part, source in zip(batch, given)
        ]
        return index, _arranged_as(tensors, batch)


@provides("contrib.training.bucket_by_sequence_length")
def bucket_by_sequence_length(
    input_length: Any,
    tensors: Any,
    batch_size: Any,
    bucket_boundaries: Sequence[int],
    num_threads: int = 1,
    capacity: int = 32,
    bucket_capacities: Any = None,
    shapes: Any = None,
    dynamic_pad: bool = False,
    allow_smaller_final_batch: bool = False,
    keep_input: Any = True,
    shared_name: str | None = None,
    name: str | None = None,
) -> tuple[Any, Any]:
    if not isinstance(bucket_boundaries, (list, tuple)):
        raise TypeError(f"bucket_boundaries must be a list or tuple, but received: {bucket_boundaries}")
    if not bucket_boundaries:
        raise ValueError("bucket_boundaries must not be empty")
    if any(low >= high for low, high in zip(bucket_boundaries, bucket_boundaries[1:])):
        raise ValueError(f"Buckets must contain sequential increasing lengths, but saw: {bucket_boundaries}")
    given = _listed(tensors)
    with tf.name_scope(name, "bucket_by_sequence_length", [input_length, *given]):
        length = tf.convert_to_tensor(input_length, tf.int32, name="input_length")
        boundaries_passed = tf.reduce_sum(tf.cast(length >= list(bucket_boundaries), tf.int32))
        _, (lengths, *batch) = bucket(
            [length, *given],
            boundaries_passed,
            batch_size,
            len(bucket_boundaries) + 1,
            num_threads,
            capacity,
            bucket_capacities,
            shapes and [tf.TensorShape([]), *shapes],
            dynamic_pad,
            allow_smaller_final_batch,
            keep_input,
            shared_name,
        )
    return lengths, _arranged_as(tensors, batch)
