"""Histograms of each image's A and B channels, in native TensorFlow 2."""

import sys
from pathlib import Path

import tensorflow as tf
from absl import app, flags

sys.path.insert(0, str(Path(__file__).resolve().parents[2]))
from legacy.colour_counts import colours, options
from legacy.common import errors
from ports.common.resizing import resize_bilinear

options.define_provider_flags(flags)
options.define_count_flags(flags)
FLAGS = flags.FLAGS


def rgb_to_lab(image: tf.Tensor) -> tf.Tensor:
    """In double precision, because grey lies exactly on the edge between two bins."""
    rgb = tf.cast(image, tf.float64) / 255
    linear = tf.where(rgb > 0.04045, ((rgb + 0.055) / 1.055) ** 2.4, rgb / 12.92)
    xyz = linear @ colours.RGB_TO_RELATIVE_XYZ
    roots = tf.where(xyz > colours.KNEE**3, xyz ** (1 / 3), xyz / (3 * colours.KNEE**2) + 4 / 29)
    return tf.cast(roots @ colours.ROOTS_TO_LAB - [16, 0, 0], tf.float32)


def read_images(images: colours.ImageList) -> tf.data.Dataset:
    """L and AB in [-1, 1], and the label: batches of one image, in the list's order, for ever."""

    def load(path: tf.Tensor, label: tf.Tensor) -> tuple[tf.Tensor, tf.Tensor, tf.Tensor]:
        image = tf.io.decode_jpeg(tf.io.read_file(path), channels=3)
        lab = rgb_to_lab(resize_bilinear(image[None], [FLAGS.image_size, FLAGS.image_size])[0])
        return lab[..., :1] / 50 - 1, tf.clip_by_value(lab[..., 1:] / FLAGS.ab_range, -1, 1), label

    listed = tf.data.Dataset.from_tensor_slices((images.paths, images.labels))
    return listed.repeat().map(load, tf.data.AUTOTUNE).batch(1, drop_remainder=True)


def histogram(channel: tf.Tensor) -> tf.Tensor:
    bins = tf.cast((tf.reshape(channel, [-1]) + 1) / (2 / FLAGS.quantiles), tf.int32)
    if FLAGS.count_top_value:
        bins = tf.minimum(bins, FLAGS.quantiles - 1)
    return tf.math.bincount(bins, minlength=FLAGS.quantiles, maxlength=FLAGS.quantiles, dtype=tf.float32)


@tf.function
def count(lightness: tf.Tensor, ab: tf.Tensor, label: tf.Tensor) -> tuple[tf.Tensor, tf.Tensor, tf.Tensor]:
    return histogram(ab[..., 0]), histogram(ab[..., 1]), label


def main(argv: list[str]) -> None:
    options.check(FLAGS, argv[1:])
    images = colours.ImageList(options.list_path(FLAGS, "train"))
    with colours.writing_counts(images, FLAGS) as counts, errors.explained(tf.errors.OpError, images.check):
        for batch in read_images(images).take(counts.rows):
            counts.append(*(part.numpy() for part in count(*batch)))


if __name__ == "__main__":
    with errors.reported():
        app.run(main)
