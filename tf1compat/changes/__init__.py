"""What TensorFlow changed and when, one file per topic. Importing this loads no TensorFlow."""
