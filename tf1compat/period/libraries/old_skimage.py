"""scikit-image before 0.17: its defaults, its names for colour channels, and what it has since renamed."""

import functools
import inspect
from typing import Any

import numpy as np
from skimage import color, draw, filters, metrics, transform, util

from tf1compat.period.libraries.versions import had_before

_SCALING: dict[str, Any] = {"mode": "constant", "anti_aliasing": False} if had_before("scikit-image", 0, 15) else {}


def _adapted(stock: Any, guesses_channels: bool = False, **old_defaults: Any) -> Any:
    """A mask of booleans counted as zeros and ones. Unless told, some took a third axis for colours."""

    @functools.wraps(stock)
    def call(image: Any, *arguments: Any, multichannel: bool | None = None, **keywords: Any) -> Any:
        image = image.astype(np.float64) if getattr(image, "dtype", None) == np.bool_ else image
        if multichannel or (multichannel is None and guesses_channels and np.ndim(image) == 3):
            keywords.setdefault("channel_axis", -1)
        defaults = {name: value for name, value in old_defaults.items() if name != "mode" or len(arguments) < 3}
        return stock(image, *arguments, **defaults | keywords)

    return call


def _warping(stock: Any) -> Any:
    """Whatever the picture's type and the order, it computed with doubles."""
    signature = inspect.signature(stock)

    @functools.wraps(stock)
    def call(image: Any, *arguments: Any, **keywords: Any) -> Any:
        keeps_range = signature.bind(image, *arguments, **keywords).arguments.get("preserve_range")
        doubles = np.asarray(image, np.float64) if keeps_range else util.img_as_float64(image)
        return stock(doubles, *arguments, **keywords)

    return call


resize = _adapted(_warping(transform.resize), False, **_SCALING)
rescale = _adapted(_warping(transform.rescale), had_before("scikit-image", 0, 16), **_SCALING)
rotate, warp = _adapted(_warping(transform.rotate)), _adapted(_warping(transform.warp))
gaussian = _adapted(filters.gaussian, guesses_channels=True)


def rgb2gray(rgb: Any) -> Any:
    """A grey picture stayed as it was, and alpha was left out."""
    return np.ascontiguousarray(rgb) if np.ndim(rgb) == 2 else color.rgb2gray(np.asarray(rgb)[..., :3])


def circle(r: float, c: float, radius: float, shape: Any = None) -> Any:
    return draw.disk((r, c), radius, shape=shape)


def compare_ssim(X: Any, Y: Any, win_size: Any = None, data_range: Any = None, **keywords: Any) -> Any:
    """Floats were taken to range from -1 to 1."""
    data_range = 2 if data_range is None and X.dtype.kind == "f" else data_range
    return _adapted(metrics.structural_similarity)(X, Y, win_size=win_size, data_range=data_range, **keywords)


def compare_psnr(im_true: Any, im_test: Any, data_range: Any = None) -> Any:
    return metrics.peak_signal_noise_ratio(im_true, im_test, data_range=data_range)


def imsave(fname: Any, arr: Any, check_contrast: bool = True, **keywords: Any) -> None:
    """`check_contrast` only asked for a warning."""
    from tf1compat.period.libraries import old_imageio

    old_imageio.imwrite(fname, np.clip(arr, 0, 1) if _is_signed_unit(np.asarray(arr)) else arr, **keywords)


def _is_signed_unit(pixels: Any) -> bool:
    return had_before("scikit-image", 0, 15) and pixels.dtype.kind == "f" and np.abs(pixels).max() <= 1
