"""What each old name is in each release. Loads no TensorFlow."""
