"""How many more ops a function built than today's does, as a function of the call. None means that it is not known.

A count is trusted only in the releases in which the probes confirm it.
"""

from tf1compat.seeds.counts import arrays, images, models
from tf1compat.seeds.counts.registry import Call, for_function

__all__ = ["Call", "arrays", "for_function", "images", "models"]
