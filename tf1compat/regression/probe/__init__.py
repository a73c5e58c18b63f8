"""The part of the recorder that lives in the script's process.

It runs on Python 2.7 and 3.6+ with TensorFlow 0.12 to 2.x, needs only NumPy, and imports nothing from the rest of
tf1compat. For that reason it reaches into TensorFlow's private names itself. It sends what it sees down a pipe to
`tf1 record`, which owns the file.
"""
