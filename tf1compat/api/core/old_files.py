"""Loading of graphs that old releases wrote."""
