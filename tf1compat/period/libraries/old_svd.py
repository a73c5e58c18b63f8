"""np.linalg.svd with the signs that it had, on which orthogonal initializers depend.

Each pair of singular vectors may have either sign. LAPACK 3.10 changed the sign of its plane rotations, and with it
those of a matrix whose shorter side is at most 25. Its QR iteration is followed here with the old rotations, and only
the signs are taken from that.
"""

import math
from typing import Any

import numpy as np

_LARGEST = 25
_EPSILON = 2.0**-53
_TOLERANCE = _EPSILON**0.875


def svd(a: Any, full_matrices: bool = True, compute_uv: bool = True, hermitian: bool = False) -> Any:
    result, matrix = np.linalg.svd(a, full_matrices, compute_uv, hermitian), np.asarray(a)  # type: ignore[call-overload]
    if compute_uv and not hermitian and matrix.ndim == 2 and 1 < min(matrix.shape) <= _LARGEST:
        count = min(matrix.shape)
        # With equal or vanishing values, more than the signs is open.
        if matrix.dtype.kind != "c" and np.all(-np.diff(result.S, append=0) > 1e-9 * result.S[0]):
            signs = np.sign(np.sum(_left_vectors(matrix.astype(float)) * result.U[:, :count], axis=0))
            result.U[:, :count] *= signs
            result.Vh[:count] *= signs[:, None]
    return result


def _left_vectors(matrix: Any) -> Any:
    (rows, columns), count = matrix.shape, min(matrix.shape)
    outer = np.eye(rows) if rows < columns else None
    if max(rows, columns) >= count * 11 // 6:
        outer, matrix = np.linalg.qr(matrix) if rows >= columns else (outer, np.linalg.qr(matrix.T).R.T)
    is_wide = matrix.shape[0] < matrix.shape[1]
    left, d, e, right = _bidiagonal(matrix.T if is_wide else matrix)
    vectors = (right if is_wide else left).T[:count].copy()
    for i in range(count - 1) if is_wide else ():
        c, s, d[i] = _rotation(d[i], e[i])
        e[i], d[i + 1] = s * d[i + 1], c * d[i + 1]
        _rotate(vectors, i, c, s)
    _iterate(d, e, vectors)
    vectors = vectors[np.argsort(-abs(d))].T
    return vectors if outer is None else outer @ vectors


def _bidiagonal(matrix: Any) -> tuple[Any, Any, Any, Any]:
    matrix, left, right = matrix.copy(), np.eye(len(matrix)), np.eye(matrix.shape[1])
    for i in range(matrix.shape[1]):
        for side, basis, start in (matrix, left, i), (matrix.T, right, i + 1):
            normal = side[start:, i].copy()
            if normal[1:].any():
                normal[0] += math.copysign(np.linalg.norm(normal), normal[0])
                normal *= math.sqrt(2) / np.linalg.norm(normal)
                side[start:] -= np.outer(normal, normal @ side[start:])
                basis[:, start:] -= np.outer(basis[:, start:] @ normal, normal)
    return left, matrix.diagonal().copy(), matrix.diagonal(1).copy(), right


def _rotation(f: float, g: float) -> tuple[float, float, float]:
    if f == 0 or g == 0:
        return (1, 0, f) if g == 0 else (0, 1, g)
    r = math.hypot(f, g) * (-1 if f < -abs(g) else 1)
    return f / r, g / r, r


def _rotate(vectors: Any, i: int, c: float, s: float) -> None:
    vectors[i : i + 2] = np.array([[c, s], [-s, c]]) @ vectors[i : i + 2]


def _lower_bounds(d: Any, e: Any) -> list[float]:
    bounds = [abs(d[0])]
    for diagonal, beside in zip(d[1:], e):
        bounds.append(abs(diagonal) * bounds[-1] / (bounds[-1] + abs(beside)))
    return bounds


def _iterate(d: Any, e: Any, vectors: Any) -> None:
    """Makes the bidiagonal matrix diagonal, from its end up."""
    negligible = _TOLERANCE * min(_lower_bounds(d, e)) / math.sqrt(len(d))
    last, earlier, step = len(d) - 1, (-1, -1), 1
    while last > 0:
        first = next((i + 1 for i in reversed(range(last)) if abs(e[i]) <= negligible), 0)
        if last - first < 2:
            if last > first:
                d[first], d[last], c, s = _two_by_two(d[first], e[first], d[last])
                _rotate(vectors, first, c, s)
            last = first - 1
            continue
        if first > earlier[1] or last < earlier[0]:
            step = 1 if abs(d[first]) >= abs(d[last]) else -1
        # Working upward is the same on the reversed block, with left and right exchanged.
        diagonal, beside = d[first : last + 1][::step], e[first:last][::step]
        bounds = _lower_bounds(diagonal, beside)
        small = [-1] * bool(abs(beside[-1]) <= _TOLERANCE * abs(diagonal[-1]))
        if small := small or [i for i, value in enumerate(beside) if abs(value) <= _TOLERANCE * bounds[i]]:
            beside[small[0]] = 0
            continue
        earlier, shift = (first, last), _two_by_two(diagonal[-2], beside[-1], diagonal[-1])[1]
        spread = min(bounds) / max(*abs(diagonal), *abs(beside))
        is_unshifted = len(d) * spread * _TOLERANCE <= _EPSILON or (shift / diagonal[0]) ** 2 < _EPSILON
        for i, rotations in enumerate(_sweep(diagonal, beside, 0 if is_unshifted else shift)):
            _rotate(vectors[first : last + 1][::step], i, *rotations[step == 1])


def _sweep(d: Any, e: Any, shift: float) -> list[tuple[tuple[float, float], tuple[float, float]]]:
    """Returns the right and the left rotation of each step."""
    rotations = []
    if shift == 0:
        c, left_c, left_s = 1.0, 1.0, 0.0
        for i in range(len(e)):
            c, s, r = _rotation(d[i] * c, e[i])
            if i:
                e[i - 1] = left_s * r
            left_c, left_s, d[i] = _rotation(left_c * r, d[i + 1] * s)
            rotations.append(((c, s), (left_c, left_s)))
        d[-1], e[-1] = d[-1] * c * left_c, d[-1] * c * left_s
        return rotations
    f, g = (abs(d[0]) - shift) * (math.copysign(1, d[0]) + shift / d[0]), e[0]
    for i in range(len(e)):
        c, s, r = _rotation(f, g)
        if i:
            e[i - 1] = r
        f, e[i], g, d[i + 1] = c * d[i] + s * e[i], c * e[i] - s * d[i], s * d[i + 1], c * d[i + 1]
        left_c, left_s, d[i] = _rotation(f, g)
        f, d[i + 1] = left_c * e[i] + left_s * d[i + 1], left_c * d[i + 1] - left_s * e[i]
        if i + 1 < len(e):
            g, e[i + 1] = left_s * e[i + 1], left_c * e[i + 1]
        rotations.append(((c, s), (left_c, left_s)))
    e[-1] = f
    return rotations


def _two_by_two(f: float, g: float, h: float) -> tuple[float, float, float, float]:
    """The larger and the smaller singular value of [[f, g], [0, h]], and its left rotation."""
    is_swapped = abs(h) > abs(f)
    f, h = (h, f) if is_swapped else (f, h)
    gap, ratio = 1 - abs(h / f), g / f
    far, near = math.hypot(2 - gap, ratio), math.hypot(gap, ratio)
    growth = (far + near) / 2
    c, s, _ = _rotation(2, (ratio / (far + 2 - gap) + ratio / (near + gap)) * (1 + growth))
    left = (s, c) if is_swapped else ((c + s * ratio) / growth, h / f * s / growth)
    return abs(f) * growth, abs(h) / growth, *left
