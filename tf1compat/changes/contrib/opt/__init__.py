"""tf.contrib.opt."""

from tf1compat.changes.contrib.opt import averaging, external, rules, wrappers

__all__ = ["averaging", "external", "rules", "wrappers"]
