"""The counts of tf.image, most of which differ only in how they checked the image's shape."""

from tf1compat.backend.active import before, since
from tf1compat.seeds.counts.registry import Call, counts, is_static, is_tensor


def _check_of_shape(call: Call) -> int:
    """Today's also asserts the rank. Up to 1.1, the image was not copied behind the check."""
    return (0 if is_static(call.first) else -4 if since("1.14") else -18) - before("1.2")


@counts("image.flip_left_right image.flip_up_down image.transpose_image image.transpose")
def checked_less(call: Call) -> int:
    return _check_of_shape(call)


@counts("image.pad_to_bounding_box")
def checked_less_and_once_took_no_batch(call: Call) -> int:
    return _check_of_shape(call) - before("1.2") * (2 if is_static(call.image) else 4)


@counts("image.crop_to_bounding_box")
def sliced_without_reading_batch_and_depth(call: Call) -> int:
    return _check_of_shape(call) - 12 - 2 * before("1.2")


@counts("image.resize_image_with_crop_or_pad")
def cropped_and_then_padded(call: Call) -> int | None:
    if is_tensor(call.target_height) or is_tensor(call.target_width):
        return None
    # The crop and the padding check the image again.
    checks = 0 if is_static(call.image) else -8 if since("1.14") else -50 - 4 * before("1.2")
    return checks - 12 - 3 * before("1.2")


@counts("image.per_image_standardization", since="1.2", before="1.13")
def checked_the_shape_first(call: Call) -> int:
    return 1 + 8 * (not is_static(call.image))


@counts("image.adjust_brightness image.adjust_contrast image.random_brightness image.random_contrast", before="1.14")
def converted_even_a_float_image(call: Call) -> int:
    return int(is_tensor(call.first) and call.first.dtype.name == "float32")


counts("image.adjust_hue image.adjust_saturation image.random_hue image.random_saturation", since="1.5", before="1.14")(
    converted_even_a_float_image
)
