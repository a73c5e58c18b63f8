"""The static check, and what became of each old name. Loads no TensorFlow."""
