"""Reads and writes the files: recordings, and the others that `tf1 compare` takes."""
