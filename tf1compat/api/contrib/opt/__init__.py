"""tf.contrib.opt."""

from tf1compat.api.contrib.opt import external, rules, wrappers

__all__ = ["external", "rules", "wrappers"]
