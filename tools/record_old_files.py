"""Writes small checkpoints, .meta graphs, frozen graphs and SavedModels, and what a release computes from them.

    OLD_PYTHON tools/record_old_files.py                          record tests/goldens/files/ERA
    PYTHON tools/record_old_files.py write FOLDER [MODEL ...]     only write the files
    PYTHON tools/record_old_files.py read FOLDER [MODEL ...]      print what they compute, as JSON

It is old code: PYTHON is a real release's interpreter, or `tf1 run --tf ERA`.
"""

import importlib
import json
import os
import shutil
import sys
import traceback
from typing import Any, Dict, List

import numpy as np
import tensorflow as tf

ERA = ".".join(tf.__version__.split(".")[:2])
GOLDENS = os.path.join(os.path.dirname(os.path.dirname(os.path.abspath(__file__))), "tests", "goldens", "files")
WORDS = "words.txt"
Results = Dict[str, Any]


def numbers(*shape: int) -> Any:
    return np.random.RandomState(sum(shape)).uniform(-1, 1, shape).astype(np.float32)


def variable(name: str, *shape: int) -> Any:
    return tf.Variable(numbers(*shape), name=name)


def tensorflow_module(path: str) -> Any:
    return importlib.import_module("tensorflow." + path)


def initialized_session() -> Any:
    session = tf.Session()
    session.run(tf.global_variables_initializer())
    return session


def mark_outputs(**tensors: Any) -> List[str]:
    return [tf.identity(tensor, "out_" + name).op.name for name, tensor in sorted(tensors.items())]


def run_outputs(session: Any, feeds: Any = None) -> Results:
    operations = [op for op in session.graph.get_operations() if op.name.startswith("out_") and "/" not in op.name]
    return session.run({op.name: op.outputs[0] for op in operations}, feeds)


def checkpoint_model() -> Any:
    """Every kind of thing that a Saver stores."""
    for dtype in np.float64, np.float16, np.int32, np.int64, np.uint8, np.bool_, np.complex64:
        tf.Variable((numbers(2, 2) * 9 + 9).astype(dtype), name=np.dtype(dtype).name, trainable=False)
    tf.Variable(["a", "bc"], name="text", trainable=False)
    partitioner = tf.fixed_size_partitioner(2)
    parts = tf.get_variable("parts", [4, 2], initializer=tf.constant_initializer(0.5), partitioner=partitioner)
    loss = tf.reduce_sum(tf.square(tf.matmul(tf.convert_to_tensor(parts), variable("w", 2, 3))))
    return tf.train.AdamOptimizer(0.1).minimize(loss, tf.Variable(0, name="global_step", trainable=False))


def write_checkpoints() -> None:
    train = checkpoint_model()
    session = initialized_session()
    session.run(train)
    for name, version, sharded in ("v1", 1, False), ("v1_sharded", 1, True), ("v2", 2, False), ("v2_sharded", 2, True):
        os.mkdir(name)
        tf.train.Saver(write_version=version, sharded=sharded).save(session, name + "/m", 1, write_meta_graph=False)


def read_checkpoints() -> Results:
    train = checkpoint_model()
    session, saver, results = tf.Session(), tf.train.Saver(), {}
    for name in "v1", "v1_sharded", "v2", "v2_sharded":
        path = tf.train.latest_checkpoint(name)
        saver.restore(session, path)
        session.run(train)
        results.update({name + "/" + v.op.name: session.run(v) for v in tf.global_variables()})
        reader = tf.train.NewCheckpointReader(path)
        results[name + "/listed"] = sorted(reader.get_variable_to_shape_map())
        results[name + "/read"] = reader.get_tensor("w/Adam")
    return results


def write_training() -> None:
    """A reader behind a queue, batch norm under a switch, dropout, and an LSTM's loop, all with their gradients."""
    tf.set_random_seed(3)
    line = tf.TextLineReader().read(tf.train.string_input_producer([WORDS], shuffle=False))[1]
    ids = tf.train.batch([tf.string_to_hash_bucket_fast(line, 5)], 2)
    x, is_training = tf.placeholder(tf.float32, [None, 3, 3, 2], "x"), tf.placeholder(tf.bool, [], "is_training")
    maps = tf.nn.conv2d(x, variable("filter", 1, 1, 2, 2), [1, 1, 1, 1], "SAME")
    scale, offset = variable("scale", 2), variable("offset", 2)
    mean, variance = tf.constant([0.1, 0.2]), tf.constant([1.0, 2.0])
    if ERA == "0.12":  # Its fused kernel needs a GPU.
        moments = tf.cond(is_training, lambda: tf.nn.moments(maps, [0, 1, 2]), lambda: (mean + 0, variance + 0))
        normed = tf.nn.batch_normalization(maps, moments[0], moments[1], offset, scale, 0.001)
    else:
        normed = tf.cond(
            is_training,
            lambda: tf.nn.fused_batch_norm(maps, scale, offset)[0],
            lambda: tf.nn.fused_batch_norm(maps, scale, offset, mean, variance, is_training=False)[0],
        )
    steps = tf.nn.dropout(tf.reshape(normed, [-1, 3, 6]), 0.8)
    state = tf.nn.dynamic_rnn(tf.nn.rnn_cell.BasicLSTMCell(2), steps, dtype=tf.float32)[1]
    loss = tf.reduce_mean(tf.square(state.h - tf.nn.embedding_lookup(variable("embedding", 5, 2), ids)), name="loss")
    tf.summary.scalar("cost", loss)
    # Every gradient is ready before any update, or the old releases' results vary from run to run.
    gradients = tf.tuple(tf.gradients(loss, tf.trainable_variables()))
    train = tf.train.MomentumOptimizer(0.5, 0.9).apply_gradients(zip(gradients, tf.trainable_variables()))
    tf.add_to_collection("train", train)
    tf.train.Saver().save(initialized_session(), "./training")


def read_training() -> Results:
    session = tf.Session()
    tf.train.import_meta_graph("training.meta").restore(session, "./training")
    coordinator = tf.train.Coordinator()
    threads = tf.train.start_queue_runners(session, coordinator)
    feeds = {"x:0": numbers(2, 3, 3, 2), "is_training:0": True}
    losses = [session.run(["loss:0", tf.get_collection("train")], feeds)[0] for _ in range(4)]
    feeds["is_training:0"] = False
    summary = tf.Summary.FromString(session.run(tf.summary.merge_all(), feeds))
    coordinator.request_stop()
    coordinator.join(threads)
    return dict(
        session.run({v.op.name: v for v in tf.global_variables()}),
        losses=losses,
        summary_tags=[value.tag for value in summary.value],
        # The other summaries say how full the queues are, which depends on the timing of their threads.
        cost=[value.simple_value for value in summary.value if value.tag == "cost"],
        trainable=[v.name for v in tf.trainable_variables()],
        shapes=[str(session.graph.get_tensor_by_name(name).get_shape()) for name in ("x:0", "Conv2D:0", "Reshape:0")],
    )


def contrib_outputs(images: Any) -> Results:
    """The ops that only contrib registered."""
    contrib = tf.contrib
    cross = tensorflow_module("contrib.layers.python.ops.sparse_feature_cross_op").sparse_feature_cross
    words = tf.SparseTensor([[0, 0], [0, 1], [1, 0]], ["a", "b", "c"], [2, 2])
    columns = [words, tf.constant([[1, -2], [3, 4]], tf.int64)]
    outputs = {
        "cross": cross([words, words]).values,
        "cross_legacy": cross(columns, True, 1000).values,
        "cross_unbounded": tf.as_string(cross(columns, True).values),
        "cross_keyed": cross(columns, True, 1000, hash_key=7).values,
    }
    if ERA == "0.12":
        return outputs
    warp = tf.constant(numbers(2, 5, 2) * 3 + 1)
    sampled = contrib.resampler.resampler(images, warp)
    ids, parents = (np.random.RandomState(top).randint(0, top, [4, 2, 3]).astype(np.int32) for top in (6, 3))
    ends = [[[4, 2, 0], [3, 3, 1]]] if ERA == "1.4" else [[4, 3], 2]
    image_ops = tensorflow_module("contrib.image.python.ops.image_ops")
    distort_ops = tensorflow_module("contrib.image.python.ops.distort_image_ops")
    outputs["data_gradient"], outputs["warp_gradient"] = tf.gradients(tf.square(sampled), [images, warp])
    outputs["rows"], outputs["columns"] = image_ops.bipartite_match(numbers(4, 3), 3.0, top_k=2)
    outputs.update(
        sampled=sampled,
        rotated=contrib.image.rotate(images, 0.7, "BILINEAR"),
        looped=tf.map_fn(lambda image: contrib.resampler.resampler(image[None], warp[:1]), images),
        branched=tf.cond(images[0, 0, 0, 0] > 9, lambda: contrib.image.rotate(images, 1.0), lambda: -images),
        beams=contrib.seq2seq.gather_tree(ids, parents, *ends),
        tinted=distort_ops.adjust_hsv_in_yiq(images, 0.5, 1.2, 0.9),
        bits=tensorflow_module("python.ops.gen_math_ops").compare_and_bitpack(numbers(2, 16), 0.1),
    )
    if ERA == "1.15":
        outputs["patches"] = contrib.image.connected_components(images[..., 0] > 0)
    return outputs


def write_frozen() -> None:
    images = tf.placeholder(tf.float32, [None, 4, 4, 3], "images")
    features = tf.nn.conv2d(images, variable("filter", 2, 2, 3, 2), [1, 2, 2, 1], "VALID")
    sums = tf.scan(tf.add, tf.reshape(tf.nn.relu(features), [-1, 4]))
    names = mark_outputs(sums=sums, **contrib_outputs(images))
    session = initialized_session()
    frozen = tf.graph_util.convert_variables_to_constants(session, session.graph.as_graph_def(), names)
    tf.train.write_graph(frozen, ".", "frozen.pb", as_text=False)


def read_frozen() -> Results:
    for name in ["layers"] if ERA == "0.12" else ["layers", "image", "resampler", "seq2seq"]:
        tensorflow_module("contrib." + name)  # Registers its ops.
    with open("frozen.pb", "rb") as file:
        tf.import_graph_def(tf.GraphDef.FromString(file.read()), name="")
    return run_outputs(tf.Session(), {"images:0": numbers(2, 4, 4, 3)})


def write_deprecated() -> None:
    """Ops as releases before 0.12 wrote them, which only their GraphDef version keeps alive."""
    tf.get_default_graph().graph_def_versions.producer = 6
    x = tf.constant(numbers(1, 2, 2, 2))
    maths, nn = (tensorflow_module("python.ops.gen_{}_ops".format(name)) for name in ("math", "nn"))
    moments = [tf.constant([0.5, 1.5])] * 4
    mark_outputs(
        normed=nn._batch_norm_with_global_normalization(x, *moments, 0.001, True),
        top=nn._op_def_lib.apply_op("TopK", input=x, k=1, sorted=True)[0],
        inverse=maths._op_def_lib.apply_op("Inv", x=x),
    )
    tf.train.write_graph(tf.get_default_graph().as_graph_def(), ".", "deprecated.pbtxt")


def read_deprecated() -> Results:
    from google.protobuf import text_format

    with open("deprecated.pbtxt") as file:
        tf.import_graph_def(text_format.Merge(file.read(), tf.GraphDef()), name="")
    return run_outputs(tf.Session())


def write_saved_model() -> None:
    keys = tf.placeholder(tf.string, [None], "keys")
    reserved = ["", "gone"] if ERA == "1.15" else [""]
    table = tf.contrib.lookup.MutableDenseHashTable(tf.string, tf.float32, -1, *reserved, initial_num_buckets=8)
    zeroed = tf.contrib.framework.zero_initializer(variable("spare", 2))
    mark_outputs(rows=variable("embedding", 3, 2) * table.lookup(keys))
    tf.identity(zeroed, "zeroed")
    session = initialized_session()
    session.run(table.insert(tf.constant(["a", "b"]), tf.constant([2.0, 0.0])))
    builder = tensorflow_module("python.saved_model.builder").SavedModelBuilder("saved_model")
    builder.add_meta_graph_and_variables(session, ["serve"])
    builder.save()


def read_saved_model() -> Results:
    tensorflow_module("contrib.framework")
    session = tf.Session()
    tensorflow_module("python.saved_model.loader").load(session, ["serve"], "saved_model")
    results = run_outputs(session, {"keys:0": ["b", "a"]})
    # The op insists on a variable that has no value yet.
    return dict(results, zeroed=tf.Session().run("zeroed:0"))


def write_dataset() -> None:
    # The shuffle kernel of 1.4 picked in another order, which is a known difference.
    dataset = tf.data.Dataset.from_tensor_slices(numbers(4, 3, 3, 1)).shuffle(1 if ERA == "1.4" else 4, seed=1)
    iterator = dataset.map(lambda image: tf.contrib.image.rotate(image, 0.8)).batch(2).make_initializable_iterator()
    tf.add_to_collection("start", iterator.initializer)
    counts = tf.data.Dataset.range(20).skip(1).take(12).filter(lambda n: n > 1).cache().prefetch(1)
    runs = counts.interleave(tf.data.Dataset.range, 2).map(tf.range, num_parallel_calls=2).padded_batch(3, [None])
    groups = counts.apply(tf.contrib.data.group_by_window(lambda n: n % 2, lambda _, group: group.batch(2), 2))
    lines = tf.data.TextLineDataset(WORDS).flat_map(tf.data.Dataset.from_tensors).apply(tf.contrib.data.ignore_errors())
    fused = counts.concatenate(counts).apply(tf.contrib.data.map_and_batch(tf.square, 2)) if ERA == "1.15" else counts
    zipped = tf.data.Dataset.zip((runs, groups, lines.repeat(), fused)).make_one_shot_iterator().get_next()
    mark_outputs(batch=iterator.get_next(), **dict(zip(["runs", "groups", "lines", "fused"], zipped)))
    tf.train.export_meta_graph("dataset.meta")


def read_dataset() -> Results:
    tensorflow_module("contrib.image")
    tf.train.import_meta_graph("dataset.meta")
    session = tf.Session()
    session.run(tf.get_collection("start"))
    return run_outputs(session)


MODELS = ["checkpoints", "training", "frozen", "saved_model", "deprecated", "dataset"]


def plain(value: Any) -> Any:
    array = np.asarray(value)
    if array.dtype.kind in "OS":
        return [item.decode() for item in array.ravel()]
    return (np.stack([array.real, array.imag]) if array.dtype.kind == "c" else array).tolist()


def write(models: List[str]) -> None:
    with open(WORDS, "w") as file:
        file.write("one\ntwo\nthree\n")
    for model in models:
        with tf.Graph().as_default():
            globals()["write_" + model]()


def read(models: List[str]) -> Results:
    results = {}  # type: Results
    for model in models:
        with tf.Graph().as_default():
            try:
                results[model] = {key: plain(value) for key, value in globals()["read_" + model]().items()}
            except Exception:
                results[model] = traceback.format_exc()
    return results


def main(action: str = "record", folder: str = os.path.join(GOLDENS, ERA), *chosen: str) -> None:
    if action not in ("record", "write", "read") or not set(chosen) <= set(MODELS):
        sys.exit(__doc__)
    if action == "record":
        shutil.rmtree(os.path.join(GOLDENS, ERA), ignore_errors=True)
    os.makedirs(folder, exist_ok=True)
    os.chdir(folder)
    models = list(chosen) or [model for model in MODELS if model != ("dataset" if ERA == "0.12" else "deprecated")]
    if action == "read":
        print(json.dumps(read(models)))
        return
    write(models)
    if action == "record":
        results = read(models)
        failures = [result for result in results.values() if isinstance(result, str)]
        if failures:
            sys.exit("\n".join(failures))
        with open("expected.json", "w") as file:
            json.dump(results, file, sort_keys=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
