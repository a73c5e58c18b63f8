"""Histograms of each image's A and B channels, on tf.compat.v1."""

import sys
from pathlib import Path

import tensorflow.compat.v1 as tf

sys.path.insert(0, str(Path(__file__).resolve().parents[2]))
from legacy.colour_counts import colours, options
from legacy.common import errors

options.define_provider_flags(tf.app.flags)
options.define_count_flags(tf.app.flags)
FLAGS = tf.app.flags.FLAGS


def rgb_to_lab(image: tf.Tensor) -> tf.Tensor:
    """In double precision, because grey lies exactly on the edge between two bins."""
    rgb = tf.reshape(tf.to_double(image), [-1, 3]) / 255
    linear = tf.where(rgb > 0.04045, ((rgb + 0.055) / 1.055) ** 2.4, rgb / 12.92)
    xyz = tf.matmul(linear, colours.RGB_TO_RELATIVE_XYZ)
    roots = tf.where(xyz > colours.KNEE**3, xyz ** (1 / 3), xyz / (3 * colours.KNEE**2) + 4 / 29)
    return tf.to_float(tf.reshape(tf.matmul(roots, colours.ROOTS_TO_LAB) - [16, 0, 0], image.shape))


def read_images(images: colours.ImageList) -> tuple[tf.Tensor, tf.Tensor, tf.Tensor]:
    """L and AB in [-1, 1], and the label: batches of one image, in the list's order, for ever."""
    path, label = tf.train.slice_input_producer([images.paths, images.labels], shuffle=False)
    image = tf.image.decode_jpeg(tf.read_file(path), channels=3)
    lab = rgb_to_lab(tf.image.resize_images(image, [FLAGS.image_size, FLAGS.image_size]))
    lightness = lab[:, :, :1] / 50 - 1
    ab = tf.clip_by_value(lab[:, :, 1:] / FLAGS.ab_range, -1, 1)
    return tuple(tf.train.batch([lightness, ab, label], batch_size=1, name="batch"))


def histogram(channel: tf.Tensor, name: str) -> tf.Tensor:
    bins = tf.to_int32((tf.reshape(channel, [-1]) + 1) / (2 / FLAGS.quantiles))
    if FLAGS.count_top_value:
        bins = tf.minimum(bins, FLAGS.quantiles - 1)
    return tf.reduce_sum(tf.one_hot(bins, FLAGS.quantiles), axis=0, name=name)


def main(argv: list[str]) -> None:
    options.check(FLAGS, argv[1:])
    tf.disable_v2_behavior()
    images = colours.ImageList(options.list_path(FLAGS, "train"))
    _, ab, label = read_images(images)
    row = [histogram(ab[..., 0], "a_counts"), histogram(ab[..., 1], "b_counts"), label]

    with colours.writing_counts(images, FLAGS) as counts, errors.explained(tf.errors.OpError, images.check):
        with tf.Session() as session:
            coordinator = tf.train.Coordinator()
            threads = []
            try:
                for runner in tf.get_collection(tf.GraphKeys.QUEUE_RUNNERS):
                    threads += runner.create_threads(session, coordinator, daemon=True, start=True)
                for _ in range(counts.rows):
                    counts.append(*session.run(row))
            finally:
                coordinator.request_stop()
                coordinator.join(threads)


if __name__ == "__main__":
    with errors.reported():
        tf.app.run()
