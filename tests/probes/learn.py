"""tf.contrib.learn's text processing and data sets, and the MNIST tutorial."""

import gzip
import os
import struct

import numpy as np
import tensorflow as tf
from probing import before, calls, floats, ints, probe, scratch
from tensorflow.contrib.learn.python.learn.datasets import base, mnist
from tensorflow.examples.tutorials.mnist import input_data

TEXTS = [
    "the cat isn't here",
    "The HTTPServer, theCat DogHouse",
    "a well-fed dog and the cat sat; a dog",
    "caf\xe9 1.5",
]
ROWS = [["a", 1.0], ["b", float("nan")], ["a", 2.0], ["c", 2.0]]


def csv_file(text):
    path = os.path.join(scratch(), "table.csv")
    with open(path, "w") as file:
        file.write(text)
    return path


def round_trip(processor):
    ids = list(processor.fit_transform(TEXTS))
    return ids, list(processor.reverse(ids))


calls(
    """
[tf.contrib.learn.ModeKeys.TRAIN, tf.contrib.learn.ModeKeys.EVAL, tf.contrib.learn.ModeKeys.INFER]
list(tf.contrib.learn.preprocessing.tokenizer(TEXTS))
round_trip(tf.contrib.learn.preprocessing.VocabularyProcessor(6))
round_trip(tf.contrib.learn.preprocessing.VocabularyProcessor(6, min_frequency=1))
round_trip(tf.contrib.learn.preprocessing.VocabularyProcessor(3, tokenizer_fn=lambda texts: map(str.split, texts)))
round_trip(tf.contrib.learn.preprocessing.ByteProcessor(12))
list(tf.contrib.learn.preprocessing.CategoricalProcessor().fit_transform(ROWS))
list(tf.contrib.learn.preprocessing.CategoricalProcessor(1).fit_transform(ROWS))
list(tf.contrib.learn.preprocessing.CategoricalProcessor(share=True).fit_transform(ROWS))
tf.contrib.learn.datasets.base.load_csv_with_header(csv_file("2,2,x\\n1,2,0\\n3,4.5,1\\n"), np.int32, np.float32)
tf.contrib.learn.datasets.base.load_csv_without_header(csv_file("1,2,0\\n3,4,1\\n"), np.float32, np.int64, 0)
tf.contrib.learn.datasets.load_iris(csv_file("1,2\\n1,2.5,2\\n"))
tf.contrib.learn.datasets.load_boston(csv_file("1,2\\n1,2.5,2.5\\n"))
tf.contrib.learn.datasets.mnist.dense_to_one_hot(np.array([2, 0]), 3)
tf.contrib.learn.datasets.make_dataset("circles", 11, noise=0.1, n_classes=3)
tf.contrib.learn.datasets.synthetic.circles(6, seed=1, factor=0.5)
tf.contrib.learn.datasets.synthetic.spirals(10, noise=0.1, seed=1)
tf.contrib.learn.datasets.synthetic.spirals(11, seed=1, mode="fermat") # releases: 1.5-
tf.contrib.learn.datasets.synthetic.spirals(8, seed=1, mode="bernoulli", exp_scale=0.2)
"""
)


@probe()
def vocabulary_is_trimmed_saved_and_restored():
    vocabulary = tf.contrib.learn.preprocessing.CategoricalVocabulary("?")
    for word, count in ("a", 1), ("b", 9), (7, 3), ("d", 3), ("c", 3):
        vocabulary.add(word, count)
    vocabulary.trim(1, 9)
    vocabulary.freeze()
    path = os.path.join(scratch(), "vocabulary")
    tf.contrib.learn.preprocessing.VocabularyProcessor(4, vocabulary=vocabulary).save(path)
    restored = tf.contrib.learn.preprocessing.VocabularyProcessor.restore(path)
    return list(restored.transform(["d c b a"])), len(restored.vocabulary_), sorted(vars(restored.vocabulary_))


def digits():
    folder = scratch()
    for part, count in ("train", 9), ("t10k", 2):
        with gzip.open(os.path.join(folder, part + "-images-idx3-ubyte.gz"), "wb") as file:
            file.write(struct.pack(">4I", 2051, count, 2, 2) + bytes(range(count * 4)))
        with gzip.open(os.path.join(folder, part + "-labels-idx1-ubyte.gz"), "wb") as file:
            file.write(struct.pack(">2I", 2049, count) + bytes(range(count)))
    return folder


@probe()
def batches_follow_the_graph_seed():
    data = input_data.read_data_sets(digits(), one_hot=True, validation_size=2)
    batches = [data.train.next_batch(3) for _ in range(6)]
    facts = [data.train.epochs_completed, isinstance(data, base.Datasets), isinstance(data.test, mnist.DataSet)]
    return batches, data.validation.images, facts, [str(part.dtype) for part in batches[0]]


@probe()
def raw_and_fake_images():
    seed = {} if before("1.2") else {"seed": 3}
    data = mnist.read_data_sets(digits(), dtype=tf.uint8, reshape=False, validation_size=0, **seed)
    fake = mnist.read_data_sets("unused", fake_data=True, one_hot=True)
    return data.train.next_batch(9), data.train.next_batch(2), fake.test.next_batch(1, fake_data=True)[1]


@probe(releases="-1.14", unchecked="ops")
def tutorial_network():
    from tensorflow.examples.tutorials.mnist import mnist as tutorial

    logits, labels = tutorial.inference(floats(2, tutorial.IMAGE_PIXELS), 3, 2), ints(2)
    loss = tutorial.loss(logits, labels)
    tutorial.training(loss, 0.1)
    return logits, loss, tutorial.evaluation(logits, labels)
