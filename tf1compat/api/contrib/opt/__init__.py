"""tf.contrib.opt."""

from tf1compat.api.contrib.opt import averaging, external, rules, wrappers

__all__ = ["averaging", "external", "rules", "wrappers"]
