# tensorflow: 1.0
"""A file that was opened as text gave its bytes, and its lines as text."""

import json
import os
import tempfile

import tensorflow as tf
from tensorflow.python.lib.io import file_io

path = os.path.join(tempfile.mkdtemp(), "file")
file_io.write_string_to_file(path, b"line\n\xff\xd8")
found = tf.gfile.FastGFile(path, "r").read(), file_io.read_file_to_string(path), tf.gfile.Open(path).readline()
print(json.dumps([repr(one) for one in found]))
