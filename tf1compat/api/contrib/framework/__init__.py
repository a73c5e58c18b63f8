"""tf.contrib.framework."""

from tf1compat.api.contrib.framework import arg_scopes, variables

__all__ = ["arg_scopes", "variables"]
