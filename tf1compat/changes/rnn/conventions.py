"""What the recurrent modules share: their types, and the release's spelling of names."""

from collections.abc import Callable
from typing import Any

from tf1compat.backend.active import before

Tensor = Any
# A tensor, or tuples, lists and dictionaries of them.
Nest = Any
Activation = Callable[[Tensor], Tensor]


def spelled(in_0_12: str, since_1_0: str) -> str:
    """1.0 renamed the scopes and variables, and checkpoints hold these names."""
    return in_0_12 if before("1.0") else since_1_0
