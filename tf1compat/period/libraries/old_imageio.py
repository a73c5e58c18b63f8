"""imageio before 2.16, which scaled any numbers into a picture's range as it wrote them."""

import os
from typing import Any

import imageio.v2
import numpy as np
import PIL.Image
from imageio.core.util import image_as_uint

_OF_BYTES = ("png", "jpg", "jpeg", "bmp", "gif", "ppm")


def _is_of_bytes(uri: Any, format: str | None) -> bool:
    return (format or os.path.splitext(str(uri))[1]).lower().strip(".").removesuffix("-pil") in _OF_BYTES


def _as_picture(im: Any) -> Any:
    pixels = np.asarray(im)
    pixels = pixels[..., 0] if pixels.ndim == 3 and pixels.shape[-1] == 1 else pixels
    return pixels if pixels.dtype == np.uint16 and pixels.ndim == 2 else image_as_uint(pixels, bitdepth=8)


def imwrite(uri: Any, im: Any, format: str | None = None, **keywords: Any) -> Any:
    return imageio.v2.imwrite(uri, _as_picture(im) if _is_of_bytes(uri, format) else im, format, **keywords)


def mimwrite(uri: Any, ims: Any, format: str | None = None, **keywords: Any) -> Any:
    """A GIF's frames were timed in seconds, at ten a second unless told otherwise."""
    if _is_of_bytes(uri, format):
        seconds = keywords.pop("duration", None) or 1 / keywords.pop("fps", 10)
        keywords = {"loop": 0, **keywords, "duration": (1000 * np.asarray(seconds)).tolist()}
        ims = list(map(_as_picture, ims))
    return imageio.v2.mimwrite(uri, ims, format, **keywords)


def imread(uri: Any, format: str | None = None, *, as_gray: bool = False, **keywords: Any) -> Any:
    from tf1compat.period.libraries import old_jpeg, old_pillow

    if as_gray and keywords.get("pilmode"):
        return np.asarray(PIL.Image.fromarray(imread(uri, format, **keywords)).convert("F"))
    mode = keywords.pop("pilmode", None) or ("F" if as_gray else None)
    if (old_jpeg.is_jpeg(uri) or (mode == "L" and os.path.isfile(str(uri)))) and not keywords:
        with old_jpeg.open(uri) as image:
            return np.array(old_pillow.convert(image, mode) if mode else image)
    return imageio.v2.imread(uri, format, **({"mode": mode} if mode else {}), **keywords)
