"""Lets graphs that the old releases wrote be imported."""

from tf1compat.backend import graph_import

graph_import.install()
