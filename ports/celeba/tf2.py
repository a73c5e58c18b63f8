"""CelebA's TFRecord writer and input function, in native TensorFlow 2."""

import functools
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import tensorflow as tf

sys.path.insert(0, str(Path(__file__).resolve().parents[2]))
from legacy.celeba import options, shards
from legacy.common import errors


def write_shard(path: str, records: Iterable[shards.Record]) -> None:
    with tf.io.TFRecordWriter(path) as writer:
        for record in records:
            example = tf.train.Example()
            for name, value in record.items():
                example.features.feature[name].bytes_list.value.append(value)
            writer.write(example.SerializeToString())


def read_shard(path: str) -> Iterator[shards.Record]:
    for serialized in tf.data.TFRecordDataset(path).as_numpy_iterator():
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
    text = tf.io.FixedLenFeature([], tf.string)
    record = tf.io.parse_single_example(serialized, {"image": text, "labels": text})
    image = tf.cast(tf.ensure_shape(tf.io.decode_jpeg(record["image"]), [side, side, 3]), tf.float32)
    rows = tf.reshape(tf.transpose(image, [2, 0, 1]) if transpose else image, [3, side * side])
    dequantised = tf.clip_by_value(rows + tf.random.uniform(rows.shape, -0.5, 0.5, seed=seed), 0, 255)
    labels = tf.io.decode_raw(record["labels"], tf.int8) if real_labels else -tf.ones([shards.ATTRIBUTES])
    return dequantised / 255 - 0.5, tf.reshape(tf.cast(labels, tf.float32), [shards.ATTRIBUTES])


class InputFunction:
    """Makes the dataset. `params` needs `batch_size` and `data_dir`, and takes the other options by name."""

    def __init__(self, is_training: bool) -> None:
        self.is_training = is_training  # As in the original, evaluation gets the same shuffles, noise and flips.

    def __call__(self, params: dict[str, Any]) -> tf.data.Dataset:
        batch_size, side, seed = params["batch_size"], params.get("image_size", 128), params.get("seed")
        corrections = {name: params.get(name, False) for name in ("transpose", "real_labels")}
        files = tf.data.Dataset.from_tensor_slices(shards.find(params["data_dir"]))
        # Releases reshuffle differently from one seed, so a seeded run keeps its first order of files.
        files = files.shuffle(files.cardinality(), seed, reshuffle_each_iteration=seed is None).repeat()
        read = functools.partial(tf.data.TFRecordDataset, buffer_size=8 << 20)
        records = files.interleave(read, cycle_length=8, num_parallel_calls=8, deterministic=seed is not None)
        records = records.shuffle(params.get("shuffle_buffer", 10000), seed).prefetch(8)
        examples = records.map(lambda record: parser(record, side, seed, **corrections), 8 if seed is None else None)

        def arrange(rows: tf.Tensor, labels: tf.Tensor) -> tuple[dict[str, tf.Tensor], tf.Tensor]:
            images = tf.transpose(rows, [0, 2, 1]) if corrections["transpose"] else rows
            images = tf.image.random_flip_left_right(tf.reshape(images, [batch_size, side, side, 3]), seed=seed)
            return {"real_images": images, "y": tf.zeros([batch_size, 1], tf.int32)}, labels

        return examples.batch(batch_size, drop_remainder=True).map(arrange).prefetch(tf.data.AUTOTUNE)


def main() -> None:
    args = options.parse()
    if args.images:
        shards.write(args, write_shard)
    batches = InputFunction(is_training=True)(vars(args))
    with errors.explained(tf.errors.OpError, lambda: shards.check(args, read_shard)):
        shards.consume(batches.as_numpy_iterator(), args)


if __name__ == "__main__":
    with errors.reported():
        main()
