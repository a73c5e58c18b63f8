"""Compares encoded pictures and sounds by what they hold. Two encoders seldom give the same bytes."""

import io
import wave

import numpy as np

from tf1compat.regression.values import Value

_SIGNATURES = (b"\x89PNG", b"\xff\xd8\xff", b"RIFF")


def decoded(reference: Value, candidate: Value) -> tuple[Value, Value]:
    """Their pixels or samples if they differ as strings and can all be decoded, or else the values as they are."""
    if not (reference.dtype == candidate.dtype == "string" and reference.size and reference.shape == candidate.shape):
        return reference, candidate
    strings = [value.read().ravel().tolist() for value in (reference, candidate)]
    if strings[0] == strings[1] or not all(item.startswith(_SIGNATURES) for item in strings[0] + strings[1]):
        return reference, candidate
    from PIL import Image

    def decode(data: bytes) -> np.ndarray:
        if not data.startswith(b"RIFF"):
            return np.asarray(Image.open(io.BytesIO(data), formats=["PNG", "JPEG"]))
        with wave.open(io.BytesIO(data)) as sound:
            return np.frombuffer(sound.readframes(sound.getnframes()), f"<i{sound.getsampwidth()}")

    try:
        theirs, ours = ([decode(item) for item in side] for side in strings)
    except (OSError, ValueError, TypeError, EOFError, SyntaxError, wave.Error, Image.DecompressionBombError):
        return reference, candidate
    if [each.shape for each in theirs] != [each.shape for each in ours]:
        return reference, candidate
    is_regular = len({each.shape for each in theirs}) == 1
    pair = [
        np.stack(side) if is_regular else np.concatenate([each.ravel() for each in side]) for side in (theirs, ours)
    ]
    return reference.holding(pair[0], decoded=True), candidate.holding(pair[1], decoded=True)
