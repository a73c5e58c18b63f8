"""tf.contrib.image."""

from tf1compat.changes.contrib.image import pixels, projective, stereograms, warps

__all__ = ["pixels", "projective", "stereograms", "warps"]
