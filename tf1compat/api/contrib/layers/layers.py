"""Serves tf-slim's layers, with the changes that make them an earlier era's."""

from tf1compat.api.contrib.framework.library import lend, provide_scoped, slim_module
from tf1compat.api.runtime import era
from tf1compat.eras import Era

_layers = slim_module("layers.layers")
_HOMES = "layers slim layers.python.layers"

if era() < Era.V1_15:
    # One function served every rank, so an arg_scope for one name holds for all.
    for _name in "conv2d", "conv3d", "convolution2d", "convolution3d":
        setattr(_layers, _name, _layers.convolution)

for _module in _layers, slim_module("layers.normalization"):
    for _name in _module.__all__:
        if hasattr(getattr(_module, _name), "_key_op"):
            provide_scoped(f"contrib.layers.{_name}", getattr(_module, _name))
            provide_scoped(f"contrib.slim.{_name}", getattr(_module, _name))

for _part in "layers initializers regularizers normalization optimizers summaries rev_block_lib".split():
    lend(f"{_HOMES} layers.python.layers.{_part} layers.{_part}", f"layers.{_part}")
lend("layers.utils layers.python.layers.utils", "layers.utils")
lend(f"{_HOMES} layers.python.ops.bucketization_op", "layers.bucketization_op")
lend("layers.contrib_sparse_ops layers.python.ops.sparse_ops", "layers.sparse_ops")
