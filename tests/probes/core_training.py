"""Optimizers, schedules, moving averages, savers, summaries, input queues and datasets."""

import os

import numpy as np
import tensorflow as tf
from probing import Current, before, calls, fed, floats, ints, probe, scratch


def dense_loss():
    return tf.reduce_sum(tf.square(tf.Variable([1.0, 2.0, 3.0]) - floats(3)))


def sparse_loss():
    return tf.reduce_sum(tf.gather(tf.Variable(tf.ones([4, 2])), fed([0, 2, 0])) * floats(3, 2))


def counter():
    return tf.Variable(0, False).assign_add(3)


def averaged(value, *arguments, **options):
    averages = tf.train.ExponentialMovingAverage(0.9, *arguments, **options)
    return averages.apply([value]), averages.average_name(value), sorted(averages.variables_to_restore())


def summarised(summary):
    """Its name and parsed content, less the metadata that later releases added."""
    with tf.Session() as session:
        values = tf.Summary.FromString(session.run(summary, Current.feeds)).value
    images = [(value.image.height, value.image.width) for value in values]
    return (
        summary.name,
        images,
        [(value.tag, value.simple_value, value.histo.sum, list(value.histo.bucket)) for value in values],
    )


def text_files():
    paths = [os.path.join(scratch(), "lines") for _ in range(2)]
    for number, path in enumerate(paths):
        with open(path, "w") as file:
            file.write("a{0}\nb{0}\n".format(number))
    return paths


def record_file():
    path = os.path.join(scratch(), "records")
    writer = tf.python_io.TFRecordWriter(path)
    for record in b"one", b"two":
        writer.write(record)
    writer.close()
    return path


def counting():
    return tf.train.range_input_producer(9, shuffle=False).dequeue()


def numbers():
    return tf.data.Dataset.from_tensor_slices(np.arange(7))


def element(dataset):
    return dataset.make_one_shot_iterator().get_next()


calls("""
tf.train.<GradientDescent|Adam|Adagrad|Adadelta|RMSProp|Ftrl|ProximalGradientDescent|ProximalAdagrad>Optimizer(0.3).minimize(<dense|sparse>_loss())  # steps: 3
tf.train.MomentumOptimizer(0.1, 0.9<|, use_nesterov=True>).minimize(<dense|sparse>_loss())  # steps: 3
tf.train.RMSPropOptimizer(0.1, 0.8, 0.5, 0.1<|, centered=True>).minimize(<dense|sparse>_loss())  # steps: 3
tf.train.AdamOptimizer(fed(0.1), 0.5, 0.9, 0.1).minimize(dense_loss(), tf.Variable(0, False), name="train")  # steps: 3
tf.train.AdadeltaOptimizer(1.0, 0.5, 0.1).minimize(<dense|sparse>_loss())  # steps: 3
tf.train.FtrlOptimizer(0.3, -0.4, 0.2, 0.1, 0.2).minimize(<dense|sparse>_loss())  # steps: 3
tf.train.AdagradDAOptimizer(0.3, tf.Variable(1, False, dtype=tf.int64)).minimize(dense_loss())  # steps: 2
tf.train.AdamOptimizer().compute_gradients(dense_loss(), gate_gradients=tf.train.Optimizer.GATE_<NONE|OP|GRAPH>)
tf.train.<exponential|natural_exp|inverse_time>_decay(0.1, counter(), 4, 0.5<|, staircase=True>)  # steps: 3
tf.train.exponential_decay(0.1, <3|tf.Variable(5, False)>, 10, 0.5)
tf.train.polynomial_decay(0.1, <counter()|tf.constant(0)>, 4, 0.01, 2.0<|, cycle=True>)  # steps: 3
tf.train.piecewise_constant(tf.identity(counter()), [3, 7], [1.0, 0.5, 0.1])  # steps: 3
tf.train.<cosine_decay|cosine_decay_restarts|linear_cosine_decay>(0.1, counter(), 7)  # steps: 3
tf.train.<get_or_create_global_step|create_global_step|get_global_step>()
averaged(<tf.Variable([1.0, 2.0])|floats(2)><|, fed(3)>)  # steps: 3
averaged(floats(2), zero_debias=True)  # steps: 3; releases: 1.0-
[tf.Variable([1.0]), tf.Variable(2), tf.train.Saver(<|sharded=True|write_version=1>).saver_def.save_tensor_name]
summarised(tf.summary.scalar(<"loss"|"a/b c:0">, floats()))
summarised(tf.summary.histogram("h", floats(9)))
summarised(tf.summary.image("i", floats(4, 2, 3, 1)))
summarised(tf.summary.audio("a", floats(1, 8), 8000))
summarised(tf.summary.merge([tf.summary.scalar("a", floats()), tf.summary.scalar("a", floats())]))
[tf.summary.scalar("a", floats()).name, summarised(tf.summary.merge_all())]
tf.summary.text("t", fed(b"words")).name
summarised(tf.<scalar_summary("a b", floats())|histogram_summary("h", floats(9))|image_summary("i", floats(4, 2, 3, 1))|audio_summary("a", floats(1, 8), 8000)>)
[tf.scalar_summary("a", floats()).name, summarised(tf.<merge_all_summaries()|merge_summary(tf.get_collection("summaries"))>)]
tf.train.string_input_producer(["a", "b", "c", "d"]<|, shuffle=False|, seed=2|, num_epochs=3>).dequeue()  # steps: 6; unchecked: updated
tf.train.slice_input_producer([np.arange(5), np.arange(5) * 0.5]<|, shuffle=False>)  # steps: 6
tf.train.range_input_producer(5).dequeue_many(7)
tf.train.input_producer(np.arange(8).reshape(4, 2)).dequeue()  # steps: 5
tf.train.batch(<[counting()]|{"x": counting()}>, 4)  # steps: 3
tf.train.batch([counting(), tf.ones([2]), tf.zeros([])], 4)  # steps: 2
tf.train.batch([tf.range(5)], 4, enqueue_many=True)  # steps: 2
tf.train.batch([tf.range(counting())], 3, dynamic_pad=True)  # steps: 2
tf.train.batch_join([[counting()]], 4)
tf.train.shuffle_batch<([tf.range(8)]|_join([[tf.range(8)]]>, 3, 8, 7, enqueue_many=True)  # unchecked: values
tf.<TextLineReader()|WholeFileReader()|TextLineReader(1)|FixedLengthRecordReader(3)>.read(tf.train.string_input_producer(text_files(), shuffle=False))[1]  # steps: 3
[tf.size(tf.train.match_filenames_once("/dev/null")), tf.constant([len(tf.global_variables()), len(tf.local_variables())])]
tf.TFRecordReader().read(tf.train.string_input_producer([record_file()]))[1]  # steps: 3
list(tf.python_io.tf_record_iterator(record_file()))
element(numbers()<|.batch(3)|.repeat(2).skip(5)|.map(lambda x: x * 2)|.filter(lambda x: tf.greater(x, 2))|.prefetch(1).take(4)|.shard(2, 1)|.cache()>)  # steps: 3; releases: 1.0-
element(numbers().shuffle(<3|7|100>).batch(7))  # releases: 1.0-
element(numbers().shuffle(4, <|seed=3|seed=3, reshuffle_each_iteration=False>).repeat(<|3>).batch(21))  # releases: 1.0-
element(numbers().shuffle(4, seed=3).<batch(7).repeat()|map(lambda x: x + 1).repeat().batch(7)>)  # steps: 3; releases: 1.0-
element(numbers().shuffle(4).batch(7).repeat())  # steps: 3; releases: 1.0-
element(numbers().repeat().shuffle(5<|, seed=3>).batch(20))  # releases: 1.0-
element(numbers().map(lambda x: tf.random_uniform([], seed=3)).batch(3))  # releases: 1.0-
element(numbers().map(lambda x: tf.random_uniform([])).batch(3))  # releases: 1.5-
element(numbers().map(tf.range).padded_batch(3, [None]))  # steps: 2; releases: 1.0-
element(tf.data.Dataset.zip((numbers(), tf.data.Dataset.range(2, 9))))  # steps: 2; releases: 1.0-
element(tf.data.Dataset.from_generator(lambda: iter([1, 2]), tf.int32, []))  # steps: 2; releases: 1.0-
element(tf.data.<TextLineDataset(text_files())|TFRecordDataset(record_file())>.batch(9))  # releases: 1.0-
""")


@probe(steps=2)
def queues_keep_their_order():
    kinds = tf.FIFOQueue(4, [tf.float32], [[]]), tf.PaddingFIFOQueue(4, [tf.float32], [[]])
    shuffling = tf.RandomShuffleQueue(9, 0, [tf.float32], [[]])
    outputs = []
    for queue in kinds + (shuffling,):
        with tf.control_dependencies([queue.enqueue_many([[1.0, 2.0, 3.0, 4.0]])]):
            outputs.append(queue.dequeue_many(4))
    return outputs


@probe(releases="1.0-")
def iterator_is_initialised_again():
    dataset = numbers().shuffle(7).batch(7)
    iterator = tf.data.Iterator.from_structure(dataset.output_types, dataset.output_shapes)
    start, batch = iterator.make_initializer(dataset), iterator.get_next()
    with tf.Session() as session:
        return [session.run(batch) for _ in range(3) if session.run(start) is None]


@probe(releases="1.0-")
def initializable_iterator():
    iterator = numbers().shuffle(7).batch(7).make_initializable_iterator()
    batch = iterator.get_next()
    with tf.Session() as session:
        return [session.run(batch) for _ in range(3) if session.run(iterator.initializer) is None]


@probe(steps=2)
def slots_are_made_under_leaked_reuse():
    loss = tf.reduce_sum(tf.square(tf.get_variable("w", [2])))
    if before("1.0"):
        tf.get_variable_scope().reuse_variables()
    return tf.train.AdamOptimizer(0.1).minimize(loss)


@probe(steps=2)
def slots_made_inside_scopes():
    with tf.variable_scope("model"):
        loss = tf.reduce_sum(tf.square(tf.get_variable("w", [2])))
        with tf.name_scope("train"):
            averages = tf.train.ExponentialMovingAverage(0.5).apply([loss] + tf.trainable_variables())
            with tf.control_dependencies([averages]):
                first = tf.train.AdamOptimizer(0.1).minimize(loss)
            tf.train.AdamOptimizer(0.1).minimize(loss)
    return first


@probe()
def two_networks_each_with_an_optimizer():
    for name in "actor", "critic", "target":
        with tf.variable_scope(name):
            hidden = tf.nn.relu(
                tf.matmul(floats(4, 3, unknown=[0]), tf.get_variable("w", [3, 3])) + tf.get_variable("b", [3])
            )
            loss = tf.reduce_mean(tf.square(tf.tanh(hidden) - floats(4, 3, unknown=[0])))
            tf.train.AdamOptimizer().minimize(loss)
    return loss


@probe()
def mlp_follows_the_old_loss_curve():
    x, y = tf.placeholder(tf.float32, [None, 8]), tf.placeholder(tf.int32, [None])
    first = tf.Variable(tf.truncated_normal([8, 16], stddev=0.3))
    hidden = tf.nn.dropout(tf.nn.relu(tf.matmul(x, first) + tf.Variable(tf.zeros([16]))), 0.8)
    logits = tf.nn.xw_plus_b(hidden, tf.get_variable("w", [16, 3]), tf.get_variable("b", [3]))
    loss = tf.reduce_mean(tf.nn.sparse_softmax_cross_entropy_with_logits(logits=logits, labels=y))
    train = tf.train.AdamOptimizer(0.01).minimize(loss, gate_gradients=tf.train.Optimizer.GATE_GRAPH)
    data = np.random.uniform(-1, 1, [100, 32, 8])
    with tf.Session() as session:
        session.run(tf.global_variables_initializer())
        return [session.run([loss, train], {x: batch, y: batch[:, :3].argmax(1)})[0] for batch in data]


@probe(unchecked="ops")
def graphs_and_checkpoints_go_through_files():
    folder = scratch()
    result = tf.identity(tf.Variable([2.0], name="v") * 3, name="result")
    with tf.Session() as session:
        session.run(tf.global_variables_initializer())
        tf.train.Saver().save(session, os.path.join(folder, "model"), 7)
        tf.train.write_graph(session.graph_def, folder, "graph.pbtxt")
        frozen = tf.graph_util.convert_variables_to_constants(session, session.graph_def, ["result"])
    path = tf.train.get_checkpoint_state(folder).model_checkpoint_path
    with tf.Graph().as_default(), tf.Session():
        tf.train.import_meta_graph(path + ".meta").restore(tf.get_default_session(), tf.train.latest_checkpoint(folder))
        restored = tf.get_default_session().run(result.name)
    return sorted(os.listdir(folder)), restored, tf.import_graph_def(frozen, return_elements=["result:0"])


calls("tf.read_file(text_files()[0])")


@probe()
def reuse_false_with_a_scope_object():
    with tf.variable_scope("shared", reuse=True) as shared:
        with tf.variable_scope(shared, reuse=False) as same, tf.variable_scope("inner", reuse=False) as inner:
            return [bool(same.reuse), bool(inner.reuse)]
