"""1.4's tf.contrib.stateless. In 1.15 these are aliases into tf.random."""

from tf1compat.backend.contrib_ops_internals import gen_stateless_random_ops
from tf1compat.changes.registry import provides

provides("contrib.stateless.*")(gen_stateless_random_ops)
