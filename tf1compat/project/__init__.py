"""What a project is: its files, requirements, release and dialect. Loads no TensorFlow."""
