"""Lets graphs that the old releases wrote be imported."""

from tf1compat.backend import block_gradients, graph_import
from tf1compat.changes.registry import change
from tf1compat.seeds import counter

change()(lambda: graph_import.install(counter.count_ops))
change()(block_gradients.register)
