"""Source that is copied into a port. It uses TensorFlow 2 alone."""
