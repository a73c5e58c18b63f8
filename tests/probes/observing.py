"""Runs probes on whichever TensorFlow this is, and writes what it sees: `observing.py REQUEST.json`."""

import base64
import collections
import glob
import importlib
import json
import os
import sys
import traceback
import zlib

import numpy as np
import probing
import tensorflow as tf
from probing import Current, before, since

MOST_ELEMENTS = 160
COLLECTIONS = ("trainable_variables", "model_variables", "moving_average_variables", "local_variables")
CONFIG = tf.ConfigProto(inter_op_parallelism_threads=2, intra_op_parallelism_threads=1, operation_timeout_in_ms=120000)


def leaves(nest):
    if isinstance(nest, dict):
        return [leaf for key in sorted(nest, key=str) for leaf in leaves(nest[key])]
    if isinstance(nest, (list, tuple)):
        if nest and all(isinstance(item, (float, np.floating)) for item in nest):
            return [np.array(nest, np.float64)]
        return [leaf for item in nest for leaf in leaves(item)]
    if isinstance(nest, tf.SparseTensor):
        return [nest.indices, nest.values, nest.shape if before("1.0") else nest.dense_shape]
    if isinstance(nest, tf.IndexedSlices):
        return [nest.indices, nest.values]
    return [nest]


def is_tensor(leaf):
    return isinstance(leaf, (tf.Tensor, tf.Variable))


def encoded(value):
    """[kind, shape, elements]. Of a large array it keeps a sample, and the mean magnitude of the whole."""
    if value is None:
        return None
    array = np.asarray(value)
    kind = array.dtype.kind
    flat = array.ravel()
    if kind == "c":
        flat = np.stack([flat.real, flat.imag], -1).ravel()
    sample = flat[:: -(-flat.size // MOST_ELEMENTS) or 1].tolist()
    if kind in "fc":
        sample += [np.abs(flat.astype(np.float64)).mean()] if flat.size > MOST_ELEMENTS else []
        return ["half" if array.dtype == np.float16 else "float", array.shape, [float("%.7g" % x) for x in sample]]
    if kind in "biu":
        sample += [zlib.crc32(flat.astype(np.int64).tobytes())] if flat.size > MOST_ELEMENTS else []
        return ["integer", array.shape, [int(x) for x in sample]]
    texts = [x.decode("latin-1") if isinstance(x, bytes) else str(x) for x in sample]
    return ["text", array.shape, [x if len(x) < 400 else "crc {}".format(zlib.crc32(x.encode())) for x in texts]]


def static_shape(tensor):
    shape = tensor.get_shape()
    return None if shape.ndims is None else shape.as_list()


def describe_graph(graph, tensors, variables):
    keys = {variable: [key for key in COLLECTIONS if variable in graph.get_collection(key)] for variable in variables}
    described = {v.op.name: [v.dtype.base_dtype.name, static_shape(v)] + keys[v] for v in variables}
    described.update({key: len(graph.get_collection(key)) for key in ("update_ops", "regularization_losses")})
    return {
        "ops": tf.get_seed(None)[1],
        "unverified": list(getattr(graph, "_tf1compat_unverified", ())),
        "names": [tensor.name for tensor in tensors],
        "dtypes": [tensor.dtype.base_dtype.name for tensor in tensors],
        "shapes": [static_shape(tensor) for tensor in tensors],
        "variables": {name: facts for name, facts in described.items() if facts},
    }


def variable_values(session, variables):
    return {v.op.name: encoded(value) for v, value in zip(variables, session.run(variables) if variables else [])}


def scramble(session):
    """Values that depend on no graph seed, and with which zero biases hide nothing."""
    for variable in tf.trainable_variables():
        if variable.dtype.base_dtype.is_floating:
            random = np.random.RandomState(zlib.crc32(variable.op.name.encode()))
            value = random.uniform(-0.5, 0.5, static_shape(variable)).astype(variable.dtype.as_numpy_dtype)
            session.run(variable.initializer, {variable.initializer.inputs[1]: value})


def written_checkpoint(session):
    path = os.path.join(probing.scratch(), "model")
    tf.train.Saver().save(session, path, write_meta_graph=False)
    files = {}
    for name in glob.glob(path + "*"):
        with open(name, "rb") as file:
            files[os.path.basename(name)] = base64.b64encode(file.read()).decode()
    return files


def restore_checkpoint(session, files):
    folder = probing.scratch()
    for name, content in files.items():
        with open(os.path.join(folder, name), "wb") as file:
            file.write(base64.b64decode(content))
    tf.train.Saver().restore(session, os.path.join(folder, "model"))


def gradients(session, results, feeds):
    """Of a seeded weighted sum of the float results, to each float input and trainable variable."""
    outputs = [(t, value) for t, value in results if isinstance(t, tf.Tensor) and t.dtype.is_floating]
    sources = [source for source in list(feeds) + tf.trainable_variables() if source.dtype.base_dtype.is_floating]
    if not outputs or not sources:
        return {}
    random = np.random.RandomState(1)
    weights = [tf.constant(random.uniform(-1, 1, np.shape(value)), t.dtype.base_dtype) for t, value in outputs]
    # Through identities, since 0.12 lost part of the gradient of an output that feeds another.
    found = tf.gradients([tf.identity(tensor) for tensor, _ in outputs], sources, weights)
    dense = {s.op.name: tf.convert_to_tensor(g) for s, g in zip(sources, found) if g is not None}
    values = session.run(dense, feeds) if dense else {}
    return {name: encoded(value) for name, value in values.items() if np.any(value)}


def run_graph(probe, session, results, variables, seen, checkpoint):
    feeds = Current.feeds
    for initializer in tf.global_variables_initializer(), tf.local_variables_initializer():
        session.run(initializer, feeds)
    for initializer in tf.get_collection("table_initializer"):
        session.run(initializer, feeds)
    seen["initial"] = variable_values(session, tf.trainable_variables())
    if checkpoint:
        restore_checkpoint(session, checkpoint)
    else:
        scramble(session)
        if probe.checkpoint:
            seen["checkpoint"] = written_checkpoint(session)
    coordinator = tf.train.Coordinator()
    threads = tf.train.start_queue_runners(session, coordinator)
    try:
        fetches = {i: leaf for i, leaf in enumerate(results) if is_tensor(leaf) or isinstance(leaf, tf.Operation)}
        seen["values"] = []
        for _ in range(probe.steps):
            fetched = session.run(fetches, feeds) if fetches else {}
            values = [fetched.get(index, leaf) for index, leaf in enumerate(results)]
            seen["values"].append([encoded(value) for value in values])
            for update in tf.get_collection("update_ops"):
                session.run(update, feeds)
        current = variable_values(session, variables)
        trains = any(isinstance(leaf, tf.Operation) for leaf in results)
        untouched = [] if trains else [variable.op.name for variable in tf.trainable_variables()]
        seen["updated"] = {name: value for name, value in current.items() if name not in untouched}
        try:
            seen["gradients"] = gradients(session, list(zip(results, values)), feeds)
        except Exception as error:
            seen["gradients"] = "{}: {}".format(type(error).__name__, str(error).strip().splitlines()[0][:120])
    finally:
        coordinator.request_stop()
        coordinator.join(threads, stop_grace_period_secs=10)


def observe(probe, checkpoint, builds_only):
    seen = {}
    Current.feeds, Current.random = collections.OrderedDict(), np.random.RandomState(0)
    np.random.seed(0)
    with tf.Graph().as_default() as graph:
        tf.set_random_seed(7)
        try:
            results = leaves(probe.build())
            variables = tf.global_variables() + tf.local_variables()
            seen["graph"] = [
                "{} = {}({})".format(op.name, op.type, ", ".join(tensor.name for tensor in op.inputs))
                for op in graph.get_operations()
            ]
            seen.update(describe_graph(graph, [leaf for leaf in results if is_tensor(leaf)], variables))
            if not builds_only:
                with tf.Session(config=CONFIG) as session:
                    run_graph(probe, session, results, variables, seen, checkpoint)
        except Exception as error:
            is_absent = isinstance(error, AttributeError) and str(error).startswith("module '")
            return {"error": "absent" if is_absent else type(error).__name__, "traceback": traceback.format_exc()}
    return seen


def count_gradient_ops(counts):
    """Notes how many ops each gradient function builds, for tools/probes/seed_tables.py."""
    from tensorflow.python.framework import ops

    find = ops.get_gradient_function

    def counting(op, *gradients):
        before = op.graph.version
        result = find(op)(op, *gradients)
        if op._get_control_flow_context() is None and not any(isinstance(g, tf.IndexedSlices) for g in gradients):
            static = all(tensor.get_shape().is_fully_defined() for tensor in op.inputs)
            kind = "{}:{:d}{:d}".format(op.type, static, op.outputs[0].get_shape().ndims == 0)
            counts.append([kind, op.graph.version - before])
        return result

    ops.get_gradient_function = lambda op: find(op) and counting


def main(request):
    gradient_ops = []
    if request["counts_gradient_ops"]:
        count_gradient_ops(gradient_ops)
    Current.folder, Current.open_batch = request["scratch"], request.get("open_batch")
    if since("1.0"):
        tf.logging.set_verbosity(tf.logging.ERROR)
    with open(request["output"], "a") as output:
        for family, names in sorted(request["probes"].items()):
            del probing.probes[:]
            importlib.import_module(family)
            for probe in probing.probes:
                is_wanted = (names is None or probe.name in names) and any(t in probe.name for t in request["only"])
                if is_wanted and probing.holds(probe.releases) and [family, probe.name] not in request["done"]:
                    facts = dict(family=family, name=probe.name, source=probe.source, unchecked=probe.unchecked)
                    print(json.dumps(dict(facts, seen={"error": "crash"})), file=output, flush=True)
                    seen = observe(probe, request["checkpoints"].get(probe.name), request["builds_only"])
                    print(json.dumps(dict(facts, seen=seen, gradient_ops=gradient_ops)), file=output, flush=True)
                    del gradient_ops[:]


if __name__ == "__main__":
    with open(sys.argv[1]) as request_file:
        main(json.load(request_file))
