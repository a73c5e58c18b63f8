"""scikit-image before 0.17, whose transforms interpolated a mask of booleans as zeros and ones."""

import functools
from typing import Any

import numpy as np
import skimage.transform


def _taking_masks(stock: Any) -> Any:
    @functools.wraps(stock)
    def transform(image: Any, *arguments: Any, **keywords: Any) -> Any:
        is_mask = getattr(image, "dtype", None) == np.bool_
        return stock(image.astype(np.float64) if is_mask else image, *arguments, **keywords)

    return transform


resize, rescale, rotate, warp = (
    _taking_masks(getattr(skimage.transform, name)) for name in ("resize", "rescale", "rotate", "warp")
)
