"""How Keras moved a picture. Today's swaps the two axes, and turns about a point one pixel further up and left."""

from typing import Any

import numpy as np

from tf1compat.backend import patch
from tf1compat.backend.active import before
from tf1compat.changes.keras.modules import inner


def _transform(
    x: Any,
    theta: float = 0,
    tx: float = 0,
    ty: float = 0,
    shear: float = 0,
    zx: float = 1,
    zy: float = 1,
    row_axis: int = 0,
    col_axis: int = 1,
    channel_axis: int = 2,
    fill_mode: str = "nearest",
    cval: float = 0.0,
    order: int = 1,
) -> Any:
    """Before 1.6 the shear was in radians, and before 1.8 the nearest pixel was taken."""
    if (theta, tx, ty, shear, zx, zy) == (0, 0, 0, 0, 1, 1):
        return x
    from scipy import ndimage

    turn, slant = np.deg2rad(theta), shear if before("1.6") else np.deg2rad(shear)
    rotation = np.array([[np.cos(turn), -np.sin(turn)], [np.sin(turn), np.cos(turn)]])
    matrix = rotation @ [[1, -np.sin(slant)], [0, np.cos(slant)]] @ np.diag([zx, zy])
    centre = np.array([x.shape[row_axis], x.shape[col_axis]]) / 2 + 0.5
    offset = centre + rotation @ [tx, ty] - matrix @ centre
    options = {"order": 0 if before("1.8") else order, "mode": fill_mode, "cval": cval}
    planes = [ndimage.affine_transform(plane, matrix, offset, **options) for plane in np.moveaxis(x, channel_axis, 0)]
    return np.stack(planes, channel_axis)


def transform_as_before() -> None:
    patch.assign(inner("preprocessing.image"), "apply_affine_transform", _transform)
