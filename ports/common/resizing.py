"""Resizing as TensorFlow 1 did it. `tf.image.resize` samples at pixel centres, which shifts every picture."""

import tensorflow as tf


def resize_bilinear(images: tf.Tensor, size: tf.Tensor) -> tf.Tensor:
    return tf.raw_ops.ResizeBilinear(images=images, size=size, half_pixel_centers=False)


def resize_nearest(images: tf.Tensor, size: tf.Tensor) -> tf.Tensor:
    return tf.raw_ops.ResizeNearestNeighbor(images=images, size=size, half_pixel_centers=False)
