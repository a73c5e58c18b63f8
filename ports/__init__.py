"""Each legacy system on plain tf.compat.v1 (v1.py) and in native TensorFlow 2 (tf2.py)."""
