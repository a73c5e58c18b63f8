"""What each old name is in each era. Loads no TensorFlow."""
