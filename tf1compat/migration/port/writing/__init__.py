"""Turns a `program.Program` into source text. It needs no TensorFlow."""
