"""The functions of tf.image whose pixels or random draws changed."""

import contextlib
import functools
import numbers
from typing import Any

import numpy as np
import tensorflow.compat.v1 as current

from tf1compat.backend.active import before, since
from tf1compat.backend.internals import gen_image_ops, image_ops_impl, tensor_util
from tf1compat.changes.faithful import tf
from tf1compat.changes.registry import provides, replaces
from tf1compat.seeds.counter import count_ops, counted_as, doubt, seed_after

_PNG_START, _COLOUR_TYPE_AT, _PALETTE = b"\x89PNG", 25, b"\x03"

provides("image.decode_jpeg", before="1.0")(functools.partial(current.image.decode_jpeg, dct_method="INTEGER_ACCURATE"))


def _grey_if_palette(decode: Any, contents: Any, channels: int, name: str) -> Any:
    """With no channels asked for, a palette image had one, and so came out grey."""
    contents = tf.convert_to_tensor(contents, name="contents")
    if channels:
        return decode(contents, channels, name=name)
    with tf.name_scope(name) as scope:
        start = tf.substr(tf.string_join([contents, " " * (_COLOUR_TYPE_AT + 1)]), [0, _COLOUR_TYPE_AT], [4, 1])
        is_palette = tf.reduce_all(tf.equal(start, [_PNG_START, _PALETTE]))
        result = tf.cond(is_palette, lambda: decode(contents, 1), lambda: decode(contents, 0))
        return tf.identity(result, scope)


@provides("image.decode_png", before="1.11")
def decode_png(contents: Any, channels: int = 0, dtype: Any = current.uint8, name: Any = None) -> Any:
    with counted_as(2 - tf.is_tensor(contents)):
        decode = functools.partial(current.image.decode_png, dtype=dtype)
        return _grey_if_palette(decode, contents, channels, name or "DecodePng")


@provides("image.decode_image", before="1.11")
def decode_image(contents: Any, channels: Any = None, dtype: Any = current.uint8, name: Any = None) -> Any:
    return _grey_if_palette(
        functools.partial(current.image.decode_image, dtype=dtype), contents, channels, name or "decode_image"
    )


@provides("image.resize_nearest_neighbor", before="1.2")
@replaces(gen_image_ops, "resize_nearest_neighbor", before="1.2")
def resize_nearest_neighbor(stock: Any, images: Any, size: Any, align_corners: Any = False, **options: Any) -> Any:
    """With aligned corners it rounded the source's position down, not to the nearest."""
    if not align_corners or options.get("half_pixel_centers"):
        return stock(images, size, bool(align_corners), **options)
    with tf.name_scope(options.get("name"), "ResizeNearestNeighbor", [images, size]) as scope:
        images, size = tf.convert_to_tensor(images, name="images"), tf.convert_to_tensor(size, tf.int32, "size")
        with counted_as(1):
            known_shape = stock(images, size, name="shape_only").shape
            for axis in 1, 2:
                have, want = tf.shape(images)[axis], size[axis - 1]
                scale = tf.to_float(have - 1) / tf.to_float(tf.maximum(want - 1, 1))
                sources = tf.minimum(tf.to_int32(tf.to_float(tf.range(want)) * scale), have - 1)
                images = current.gather(images, sources, axis=axis)
            images.set_shape(known_shape)
            return tf.identity(images, scope)


@provides("image.central_crop", before="1.4")
def central_crop(image: Any, central_fraction: float) -> Any:
    """It cut off a whole fraction, 1/n, at each side."""
    image = tf.convert_to_tensor(image, name="image")
    if not 0.0 < central_fraction <= 1.0:
        raise ValueError("central_fraction must be within (0, 1]")
    if central_fraction == 1.0:
        count_ops(0 if image.shape.is_fully_defined() or since("1.2") else 8)  # Its checks of the shape.
        return image
    size = tf.shape(image)[:2]
    margin = size // int(1 / ((1 - central_fraction) / 2.0))
    cropped = tf.slice(image, tf.concat([margin, [0]], 0), tf.concat([size - 2 * margin, [-1]], 0))
    cropped.set_shape([None, None, image.shape[2]])
    return cropped


@provides("image.rot90", before="1.5")
def rot90(image: Any, k: Any = 1, name: Any = None) -> Any:
    """Today's branches disagree about the static shape, so that it has no gradient."""
    image = tf.convert_to_tensor(image, name="image")
    loose = tf.placeholder_with_default(image, [None, None, image.shape.with_rank(3)[2]])
    return current.image.rot90(loose, k, name)


@provides("image.resize_images", before="1.6")
def resize_images(images: Any, size: Any, method: int = 0, align_corners: bool = False) -> Any:
    """It had no scope of its own."""
    if before("1.0") and (isinstance(size, numbers.Integral) or getattr(size, "shape", None) == ()):
        # Up to 0.10 it took the height and the width one by one, and then the method.
        size, method, align_corners = [size, method], int(align_corners), False
    images = tf.convert_to_tensor(images, name="images")
    if images.shape.ndims not in (3, 4):
        raise ValueError(
            "'images' contains no shape."
            if images.shape.ndims is None
            else "'images' must have either 3 or 4 dimensions."
        )
    batch = tf.expand_dims(images, 0) if images.shape.ndims == 3 else images
    try:
        size = tf.convert_to_tensor(size, tf.int32, name="size")
    except (TypeError, ValueError):
        raise ValueError("'size' must be a 1-D int32 Tensor") from None
    if not size.shape.is_compatible_with([2]):
        raise ValueError("'size' must be a 1-D Tensor of 2 elements: new_height, new_width")
    wanted = tensor_util.constant_value_as_shape(size)
    if not (wanted.is_fully_defined() and wanted.as_list() == batch.shape.as_list()[1:3]):
        kinds = dict(enumerate(["bilinear", "nearest_neighbor", "bicubic", "area"]))
        if method not in kinds:
            raise ValueError("Resize method is not implemented.")
        batch = getattr(tf.image, f"resize_{kinds[method]}")(batch, size, align_corners=align_corners)
        batch.set_shape([None, *wanted.as_list(), None])
    return tf.squeeze(batch, [0]) if images.shape.ndims == 3 else batch


@provides("image.per_image_standardization")
def per_image_standardization(image: Any) -> Any:
    image = tf.convert_to_tensor(image, name="image")
    if since("1.15"):
        if image.dtype.is_floating:
            return tf.cast(current.image.per_image_standardization(image), image.dtype)
        # 1.15 alone scaled an integer image to [0, 1] and back, which clips the result.
        standard = current.image.per_image_standardization(tf.image.convert_image_dtype(image, tf.float32))
        return tf.image.convert_image_dtype(standard, image.dtype, saturate=True)
    (image.shape.with_rank_at_least if since("1.13") else image.shape.assert_has_rank)(3)
    with tf.name_scope("per_image_standardization") if since("1.6") else contextlib.nullcontext() as scope:
        each = {"axis": [-1, -2, -3], "keepdims": True} if since("1.13") else {}
        pixels = tf.reduce_prod(tf.shape(image)[-3:] if each else tf.shape(image))
        image = tf.cast(image, tf.float32)
        mean = tf.reduce_mean(image, **each)
        spread = tf.sqrt(tf.nn.relu(tf.reduce_mean(tf.square(image), **each) - tf.square(mean)))
        return tf.div(tf.subtract(image, mean), tf.maximum(spread, tf.rsqrt(tf.cast(pixels, tf.float32))), scope)


@provides("image.adjust_gamma", before="1.14")
def adjust_gamma(image: Any, gamma: Any = 1, gain: Any = 1) -> Any:
    """An array of integers gave floats on the same scale."""
    if isinstance(image, np.ndarray) and image.dtype.kind in "iu":
        white = float(np.iinfo(image.dtype).max)
        doubt("adjust_gamma of an array of integers")
        return current.image.adjust_gamma(image.astype(np.float32) / white, gamma, gain * white)
    return current.image.adjust_gamma(image, gamma, gain)


def _as_one_image(stock: Any, image: Any, *arguments: Any, **keywords: Any) -> Any:
    """A tensor of unknown rank, as from `decode_image`, was taken for one image, and so could be resized afterwards."""
    if not tf.is_tensor(image) or image.shape.ndims is not None:
        return stock(image, *arguments, **keywords)
    doubt("turning an image of unknown rank")
    result = stock(image, *arguments, **keywords)
    result.set_shape([None] * 3)
    return result


for _name in "_flip", "_random_flip":
    replaces(image_ops_impl, _name, since="1.0")(_as_one_image)


def _through_hsv(channel: int, change: Any, default_name: str) -> Any:
    def adjust(image: Any, amount: Any, name: Any) -> Any:
        with tf.name_scope(name, default_name, [image]):
            image = tf.convert_to_tensor(image, name="image")
            hsv = tf.image.rgb_to_hsv(tf.image.convert_image_dtype(image, tf.float32))
            parts = [tf.slice(hsv, [0, 0, index], [-1, -1, 1]) for index in range(3)]
            parts[channel] = change(parts[channel], amount)
            return tf.image.convert_image_dtype(tf.image.hsv_to_rgb(tf.concat(parts, 2)), image.dtype)

    return adjust


@provides("image.adjust_hue", before="1.5")
def adjust_hue(image: Any, delta: Any, name: Any = None) -> Any:
    return _through_hsv(0, lambda hue, by: tf.mod(hue + (by + 1.0), 1.0), "adjust_hue")(image, delta, name)


@provides("image.adjust_saturation", before="1.5")
def adjust_saturation(image: Any, saturation_factor: Any, name: Any = None) -> Any:
    adjust = _through_hsv(1, lambda value, by: tf.clip_by_value(value * by, 0.0, 1.0), "adjust_saturation")
    return adjust(image, saturation_factor, name)


@provides("image.random_hue", before="1.5")
def random_hue(image: Any, max_delta: float, seed: Any = None) -> Any:
    if not 0 <= max_delta <= 0.5:
        raise ValueError("max_delta must be in [0, 0.5].")
    return adjust_hue(image, tf.random_uniform([], -max_delta, max_delta, seed=seed))


@provides("image.random_saturation", before="1.5")
def random_saturation(image: Any, lower: float, upper: float, seed: Any = None) -> Any:
    if not 0 <= lower < upper:
        raise ValueError("lower must be non-negative, and upper must be > lower.")
    return adjust_saturation(image, tf.random_uniform([], lower, upper, seed=seed))


def _random_flip(flip: Any) -> Any:
    def random_flip(image: Any, seed: Any = None) -> Any:
        image = tf.convert_to_tensor(image, name="image")
        if image.shape.ndims != 3:
            return flip(image, seed)
        # The ops before the draw: the check of the shape, the image's copy behind it, and the draw's own constants.
        checks = 0 if image.shape.is_fully_defined() else 22 if since("1.15") else 20 if since("1.14") else 8
        if (checks or since("1.2")) and (context := tf.get_default_graph()._get_control_flow_context()):
            context.AddValue(image)  # In a loop or a branch, that takes ops too.
        with counted_as(checks + (13 if before("1.0") else 18 + since("1.2"))):
            return flip(image, seed_after(checks + 3 + since("1.2"), seed))

    return random_flip


provides("image.random_flip_left_right")(_random_flip(current.image.random_flip_left_right))
provides("image.random_flip_up_down")(_random_flip(current.image.random_flip_up_down))


@provides("image.non_max_suppression", since="1.15")
def non_max_suppression(
    boxes: Any,
    scores: Any,
    max_output_size: Any,
    iou_threshold: Any = 0.5,
    score_threshold: Any = -np.inf,
    name: Any = None,
) -> Any:
    """1.15 alone also dropped a box whose overlap equals the threshold."""
    if tf.is_tensor(iou_threshold):
        with counted_as(0):
            iou_threshold = tf.math.nextafter(iou_threshold, 0.0)
    else:
        iou_threshold = np.nextafter(np.float32(iou_threshold), np.float32(0))
    return current.image.non_max_suppression(boxes, scores, max_output_size, iou_threshold, score_threshold, name)
