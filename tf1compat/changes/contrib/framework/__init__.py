"""tf.contrib.framework."""

from tf1compat.changes.contrib.framework import arg_scopes, helpers, variables

__all__ = ["arg_scopes", "helpers", "variables"]
