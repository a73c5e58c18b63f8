"""A project's environment, and the real old release beside it. Loads no TensorFlow."""
