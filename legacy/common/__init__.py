"""What the five systems share, in all three versions. Nothing here imports TensorFlow."""
