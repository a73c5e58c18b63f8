"""The counts of tf.image, most of which differ only in how they checked the image's shape."""

from tf1compat.backend.active import before, since
from tf1compat.seeds.counts.registry import Call, counts, is_static, is_tensor

_BOX = ("offset_height", "offset_width", "target_height", "target_width")


def _check_of_shape(call: Call) -> int:
    """Today's also asserts the rank. Up to 1.1, the image was not copied behind the check."""
    return (0 if is_static(call.first) else -4 if since("1.14") else -18) - before("1.2")


@counts("image.flip_left_right image.flip_up_down image.transpose_image image.transpose image.pad_to_bounding_box")
def checked_less(call: Call) -> int | None:
    return None if any(is_tensor(getattr(call, name)) for name in _BOX) else _check_of_shape(call)


@counts("image.crop_to_bounding_box", since="1.2")
def sliced_without_reading_batch_and_depth(call: Call) -> int | None:
    return None if any(is_tensor(getattr(call, name)) for name in _BOX) else _check_of_shape(call) - 12


@counts("image.resize_image_with_crop_or_pad", since="1.2")
def cropped_and_then_padded(call: Call) -> int | None:
    if is_tensor(call.target_height) or is_tensor(call.target_width):
        return None
    # The crop checks as well, and then the image has a known size.
    return -12 + (0 if is_static(call.image) else -8 if since("1.14") else -50)


@counts("image.per_image_standardization", since="1.2", before="1.13")
def checked_the_shape_first(call: Call) -> int:
    return 1 + 8 * (not is_static(call.image))


@counts("image.adjust_brightness image.adjust_contrast image.random_brightness image.random_contrast", before="1.14")
def converted_even_a_float_image(call: Call) -> int:
    return int(is_tensor(call.first) and call.first.dtype.name == "float32")


counts("image.adjust_hue image.adjust_saturation image.random_hue image.random_saturation", since="1.5", before="1.14")(
    converted_even_a_float_image
)
