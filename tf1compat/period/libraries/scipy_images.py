"""The image functions of scipy.misc. They stretch any image that is not uint8 over 0..255."""

from typing import Any

import numpy as np
from PIL import Image, ImageFilter

from tf1compat.period.libraries import old_jpeg, old_pillow

_RESAMPLING = {"nearest": 0, "lanczos": 1, "bilinear": 2, "bicubic": 3, "cubic": 3}
_CHANNELS = {"RGB": 3, "YCbCr": 3, "RGBA": 4, "CMYK": 4}
_FILTERS = "blur contour detail edge_enhance edge_enhance_more emboss find_edges smooth smooth_more sharpen".split()


def _bounds(data: Any, cmin: Any, cmax: Any) -> tuple[Any, Any]:
    """The low end and the span. Python numbers, so that a float32 image is scaled in float32."""
    low, high = data.min() if cmin is None else cmin, data.max() if cmax is None else cmax
    return np.asarray(low).item(), np.asarray(high - low).item()


def bytescale(data: Any, cmin: Any = None, cmax: Any = None, high: Any = 255, low: Any = 0) -> Any:
    if data.dtype == np.uint8:
        return data
    if not 0 <= low <= high <= 255:
        raise ValueError(f"bytescale needs 0 <= low <= high <= 255, not low={low} and high={high}")
    start, span = _bounds(data, cmin, cmax)
    if span < 0:
        raise ValueError("`cmax` should be larger than `cmin`.")
    levels = (data - start) * (float(high - low) / (span or 1)) + low
    return (np.clip(levels, low, high) + 0.5).astype(np.uint8)


def fromimage(im: Any, flatten: bool = False, mode: str | None = None) -> Any:
    if not isinstance(im, Image.Image):
        raise TypeError("Input is not a PIL image.")
    if mode is None and im.mode == "P":
        mode = "RGBA" if "transparency" in im.info else "RGB"
    if mode not in (None, im.mode):
        im = old_pillow.convert(im, mode)
    if flatten or im.mode == "1":
        im = im.convert("F" if flatten else "L")
    pixels = np.array(im)
    # Pillow used to open 16-bit PNG files as 32-bit.
    return pixels.astype(np.int32) if im.mode == "I;16" and im.format == "PNG" else pixels


def imread(name: Any, flatten: bool = False, mode: str | None = None) -> Any:
    with old_jpeg.open(name) as image:
        return fromimage(image, flatten, mode)


def _image(mode: str, pixels: Any) -> Image.Image:
    return Image.frombytes(mode, pixels.shape[1::-1], pixels.tobytes())


def toimage(
    arr: Any,
    high: Any = 255,
    low: Any = 0,
    cmin: Any = None,
    cmax: Any = None,
    pal: Any = None,
    mode: str | None = None,
    channel_axis: int | None = None,
) -> Image.Image:
    data = np.asarray(arr)
    if data.dtype.kind == "c":
        raise ValueError("Cannot convert a complex-valued array.")
    if data.ndim == 3 and (3 in data.shape or 4 in data.shape):
        if channel_axis is None:
            channel_axis = data.shape.index(3 if 3 in data.shape else 4)
        pixels = np.moveaxis(bytescale(data, cmin, cmax, high, low), channel_axis, -1)
        mode = mode or ("RGB" if pixels.shape[-1] == 3 else "RGBA")
        if _CHANNELS.get(mode) != pixels.shape[-1]:
            raise ValueError(f"an image with {pixels.shape[-1]} channels cannot have mode {mode!r}")
        return _image(mode, pixels)
    if data.ndim != 2:
        raise ValueError("'arr' does not have a suitable array shape for any mode.")
    if mode == "F":
        return _image("F", data.astype(np.float32))
    if mode == "1":
        return Image.fromarray(data > high)
    if mode == "I":
        start, span = _bounds(data, cmin, cmax)
        return _image("I", ((data * 1.0 - start) * (high - low) / span + low).astype(np.uint32))
    if mode not in (None, "L", "P"):
        raise ValueError(f"a 2-D image cannot have mode {mode!r}")
    image = _image("L", bytescale(data, cmin, cmax, high, low))
    if pal is not None or mode == "P":
        image.putpalette(np.asarray(np.repeat(np.arange(256), 3) if pal is None else pal).astype(np.uint8).tobytes())
    return image


def imsave(name: Any, arr: Any, format: str | None = None) -> None:
    toimage(arr, channel_axis=2).save(name, format)


def imresize(arr: Any, size: Any, interp: str = "bilinear", mode: str | None = None) -> Any:
    image = toimage(arr, mode=mode)
    if isinstance(size, (int, np.signedinteger)):
        size = size / 100.0
    if isinstance(size, (float, np.floating)):
        size = image.height * float(size), image.width * float(size)
    return fromimage(image.resize((int(size[1]), int(size[0])), _RESAMPLING[interp]))


def imrotate(arr: Any, angle: float, interp: str = "bilinear") -> Any:
    return fromimage(toimage(arr).rotate(angle, Image.Resampling(_RESAMPLING[interp])))


def imfilter(arr: Any, ftype: str) -> Any:
    if ftype not in _FILTERS:
        raise ValueError("Unknown filter type.")
    return fromimage(toimage(arr).filter(getattr(ImageFilter, ftype.upper())))


def imshow(arr: Any) -> None:
    toimage(arr).show()
