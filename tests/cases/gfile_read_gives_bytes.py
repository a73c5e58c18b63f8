# tensorflow: 0.12
"""In 0.12, read() gives bytes in mode "r", so readers decode the text and load binary files that way."""

import json

import tensorflow as tf

with open("words.txt", "w") as file:
    file.write("one two\n")
with open("picture.bin", "wb") as file:
    file.write(b"\xff\xd8\xff\xe0")
words = tf.gfile.GFile("words.txt", "r").read().decode("utf-8").split()
print(json.dumps([words, len(tf.gfile.FastGFile("picture.bin", "r").read())]))
