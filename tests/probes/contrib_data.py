"""tf.contrib.data and tf.contrib.lookup."""

import os
import sqlite3

import numpy as np
import tensorflow as tf
from probing import calls, fed, probe, scratch, since

PIPELINE = "ops names"


def everything(dataset, most=40):
    iterator = dataset.make_initializable_iterator()
    element, seen = iterator.get_next(), [repr(dataset.output_shapes)]
    with tf.Session() as session:
        session.run(iterator.initializer)
        try:
            for _ in range(most):
                seen.append(session.run(element))
        except tf.errors.OutOfRangeError:
            pass
    return seen


def count(size=7):
    return tf.data.Dataset.range(size)


def through(transformation, dataset=None):
    return everything((count() if dataset is None else dataset).apply(transformation))


def ragged():
    return count(6).map(lambda n: tf.fill([tf.cast(n, tf.int32) % 4], n))


def text_file(text):
    path = os.path.join(scratch(), "file")
    with open(path, "w") as file:
        file.write(text)
    return path


def record_file():
    path = os.path.join(scratch(), "records")
    with tf.python_io.TFRecordWriter(path) as writer:
        for number in range(5):
            example = tf.train.Example()
            example.features.feature["n"].int64_list.value.append(number)
            writer.write(example.SerializeToString())
    return path


def spec():
    return {"n": tf.FixedLenFeature([], tf.int64)}


def adder():
    return tf.contrib.data.Reducer(lambda _: np.int64(0), lambda total, n: total + n, lambda total: total * 2)


calls(
    """
through(tf.contrib.data.batch_and_drop_remainder(3))
through(tf.contrib.data.padded_batch_and_drop_remainder(4, [None]), ragged())
through(tf.contrib.data.dense_to_sparse_batch(4, [5]), ragged())[1:]
through(tf.contrib.data.enumerate_dataset(3))
through(tf.contrib.data.group_by_window(lambda n: n % 2, lambda _, window: window.batch(2), 2))
through(tf.contrib.data.group_by_reducer(lambda n: n % 2, adder()))
through(tf.contrib.data.ignore_errors(), count().map(lambda n: 12 // (n % 3)))
through(tf.contrib.data.unbatch(), count().batch(3))
through(tf.contrib.data.unique(), count().map(lambda n: n % 3))
through(tf.contrib.data.map_and_batch(lambda n: n * 2, 3, drop_remainder=True))
through(tf.contrib.data.parallel_interleave(tf.data.Dataset.range, 2, block_length=2))
sorted(through(tf.contrib.data.sloppy_interleave(tf.data.Dataset.range, 2))[1:])
through(tf.contrib.data.scan(np.int64(0), lambda total, n: (total + n, total)))
through(tf.contrib.data.shuffle_and_repeat(4, 1, seed=3))
through(tf.contrib.data.sliding_window_batch(3, window_shift=2, window_stride=2), count(9))
through(tf.contrib.data.sliding_window_batch(2, 3), count().map(lambda n: (n, {"twice": n * 2})))
through(tf.contrib.data.assert_element_shape(([2], [])), count(4).batch(2).map(lambda n: (n, 1)))
through(tf.contrib.data.bucket_by_sequence_length(tf.size, [2], [2, 3]), ragged())
through(tf.contrib.data.prefetch_to_device("/cpu:0"))
through(tf.contrib.data.copy_to_device("/cpu:0"))
through(tf.contrib.data.rejection_resample(lambda n: tf.cast(n % 2, tf.int32), [1.0, 0.0], [0.5, 0.5], seed=1)) # releases: 1.5-
through(tf.contrib.data.parse_example_dataset(spec()), tf.data.TFRecordDataset(record_file()).batch(2))
everything(count().prefetch(tf.contrib.data.AUTOTUNE))
everything(tf.contrib.data.Counter(2, 3), 4)
everything(tf.contrib.data.RandomDataset(5), 4)
everything(tf.contrib.data.choose_from_datasets([count(), count().skip(4)], count(4).map(lambda n: n % 2)))
everything(tf.contrib.data.sample_from_datasets([count(3), count().skip(4)], [0.3, 0.7], seed=2))
everything(tf.contrib.data.CsvDataset(text_file("a,b\\n1,x\\n,y\\n"), [[7], tf.string], header=True))
everything(tf.contrib.data.make_csv_dataset(text_file("a\\n1\\n2\\n3\\n"), 2, num_epochs=1, shuffle=False))[1:]
everything(tf.contrib.data.make_batched_features_dataset(record_file(), 2, spec(), num_epochs=1, shuffle=False))
tf.contrib.data.read_batch_features(record_file(), 3, spec(), tf.data.TFRecordDataset, randomize_input=False) # steps: 3
tf.contrib.data.get_single_element(count().batch(9))
tf.contrib.data.reduce_dataset(count(), adder())
tf.contrib.data.get_next_as_optional(count().make_one_shot_iterator()).get_value()
tf.contrib.data.Optional.from_value(tf.constant(2)).has_value()
everything(tf.contrib.data.Dataset.range(5).map(lambda n: n * 2, num_threads=2, output_buffer_size=3).enumerate(1))
everything(tf.contrib.data.Dataset.from_tensor_slices([1, 2, 3]).repeat(2).batch(4).unbatch().skip(1).ignore_errors())
everything(tf.contrib.data.Dataset.zip((count(), count())).group_by_window(lambda a, b: a % 2, lambda _, w: w.batch(2), 2))
everything(tf.contrib.data.Dataset(count()).shuffle(5, seed=1).filter(lambda n: n > 1).cache().take(4))
everything(tf.contrib.data.TextLineDataset([text_file("a b\\nc\\n")]).flat_map(tf.contrib.data.Dataset.from_tensors))
everything(tf.contrib.data.TFRecordDataset(record_file()).shard(2, 1))
everything(tf.contrib.data.FixedLengthRecordDataset(text_file("#aabb"), 2, header_bytes=1))
len(everything(tf.contrib.data.Dataset.list_files(text_file("") + "*")))
""",
    releases="1.0-",
    unchecked=PIPELINE,
)


@probe(releases="1.0-1.14", unchecked=PIPELINE)
def reinitializable_iterator():
    dataset = tf.contrib.data.Dataset.range(3).padded_batch(2, [])
    iterator = tf.contrib.data.Iterator.from_structure(dataset.output_types, dataset.output_shapes)
    with tf.control_dependencies([iterator.make_initializer(dataset)]):
        return iterator.get_next()


@probe(releases="1.5-", unchecked=PIPELINE)
def sql_rows_written_as_records():
    database, records = os.path.join(scratch(), "db"), os.path.join(scratch(), "records")
    with sqlite3.connect(database) as connection:
        connection.executescript("create table t (word text); insert into t values ('a'), ('b');")
    rows = tf.contrib.data.SqlDataset("sqlite", database, "select word from t", (tf.string,))
    with tf.Session() as session:
        session.run(tf.contrib.data.TFRecordWriter(records).write(rows.map(lambda word: word)))
    return list(tf.python_io.tf_record_iterator(records))


@probe(releases="1.5-", unchecked=PIPELINE)
def iterator_position_is_saved():
    iterator = count().make_one_shot_iterator()
    element, saver = iterator.get_next(), tf.train.Saver([tf.contrib.data.make_saveable_from_iterator(iterator)])
    with tf.Session() as session:
        session.run(element)
        path = saver.save(session, os.path.join(scratch(), "model"), write_meta_graph=False)
        session.run(element)
        saver.restore(session, path)
        return session.run(element)


def words():
    return fed(["b", "z", "a"])


def numbers():
    return fed([1, 5, 0], np.int64)


def pairs():
    return tf.contrib.lookup.KeyValueTensorInitializer(["a", "b"], [3, 4], value_dtype=tf.int64)


def vocabulary():
    return text_file("a\nb\n")


calls(
    """
tf.contrib.lookup.HashTable(pairs(), -2).lookup(words())
tf.contrib.lookup.HashTable(pairs(), -2, "shared", "table").size()
tf.contrib.lookup.HashTable(tf.contrib.lookup.TextFileIdTableInitializer(vocabulary()), -1).lookup(words())
tf.contrib.lookup.HashTable(tf.contrib.lookup.TextFileStringTableInitializer(vocabulary()), "?").lookup(numbers())
tf.contrib.lookup.HashTable(tf.contrib.lookup.TextFileInitializer(text_file("a,7\\n"), tf.string, 0, tf.int64, 1, delimiter=","), 0).lookup(words())
[tf.contrib.lookup.TextFileIndex.WHOLE_LINE, tf.contrib.lookup.TextFileIndex.LINE_NUMBER]
tf.contrib.lookup.IdTableWithHashBuckets(tf.contrib.lookup.HashTable(pairs(), -1), 9, tf.contrib.lookup.FastHashSpec).lookup(words())
tf.contrib.lookup.IdTableWithHashBuckets(None, 99, tf.contrib.lookup.StrongHashSpec([1, 2])).lookup(words())
tf.contrib.lookup.index_table_from_file(vocabulary(), default_value=0).lookup(words())
tf.contrib.lookup.index_table_from_tensor(mapping=["a", "b"], num_oov_buckets=5).lookup(words())
tf.contrib.lookup.index_table_from_tensor(["a"], 5, hasher_spec=tf.contrib.lookup.HasherSpec("legacy", None)).lookup(words())
tf.contrib.lookup.index_to_string_table_from_file(vocabulary()).lookup(numbers())
tf.contrib.lookup.index_to_string_table_from_tensor(["a", "b"], "?").lookup(numbers())
tf.contrib.lookup.string_to_index_table_from_file(vocabulary(), 2).lookup(words())
tf.contrib.lookup.string_to_index_table_from_tensor(mapping=["a", "b"]).lookup(words())
tf.contrib.lookup.string_to_index(words(), ["a", "b"])
tf.contrib.lookup.string_to_index(tf.SparseTensor([[0, 1]], ["b"], [1, 2]), ["a", "b"]).values  # releases: 0.12 1.4 1.15; unchecked: ops names
tf.contrib.lookup.index_to_string(numbers(), ["a", "b"])
isinstance(tf.contrib.lookup.HashTable(pairs(), 0), (tf.contrib.lookup.InitializableLookupTableBase,))
issubclass(tf.contrib.lookup.HashTable, tf.contrib.lookup.LookupInterface)
isinstance(pairs(), tf.contrib.lookup.TableInitializerBase)
tf.contrib.lookup.HashTable(pairs(), 0).init is not None
tf.contrib.lookup.index_table_from_tensor(["a"]).init is not None # releases: 1.0-1.14
"""
)


@probe(unchecked=PIPELINE)
def mutable_tables_are_saved():
    plain = tf.contrib.lookup.MutableHashTable(tf.string, tf.int64, -1)
    deleted = {"deleted_key": -9} if since("1.13") else {}
    dense = tf.contrib.lookup.MutableDenseHashTable(tf.int64, tf.float32, 0.5, empty_key=-1, **deleted)
    keys, ids = tf.constant(["a", "b"]), tf.constant([1, 2], tf.int64)
    saver = tf.train.Saver()
    with tf.Session() as session:
        session.run([plain.insert(keys[:1], ids[:1]), dense.insert(ids[:1], tf.constant([3.0]))])
        path = saver.save(session, os.path.join(scratch(), "model"), write_meta_graph=False)
    with tf.Session() as session:
        saver.restore(session, path)
        found = session.run([plain.lookup(keys), dense.lookup(ids), plain.size()])
    return found, sorted(tf.train.NewCheckpointReader(path).get_variable_to_shape_map())


@probe("1.4-", unchecked="ops")
def a_tensor_for_the_number_of_calls():
    return tf.data.Dataset.range(3).map(lambda x: x + 1, tf.constant(2)).make_one_shot_iterator().get_next()
