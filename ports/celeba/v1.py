"""CelebA's TFRecord writer and input function, on tf.compat.v1."""

import functools
import itertools
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import tensorflow.compat.v1 as tf

sys.path.insert(0, str(Path(__file__).resolve().parents[2]))
from legacy.celeba import options, shards
from legacy.common import errors


def write_shard(path: str, records: Iterable[shards.Record]) -> None:
    with tf.python_io.TFRecordWriter(path) as writer:
        for record in records:
            example = tf.train.Example()
            for name, value in record.items():
                example.features.feature[name].bytes_list.value.append(value)
            writer.write(example.SerializeToString())


def read_shard(path: str) -> Iterator[shards.Record]:
    for serialized in tf.python_io.tf_record_iterator(path):
        features = tf.train.Example.FromString(serialized).features.feature
        yield {name: value for name in features for value in features[name].bytes_list.value}


def parser(
    serialized: tf.Tensor,
    side: int = 128,
    seed: int | None = None,
    transpose: bool = False,
    real_labels: bool = False,
) -> tuple[tf.Tensor, tf.Tensor]:
    """Pixels in [-0.5, 0.5] as three rows, and 40 labels."""
    record = tf.parse_single_example(serialized, dict.fromkeys(["image", "labels"], tf.FixedLenFeature([], tf.string)))
    image = tf.to_float(tf.ensure_shape(tf.image.decode_jpeg(record["image"]), [side, side, 3]))
    rows = tf.reshape(tf.transpose(image, [2, 0, 1]) if transpose else image, [3, side * side])
    dequantised = tf.clip_by_value(rows + tf.random_uniform(rows.shape, -0.5, 0.5, seed=seed), 0, 255)
    labels = tf.to_float(tf.decode_raw(record["labels"], tf.int8)) if real_labels else -tf.ones([shards.ATTRIBUTES])
    return dequantised / 255 - 0.5, tf.reshape(labels, [shards.ATTRIBUTES])


class InputFunction:
    """An Estimator's input_fn. `params` needs `batch_size` and `data_dir`, and takes the other options by name."""

    def __init__(self, is_training: bool) -> None:
        self.is_training = is_training  # As in the original, evaluation gets the same shuffles, noise and flips.

    def __call__(self, params: dict[str, Any]) -> tuple[dict[str, tf.Tensor], tf.Tensor]:
        batch_size, side, seed = params["batch_size"], params.get("image_size", 128), params.get("seed")
        corrections = {name: params.get(name, False) for name in ("transpose", "real_labels")}
        files = tf.data.Dataset.from_tensor_slices(shards.find(params["data_dir"]))
        # Releases reshuffle differently from one seed, so a seeded run keeps its first order of files.
        files = files.shuffle(
            tf.data.experimental.cardinality(files), seed, reshuffle_each_iteration=seed is None
        ).repeat()
        read = functools.partial(tf.data.TFRecordDataset, buffer_size=8 << 20)
        records = files.apply(tf.data.experimental.parallel_interleave(read, cycle_length=8, sloppy=seed is None))
        records = records.shuffle(params.get("shuffle_buffer", 10000), seed).prefetch(8)
        examples = records.map(lambda record: parser(record, side, seed, **corrections), 8 if seed is None else None)
        batches = examples.batch(batch_size, drop_remainder=True)
        rows, labels = tf.data.make_one_shot_iterator(batches.prefetch(tf.data.AUTOTUNE)).get_next(name="batch")

        images = tf.transpose(rows, [0, 2, 1]) if corrections["transpose"] else rows
        images = tf.image.random_flip_left_right(tf.reshape(images, [batch_size, side, side, 3]), seed=seed)
        y = tf.zeros([batch_size, 1], tf.int32, name="y")
        return {"real_images": tf.identity(images, name="real_images"), "y": y}, labels


def main() -> None:
    args = options.parse()
    tf.disable_v2_behavior()
    if args.images:
        shards.write(args, write_shard)
    batch = InputFunction(is_training=True)(vars(args))
    with errors.explained(tf.errors.OpError, lambda: shards.check(args, read_shard)), tf.Session() as session:
        shards.consume((session.run(batch) for _ in itertools.count()), args)


if __name__ == "__main__":
    with errors.reported():
        main()
