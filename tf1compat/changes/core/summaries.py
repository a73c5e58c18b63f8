"""The summary functions before tf.summary, whose tags ignore name scopes and may hold any character."""

from collections.abc import Sequence
from typing import Any

import tensorflow.compat.v1 as tf

from tf1compat.backend.internals import gen_logging_ops
from tf1compat.changes.registry import provides

Collections = Sequence[str] | None


def _collected(summary: tf.Tensor, collections: Collections, default: Sequence[str] = ("summaries",)) -> tf.Tensor:
    for key in default if collections is None else collections:
        tf.add_to_collection(key, summary)
    return summary


@provides("scalar_summary")
def scalar_summary(tags: Any, values: Any, collections: Collections = None, name: str | None = None) -> tf.Tensor:
    with tf.name_scope(name, "ScalarSummary", [tags, values]) as scope:
        return _collected(gen_logging_ops.scalar_summary(tags, values, name=scope), collections)


@provides("histogram_summary")
def histogram_summary(tag: Any, values: Any, collections: Collections = None, name: str | None = None) -> tf.Tensor:
    with tf.name_scope(name, "HistogramSummary", [tag, values]) as scope:
        return _collected(gen_logging_ops.histogram_summary(tag, values, name=scope), collections)


@provides("image_summary")
def image_summary(
    tag: Any, tensor: Any, max_images: int = 3, collections: Collections = None, name: str | None = None
) -> tf.Tensor:
    with tf.name_scope(name, "ImageSummary", [tag, tensor]) as scope:
        return _collected(gen_logging_ops.image_summary(tag, tensor, max_images, name=scope), collections)


@provides("audio_summary")
def audio_summary(
    tag: Any,
    tensor: Any,
    sample_rate: Any,
    max_outputs: int = 3,
    collections: Collections = None,
    name: str | None = None,
) -> tf.Tensor:
    with tf.name_scope(name, "AudioSummary", [tag, tensor]) as scope:
        rate = tf.convert_to_tensor(sample_rate, tf.float32, name="sample_rate")
        return _collected(gen_logging_ops.audio_summary_v2(tag, tensor, rate, max_outputs, name=scope), collections)


@provides("merge_summary")
def merge_summary(inputs: Sequence[Any], collections: Collections = None, name: str | None = None) -> tf.Tensor:
    with tf.name_scope(name, "MergeSummary", inputs):
        return _collected(gen_logging_ops.merge_summary(inputs, name=name), collections, default=())


@provides("merge_all_summaries")
def merge_all_summaries(key: str = "summaries") -> tf.Tensor | None:
    summaries = tf.get_collection(key)
    return merge_summary(summaries) if summaries else None
