"""tf.contrib.distributions, on the classes that TensorFlow still has as tf.compat.v1.distributions."""

from tf1compat.changes.contrib.distributions import (
    bijectors,
    discrete,
    early,
    functions,
    matrix_bijectors,
    mixtures,
    quadrature,
    scalars,
    vectors,
)

__all__ = [
    "bijectors",
    "discrete",
    "early",
    "functions",
    "matrix_bijectors",
    "mixtures",
    "quadrature",
    "scalars",
    "vectors",
]
