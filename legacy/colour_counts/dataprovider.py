"""Queues images and converts them to LAB, in TensorFlow 1.4."""

from typing import Tuple

import tensorflow as tf

from config import FLAGS
from legacy.colour_counts import colours, options


def rgb_to_lab(image: tf.Tensor) -> tf.Tensor:
    """In double precision, because grey lies exactly on the edge between two bins."""
    rgb = tf.reshape(tf.to_double(image), [-1, 3]) / 255
    linear = tf.where(rgb > 0.04045, ((rgb + 0.055) / 1.055) ** 2.4, rgb / 12.92)
    xyz = tf.matmul(linear, colours.RGB_TO_RELATIVE_XYZ)
    roots = tf.where(xyz > colours.KNEE**3, xyz ** (1 / 3), xyz / (3 * colours.KNEE**2) + 4 / 29)
    return tf.to_float(tf.reshape(tf.matmul(roots, colours.ROOTS_TO_LAB) - [16, 0, 0], image.shape))


def input(split: str) -> Tuple[tf.Tensor, tf.Tensor, tf.Tensor]:
    """L and AB in [-1, 1], and the label: batches of one image, in the list's order, for ever."""
    images = colours.ImageList(options.list_path(FLAGS, split))
    path, label = tf.train.slice_input_producer([images.paths, images.labels], shuffle=False)
    image = tf.image.decode_jpeg(tf.read_file(path), channels=3)
    lab = rgb_to_lab(tf.image.resize_images(image, [FLAGS.image_size, FLAGS.image_size]))
    lightness = lab[:, :, :1] / 50 - 1
    ab = tf.clip_by_value(lab[:, :, 1:] / FLAGS.ab_range, -1, 1)
    return tuple(tf.train.batch([lightness, ab, label], batch_size=1, name="batch"))
