"""Charts as inline SVG and pictures as PNG, from numbers alone."""

import base64
import itertools
import math
import struct
import zlib
from collections.abc import Sequence

import numpy as np

from tf1compat.regression.judge.pictures import Picture

Point = tuple[float, ...]
_LOWEST_POWER, _HIGHEST_POWER = -9, 2
ERROR_SCALE = (
    f"The error is the largest |candidate − reference| in a step, on a log scale from 1e{_LOWEST_POWER} to "
    f"1e{_HIGHEST_POWER}. Steps that fail are red."
)
_HEAT = np.array([[0, 0, 4], [120, 28, 109], [237, 105, 37], [252, 255, 164]])
_NOT_FINITE = (0, 255, 255)


def curves(points: Sequence[Point]) -> str:
    """Both sides of a scalar, from points (step, difference, reference, candidate)."""
    left, right, top, bottom = 72, 350, 10, 170
    heights = [height for point in points for height in point[2:] if math.isfinite(height)] or [0.0]
    low, high, first, last = min(heights), max(heights), points[0][0], points[-1][0]
    parts = []
    for height in {low, low / 2 + high / 2, high}:
        y = _scaled(height, low, high, bottom, top)
        parts.append(f'<path class="grid" d="M{left} {y:.1f}H{right}"/>')
        parts.append(f'<text x="{left - 6}" y="{y + 4:.1f}" text-anchor="end">{height:.4g}</text>')
    parts.append(f'<text x="{left}" y="{bottom + 18}">step {first}</text>')
    parts.append(f'<text x="{right}" y="{bottom + 18}" text-anchor="end">{last}</text>')
    for side, column in ("reference", 2), ("candidate", 3):
        xs = [_scaled(point[0], first, last, left, right) for point in points]
        ys = [_scaled(point[column], low, high, bottom, top) for point in points]
        parts.append(f'<path class="{side}" d="{_path(xs, ys)}"/>')
    return f'<svg role="img" aria-label="both curves" viewBox="0 0 360 195" width="360">{"".join(parts)}</svg>'


def errors(points: Sequence[Point], last_step: int) -> str:
    """A small chart of points (step, difference, whether it failed)."""
    powers = np.clip(np.log10(np.maximum([point[1] for point in points], 1e-300)), _LOWEST_POWER, _HIGHEST_POWER)
    xs = [_scaled(point[0], 0, last_step, 3, 177) for point in points]
    ys = [_scaled(power, _LOWEST_POWER, _HIGHEST_POWER, 31, 3) for power in powers]
    failures = "".join(f"M{x:.0f} {y:.0f}h0" for x, y, point in zip(xs, ys, points) if point[2])
    return (
        '<svg class="errors" role="img" aria-label="error over the steps" viewBox="0 0 180 34" width="180">'
        f'<path class="error" d="{_path(xs, ys)}"/><path class="failed" d="{failures}"/></svg>'
    )


def images(picture: Picture) -> list[tuple[str, str]]:
    """Captions and data addresses. Both sides are on one scale."""
    both = np.stack([picture.reference, picture.candidate])
    is_finite = np.isfinite(both)
    low, high = (both[is_finite].min(), both[is_finite].max()) if is_finite.any() else (0, 0)
    shades = np.where(is_finite, (both / 2 - low / 2) / ((high / 2 - low / 2) or 1) * 255, 0)
    shades = np.where(is_finite.all(axis=-1, keepdims=True), shades, _NOT_FINITE)
    is_finite = np.isfinite(picture.difference)
    largest = picture.difference.max(where=is_finite, initial=0)
    level = np.where(is_finite, picture.difference, 0) / (largest or 1) * (len(_HEAT) - 1)
    heat = np.stack([np.interp(level, range(len(_HEAT)), channel) for channel in _HEAT.T], axis=-1)
    heat[~is_finite] = _NOT_FINITE
    caption = f"difference: black 0, yellow {largest:.3g}" + ("" if is_finite.all() else ", cyan not finite")
    return [("reference", _png(shades[0])), ("candidate", _png(shades[1])), (caption, _png(heat))]


def _scaled(value: float, low: float, high: float, start: float, end: float) -> float:
    share = (value / 2 - low / 2) / (high / 2 - low / 2) if high / 2 > low / 2 else 0.5
    return start + share * (end - start) if math.isfinite(value) else math.nan


def _path(xs: Sequence[float], ys: Sequence[float]) -> str:
    """A line with gaps where it is not finite. A lone point shows as a dot."""
    runs = itertools.groupby(zip(xs, ys), key=lambda point: math.isfinite(point[1]))
    return "".join("M" + " ".join(f"{x:.1f} {y:.1f}" for x, y in run) + "h0" for is_drawn, run in runs if is_drawn)


def _png(pixels: np.ndarray) -> str:
    def chunk(kind: bytes, data: bytes) -> bytes:
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    height, width, _ = pixels.shape
    rows = np.pad(pixels.round().astype(np.uint8).reshape(height, -1), [(0, 0), (1, 0)])
    header = chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0))
    data = b"\x89PNG\r\n\x1a\n" + header + chunk(b"IDAT", zlib.compress(rows.tobytes())) + chunk(b"IEND", b"")
    return "data:image/png;base64," + base64.b64encode(data).decode()
