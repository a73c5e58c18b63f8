# tensorflow: 1.12
# The seed that an op would get after each kind of dataset, and after its iterator.
import json

import numpy as np
import tensorflow as tf

Dataset, more = tf.data.Dataset, tf.contrib.data


def rows():
    return Dataset.from_tensor_slices(np.zeros([6, 2], "f"))


seeds = []
for build in (
    lambda: rows(),
    lambda: Dataset.from_tensor_slices((np.zeros(3), {"a": np.ones(3)})),
    lambda: Dataset.from_tensors(np.zeros(3)),
    lambda: Dataset.range(4),
    lambda: tf.data.TFRecordDataset("a"),
    lambda: tf.data.TFRecordDataset(["a", "b"], buffer_size=4),
    lambda: tf.data.TFRecordDataset(tf.placeholder(tf.string, [None])),
    lambda: tf.data.TFRecordDataset(Dataset.from_tensor_slices(["a"])),
    lambda: tf.data.TextLineDataset("a"),
    lambda: tf.data.FixedLengthRecordDataset("a", 3),
    lambda: Dataset.list_files("a*"),
    lambda: Dataset.list_files("a*", shuffle=False),
    lambda: Dataset.from_generator(lambda: iter([1]), tf.int32, tf.TensorShape([])),
    lambda: rows().map(lambda x: x + 1),
    lambda: rows().map(lambda x: x + 1, num_parallel_calls=2),
    lambda: rows().batch(2),
    lambda: rows().batch(tf.placeholder(tf.int64, [])),
    lambda: rows().batch(2, drop_remainder=True),
    lambda: rows().shuffle(2),
    lambda: rows().shuffle(2, seed=1),
    lambda: rows().shuffle(tf.placeholder(tf.int64, [])),
    lambda: rows().repeat(),
    lambda: rows().repeat(2),
    lambda: rows().prefetch(2),
    lambda: rows().take(2).skip(1).cache(),
    lambda: rows().filter(lambda x: x[0] > 0),
    lambda: rows().shard(2, 0),
    lambda: Dataset.zip((rows(), rows())),
    lambda: rows().concatenate(rows()),
    lambda: rows().flat_map(Dataset.from_tensor_slices),
    lambda: rows().interleave(Dataset.from_tensor_slices, 2),
    lambda: rows().interleave(Dataset.from_tensor_slices, 2, 2, num_parallel_calls=2),
    lambda: rows().padded_batch(2, [None]),
    lambda: rows().padded_batch(2, tf.TensorShape([None]), 1.0),
    lambda: Dataset.zip((rows(), rows())).padded_batch(2, ([None], [3])),
    lambda: rows().apply(more.batch_and_drop_remainder(2)),
    lambda: rows().apply(more.map_and_batch(lambda x: x, 2)),
    lambda: rows().apply(more.map_and_batch(lambda x: x, 2, num_parallel_batches=2, drop_remainder=True)),
    lambda: rows().apply(more.shuffle_and_repeat(2)),
    lambda: rows().apply(more.parallel_interleave(Dataset.from_tensor_slices, 2, sloppy=True)),
    lambda: rows().apply(more.unbatch()),
    lambda: rows().apply(more.ignore_errors()),
    lambda: rows().apply(more.group_by_window(lambda x: tf.to_int64(x[0]), lambda k, d: d.batch(2), 2)),
):
    with tf.Graph().as_default():
        tf.set_random_seed(1)
        dataset = build()
        first = tf.get_seed(None)[1]
        dataset.make_initializable_iterator().get_next()
        seeds.append([first, tf.get_seed(None)[1]])
print(json.dumps(seeds))
