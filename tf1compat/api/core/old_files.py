"""Lets graphs that the old releases wrote be imported."""

from tf1compat.backend import block_gradients, graph_import

graph_import.install()
block_gradients.register()
