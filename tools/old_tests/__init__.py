"""Runs old TensorFlow's own tests."""
