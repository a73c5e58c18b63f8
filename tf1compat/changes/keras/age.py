"""Which Keras a program expects: that of its release, or the standalone Keras 2.2 that tf-keras stands in for."""

from tf1compat.backend.active import release
from tf1compat.releases import Release

_LIKE_STANDALONE = Release(1, 9)
is_standalone = False


def before(version: str) -> bool:
    """Ask when a model is built, since a program may import the standalone Keras after tf.keras."""
    return (_LIKE_STANDALONE if is_standalone else release()) < Release.of(version)
